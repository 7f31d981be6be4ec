// Package iregexp compiles I-Regexp patterns (RFC 9485) by checking their
// grammar and rewriting them for package regexp, which runs in linear time.
package iregexp

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The limits on a pattern. The first two lie within those of package regexp.
const (
	maxRepeat = 1000
	maxGroups = 250
	maxSize   = 20000

	maxCategories = 1000 // each has a table of its own
)

// What package regexp needs at most, as measured with the largest category.
const (
	bytesPerItem      = 256
	bytesPerCategory  = 16 << 10
	rangesPerCategory = 700
	bytesPerRange     = 32

	// The one-pass matcher copies the ranges that may come next into every
	// instruction, which for \p{L}{900} is 8 MB. Past this many it is not used.
	maxOnePassRanges = 1 << 14
)

// The errors of Compile.
var (
	ErrSyntax   = errors.New("not an I-Regexp")
	ErrTooLarge = fmt.Errorf("regular expression over the limit of %d repeats, %d nested groups, %d categories or %d items",
		maxRepeat, maxGroups, maxCategories, maxSize)
)

// A Regexp is a compiled pattern.
type Regexp struct {
	*regexp.Regexp
	// Size is the number of items with repeats written out. Matching costs at
	// most Size steps for each character.
	Size int
	// Bytes estimates the memory, and so the work, that compiling took.
	Bytes int
}

// Compile compiles pattern to match a whole string or, if whole is false, any
// part of one.
//
// The RFC's grammar makes '^' and '$' ordinary characters, but its mappings to other
// dialects leave them anchors. So '^' is an anchor where nothing can come before
// it, '$' where nothing can come after it, and elsewhere each matches itself.
func Compile(pattern string, whole bool) (*Regexp, error) {
	if !utf8.ValidString(pattern) {
		return nil, ErrSyntax
	}
	t := translator{rest: pattern}
	size := t.alternatives(0, true)
	if t.rest != "" {
		t.fail(ErrSyntax)
	}
	if t.err != nil {
		return nil, t.err
	}
	for _, at := range t.endAnchors {
		copy(t.out.Bytes()[at:], `\z`)
	}
	text := t.out.String()
	if whole {
		text = `\A(?:` + text + `)\z`
	}
	memory := (size+4)*bytesPerItem + t.categories*bytesPerCategory
	if ranges := int64(size) * int64(size+t.categories*rangesPerCategory); ranges > maxOnePassRanges {
		text = "(" + text + ")" // only a program that starts with an anchor is made one-pass
	} else {
		memory += int(ranges) * bytesPerRange
	}
	re, err := regexp.Compile(text)
	if err != nil { // such as nested repeats whose product is too large
		return nil, ErrTooLarge
	}
	return &Regexp{re, size, memory}, nil
}

type translator struct {
	rest string
	out  bytes.Buffer
	err  error

	categories int
	endAnchors []int // where out has a `\$` that nothing has followed so far
}

// fail records the first error, and drops the input so that every loop ends.
func (t *translator) fail(err error) {
	if t.rest = ""; t.err == nil {
		t.err = err
	}
}

func (t *translator) eat(prefix string) (ok bool) {
	t.rest, ok = strings.CutPrefix(t.rest, prefix)
	return ok
}

// pass is eat for text that means the same to package regexp.
func (t *translator) pass(prefix string) bool {
	ok := t.eat(prefix)
	if ok {
		t.out.WriteString(prefix)
	}
	return ok
}

// alternatives translates a pattern or a group, which nothing precedes if atStart is set.
func (t *translator) alternatives(depth int, atStart bool) (size int) {
	first, earlierAnchors := atStart, len(t.endAnchors)
	for t.rest != "" && t.rest[0] != ')' {
		if t.pass("|") {
			size++
			first, earlierAnchors = atStart, len(t.endAnchors)
		} else {
			t.endAnchors = t.endAnchors[:earlierAnchors]
			size += t.atom(depth, first) * t.quantifier()
			first = false
		}
		if size > maxSize {
			t.fail(ErrTooLarge)
			return 0
		}
	}
	return size
}

