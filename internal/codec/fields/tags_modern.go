//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package fields

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/gotype"
)

const jsonMethods = gotype.Marshalers | gotype.Unmarshalers

// Of lists the members of struct type t.
func Of(t reflect.Type) Struct { return rules{(*Struct).classify, rank}.list(t) }

// classify applies a field's tag to f. What is wrong with a tag is not recorded:
// the standard library words that error.
func (s *Struct) classify(f *Field, sf *reflect.StructField, text string) role {
	t := tag{rest: text}
	t.parse(f)
	s.Invalid = s.Invalid || t.bad
	target := Indirect(sf.Type)
	if sf.Anonymous && !f.Tagged {
		t.embed = t.embed || target.Kind() == reflect.Struct
		s.Invalid = s.Invalid || target.Kind() != reflect.Struct
	}
	if t.embed {
		decorated := f.Tagged || f.OmitEmpty || f.OmitZero || f.Quoted || f.IgnoreCase || f.StrictCase || t.format
		s.Invalid = s.Invalid || decorated
		if !f.Tagged {
			f.OmitEmpty, f.OmitZero, f.Quoted, f.IgnoreCase, f.StrictCase, t.format = false, false, false, false, false, false
			if r := s.embed(sf, target); r != member {
				return r
			}
		}
	}
	if !sf.IsExported() {
		methods := gotype.PointerMethodsOf(target)
		if target.Kind() != reflect.Struct || methods.Has(jsonMethods) || f.OmitZero && methods.Has(gotype.IsZero) {
			s.Invalid = true
			return ignored
		}
	}
	s.Format = s.Format || t.format
	return member
}

func (s *Struct) embed(sf *reflect.StructField, target reflect.Type) role {
	if target != gotype.Raw && gotype.PointerMethodsOf(target).Has(jsonMethods) {
		s.Invalid = true
	}
	switch {
	case target.Kind() == reflect.Struct:
		return embedded
	case !sf.IsExported():
		s.Invalid = true
		return ignored
	case target == gotype.Raw,
		target.Kind() == reflect.Map && target.Key().Kind() == reflect.String && !gotype.PointerMethodsOf(target.Key()).Has(jsonMethods):
		return fallback
	}
	s.Invalid = true
	return member
}

// rank keeps the breadth-first order in which Of met the fields.
func rank([]Field) {}

// tag is a struct tag being read. Reading goes on after a fault, since v1 uses
// whatever can be made out.
type tag struct {
	rest               string
	bad, embed, format bool
}

func (t *tag) parse(f *Field) {
	end := strings.IndexFunc(t.rest+",", func(r rune) bool { return r == ',' || r == '\\' || r == '\'' || r == '"' || r == '`' })
	if end < len(t.rest) && t.rest[end] != ',' {
		if name := t.word(); name != "" {
			f.Name, f.Tagged = name, true
		}
	} else if end > 0 {
		f.Name, f.Tagged, t.rest = t.rest[:end], true, t.rest[end:]
	}
	if !utf8.ValidString(f.Name) {
		f.Name, t.bad = string([]rune(f.Name)), true
	}
	var seen []string
	for t.rest != "" {
		t.expect(",")
		option := t.word()
		t.bad = t.bad || t.format || slices.Contains(seen, option)
		seen = append(seen, option)
		t.apply(f, option)
	}
	t.bad = t.bad || f.IgnoreCase && f.StrictCase
	if f.IgnoreCase && f.StrictCase {
		f.IgnoreCase, f.StrictCase = false, false
	}
}

func (t *tag) apply(f *Field, option string) {
	switch option {
	case "embed":
		t.embed = true
	case "omitempty":
		f.OmitEmpty = true
	case "omitzero":
		f.OmitZero = true
	case "string":
		f.Quoted = true
	case "case":
		if !t.expect(":") {
			return
		}
		switch t.word() {
		case "ignore":
			f.IgnoreCase = true
		case "strict":
			f.StrictCase = true
		default:
			t.bad = true
		}
	case "format":
		if t.expect(":") && (startsWord(t.rest) && t.word() != "" || t.quoted()) {
			t.format = true
		} else {
			t.bad = true
		}
	default:
		switch strings.ReplaceAll(strings.ToLower(option), "_", "") {
		case "embed", "omitempty", "omitzero", "string", "case", "format":
			t.bad = true // a misspelling
		}
	}
}

func (t *tag) expect(s string) (ok bool) {
	t.rest, ok = strings.CutPrefix(t.rest, s)
	t.bad = t.bad || !ok
	return ok
}

func startsWord(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return r == '_' || unicode.IsLetter(r)
}

// word reads an identifier. If there is none, it skips to the next comma.
func (t *tag) word() (word string) {
	if !startsWord(t.rest) {
		t.rest, t.bad = t.rest[strings.IndexByte(t.rest+",", ','):], true
		return ""
	}
	end := strings.IndexFunc(t.rest+",", func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	word, t.rest = t.rest[:end], t.rest[end:]
	return word
}

// quoted reads a single-quoted string, if there is a valid one that is not empty.
func (t *tag) quoted() bool {
	rest, ok := strings.CutPrefix(t.rest, "'")
	for n := 0; ok; n++ {
		if after, closed := strings.CutPrefix(rest, "'"); closed {
			if n > 0 {
				t.rest = after
			}
			return n > 0
		}
		if strings.HasPrefix(rest, `\"`) {
			rest = rest[1:]
		}
		var err error
		_, _, rest, err = strconv.UnquoteChar(rest, '\'')
		ok = err == nil
	}
	return false
}
