package jsonpath

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A SyntaxError says where and why a query is not valid.
type SyntaxError struct {
	Offset int // in bytes, from 0
	Column int // in characters, from 1
	Reason string
	Err    error // rawjson.ErrTooDeep or ErrTooComplex past a limit; otherwise nil
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("jsonpath: invalid query at column %d: %s", e.Column, e.Reason)
}

// Unwrap returns the limit that was exceeded, if any.
func (e *SyntaxError) Unwrap() error { return e.Err }

// A parser reads a query. After its first error it sees the end of the text, so
// that every loop ends and its callers need not check.
type parser struct {
	path         *Path
	text         string
	at           int
	depth        int
	patternBytes int64
	err          *SyntaxError
}

func (p *parser) failAt(offset int, reason string, limit error) {
	if p.err == nil {
		p.err = &SyntaxError{offset, 1 + utf8.RuneCountInString(p.text[:offset]), reason, limit}
	}
	p.at = len(p.text)
}

func (p *parser) expected(what string) {
	if p.err != nil {
		return
	}
	found := "the end of the query"
	if r, n := utf8.DecodeRuneInString(p.rest()); n > 0 {
		found = strconv.QuoteRune(r)
	}
	p.failAt(p.at, "expected "+what+", found "+found, nil)
}

func (p *parser) rest() string { return p.text[p.at:] }

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.at == len(p.text) {
		return 0
	}
	return p.text[p.at]
}

func (p *parser) eat(token string) bool {
	ok := strings.HasPrefix(p.rest(), token)
	if ok {
		p.at += len(token)
	}
	return ok
}

func (p *parser) skipSpace() {
	p.at = len(p.text) - len(strings.TrimLeft(p.rest(), " \t\n\r"))
}

// eatSpaced is eat for a token that may have white space on both sides.
func (p *parser) eatSpaced(token string) bool {
	p.skipSpace()
	ok := p.eat(token)
	p.skipSpace()
	return ok
}

func newParser(text string) *parser {
	p := &parser{path: &Path{text: text, fanOut: 1}, text: text}
	for i, r := range p.text {
		if r == utf8.RuneError && !strings.HasPrefix(p.text[i:], "\ufffd") {
			p.failAt(i, "invalid UTF-8", nil)
			break
		}
	}
	return p
}

func (p *parser) root() query {
	if !p.eat("$") {
		p.expected("'$'")
	}
	q := p.segments(true)
	if p.rest() != "" {
		p.expected("'.', '[' or the end of the query")
	}
	return q
}

func (p *parser) segments(absolute bool) query {
	q := query{absolute: absolute, singular: true}
	for {
		before := p.at
		p.skipSpace()
		var s segment
		switch {
		case p.eat(".."):
			s.descendant, p.path.needsIndex = true, true
			if p.eat("[") {
				s.selectors = p.bracketed()
			} else {
				s.selectors = []selector{p.shorthand()}
			}
		case p.eat("."):
			s.selectors = []selector{p.shorthand()}
		case p.eat("["):
			open := p.at
			s.selectors = p.bracketed()
			q.padded = q.padded || p.err == nil && (p.text[open] <= ' ' || p.text[p.at-2] <= ' ')
		default:
			p.at = before
			return q
		}
		kind := s.selectors[0].kind
		q.singular = q.singular && !s.descendant && len(s.selectors) == 1 && (kind == nameSelector || kind == indexSelector)
		q.segments = append(q.segments, s)
		p.path.weight += int64(len(s.selectors))
		p.path.fanOut = min(p.path.fanOut*int64(len(s.selectors)), maxPasses+1)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// word reads a name as it may be written after a dot, or nothing.
func (p *parser) word() string {
	start := p.at
	for c := p.peek(); c == '_' || c >= utf8.RuneSelf || 'a' <= c|0x20 && c|0x20 <= 'z' || p.at > start && isDigit(c); c = p.peek() {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) shorthand() selector {
	if p.eat("*") {
		return selector{kind: wildcardSelector}
	}
	name := p.word()
	if name == "" {
		p.expected("a name or '*' (write other names as ['name'] and indexes as [0])")
	}
	return selector{kind: nameSelector, name: name}
}

// bracketed reads what follows '[', and returns at least one selector.
func (p *parser) bracketed() []selector {
	p.skipSpace()
	selectors := []selector{p.selector()}
	for p.eatSpaced(",") {
		selectors = append(selectors, p.selector())
	}
	if !p.eat("]") {
		p.expected("',' or ']'")
	}
	return selectors
}

func (p *parser) selector() selector {
	switch c := p.peek(); {
	case c == '"' || c == '\'':
		return selector{kind: nameSelector, name: p.quoted()}
	case p.eat("*"):
		return selector{kind: wildcardSelector}
	case p.eatSpaced("?"):
		return selector{kind: filterSelector, filter: p.hoist(p.asLogical(p.disjunction()))}
	}
	s := slice{step: 1}
	s.start, s.hasStart = p.integer()
	if !p.eatSpaced(":") {
		if !s.hasStart {
			p.expected("a quoted name, an index, a slice, '*' or '?'")
		}
		return selector{kind: indexSelector, index: s.start}
	}
	s.end, s.hasEnd = p.integer()
	if p.eatSpaced(":") {
		if step, ok := p.integer(); ok {
			s.step = step
		}
	}
	return selector{kind: sliceSelector, slice: s}
}

// integer reads an integer, if one is next.
func (p *parser) integer() (int64, bool) {
	start := p.at
	negative := p.eat("-")
	first := p.peek()
	if !isDigit(first) {
		if negative {
			p.expected("a digit")
		}
		return 0, false
	}
	for isDigit(p.peek()) {
		p.at++
	}
	i, err := strconv.ParseInt(p.text[start:p.at], 10, 64)
	if first == '0' && p.at > start+1 {
		p.failAt(start, "an index has no leading zero and is not -0", nil)
	} else if err != nil || i >= 1<<53 || i <= -1<<53 {
		p.failAt(start, "an index must lie within ±(2^53-1)", nil)
	}
	return i, true
}

// quoted reads a string in single or double quotes.
func (p *parser) quoted() string {
	start, quote := p.at, p.peek()
	p.at++
	var text []byte
	for p.at < len(p.text) {
		c := p.peek()
		p.at++
		switch {
		case c == quote:
			return string(text)
		case c < ' ':
			p.failAt(p.at-1, "a control character must be escaped", nil)
		case c == '\\':
			text = utf8.AppendRune(text, p.escape(quote))
		default:
			text = append(text, c)
		}
	}
	p.failAt(start, "the string is not closed", nil)
	return ""
}

// escape reads what follows a backslash.
func (p *parser) escape(quote byte) rune {
	start := p.at - 1
	if i := strings.IndexByte(`bfnrt/\`+string(quote), p.peek()); i >= 0 {
		p.at++
		return rune(("\b\f\n\r\t/\\" + string(quote))[i])
	}
	if !p.eat("u") {
		p.failAt(start, `invalid escape (a backslash itself is written \\)`, nil)
	}
	r := p.hex()
	if !utf16.IsSurrogate(r) {
		return r
	}
	low := rune(0)
	if p.eat(`\u`) {
		low = p.hex()
	}
	if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
		p.failAt(start, "lone surrogate", nil)
	}
	return r
}

func (p *parser) hex() rune {
	digits := p.rest()[:min(4, len(p.rest()))]
	r, err := strconv.ParseUint(digits, 16, 16)
	if err != nil || len(digits) < 4 {
		p.failAt(p.at, `\u must be followed by four hexadecimal digits`, nil)
		return 0
	}
	p.at += 4
	return rune(r)
}