func (t *translator) atom(depth int, atStart bool) (size int) {
	switch {
	case t.eat("("):
		if depth == maxGroups {
			t.fail(ErrTooLarge)
		}
		t.out.WriteString("(?:")
		size = t.alternatives(depth+1, atStart)
		if !t.pass(")") {
			t.fail(ErrSyntax)
		}
	case t.eat("."):
		t.out.WriteString(`[^\n\r]`)
	case t.pass("["):
		return t.class()
	case atStart && t.startsWithUnrepeated('^'):
		t.pass("^")
	case t.startsWithUnrepeated('$'):
		t.eat("$")
		t.endAnchors = append(t.endAnchors, t.out.Len())
		t.out.WriteString(`\$`)
	case t.category():
	default:
		t.char("*+?]{}")
	}
	return size + 1
}

// startsWithUnrepeated reports whether c is next, and has no quantifier.
func (t *translator) startsWithUnrepeated(c byte) bool {
	return t.rest[0] == c && (len(t.rest) == 1 || strings.IndexByte("*+?{", t.rest[1]) < 0)
}

// quantifier returns the number of copies that the atom before it needs.
func (t *translator) quantifier() int {
	if t.pass("*") || t.pass("+") || t.pass("?") || !t.pass("{") {
		return 1
	}
	low := t.count()
	high := low
	if t.pass(",") && !strings.HasPrefix(t.rest, "}") {
		high = t.count()
	}
	if !t.pass("}") || high < low {
		t.fail(ErrSyntax)
	}
	return max(high, 1)
}

func (t *translator) count() int {
	rest := strings.TrimLeft(t.rest, "0123456789")
	digits := t.rest[:len(t.rest)-len(rest)]
	t.rest = rest
	n, err := strconv.Atoi(digits)
	if digits == "" {
		t.fail(ErrSyntax)
	} else if err != nil || n > maxRepeat {
		t.fail(ErrTooLarge)
		return 0
	}
	t.out.WriteString(strconv.Itoa(n))
	return n
}

// class translates what follows '[' and returns the number of its items.
func (t *translator) class() (size int) {
	t.pass("^")
	for ; t.err == nil && (size == 0 || !t.pass("]")); size++ {
		switch {
		case size > maxSize:
			t.fail(ErrTooLarge)
		case (size == 0 || strings.HasPrefix(t.rest, "-]")) && t.eat("-"):
			t.out.WriteString(`\-`)
		case t.category():
		default:
			low := t.char("-[]")
			if !strings.HasPrefix(t.rest, "-]") && t.pass("-") && t.char("-[]") < low {
				t.fail(ErrSyntax)
			}
		}
	}
	return size
}

var categories = strings.Fields("L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps Z Zl Zp Zs S Sc Sk Sm So C Cc Cf Cn Co")

func (t *translator) category() bool {
	if !t.pass(`\p{`) && !t.pass(`\P{`) {
		return false
	}
	if name, _, closed := strings.Cut(t.rest, "}"); closed && slices.Contains(categories, name) {
		t.pass(name + "}")
	} else {
		t.fail(ErrSyntax)
	}
	if t.categories++; t.categories > maxCategories {
		t.fail(ErrTooLarge)
	}
	return true
}

// char translates one character, plain or escaped. Those in special must be escaped.
func (t *translator) char(special string) rune {
	escaped := t.eat(`\`)
	r, n := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[n:]
	switch i := strings.IndexRune("nrt", r); {
	case escaped && i >= 0:
		r = rune("\n\r\t"[i])
	case n == 0, escaped && !strings.ContainsRune(`()*+-.?[\]^{|}`, r), !escaped && strings.ContainsRune(special, r):
		t.fail(ErrSyntax)
	}
	fmt.Fprintf(&t.out, `\x{%x}`, r)
	return r
}
