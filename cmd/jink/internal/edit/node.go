package edit

import (
	"bytes"

	"github.com/jink-json/jink/rawjson"
)

// A node is a value: a stretch of text, until it is opened for editing.
type node struct {
	source     []byte // the whole text that it was parsed from, with its comments
	span       rawjson.Span
	start, end int
	container  *container // nil until opened
}

// An item is a member or an element, with the white space and comments around
// it. Its parts stand in the text in this order:
//
//	lead name colon value gap , trail
//
// If a line ends before the next item, the trail is the rest of the line and the
// next lead starts with the line end. Otherwise the trail is empty.
type item struct {
	lead, name, colon []byte
	value             *node
	gap, trail        []byte

	prev, next *item
}

// A container is an opened array or object. Its items form a ring through
// brackets, whose trail follows the opening bracket and whose lead precedes the
// closing one.
type container struct {
	brackets      item
	trailingComma bool
	members       map[string][]*item // nil for an array
	elements      gapBuffer
}

func newNode(source []byte, span rawjson.Span) *node {
	start, end := span.Bounds()
	return &node{source: source, span: span, start: start, end: end}
}

func (n *node) first() byte { return n.source[n.start] }

// original returns the text that n had before any edit inside it.
func (n *node) original() []byte { return n.source[n.start:n.end] }

// open takes an array or object apart, one level deep.
func (n *node) open() *container {
	if n.container != nil {
		return n.container
	}
	c := new(container)
	c.brackets.prev, c.brackets.next = &c.brackets, &c.brackets
	if n.first() == '{' {
		c.members = map[string][]*item{}
	}
	text, at := n.source, n.start+1
	for child := range n.span.Children() {
		start, nameEnd := child.NameBounds()
		value := newNode(text, child)
		it := &item{name: text[start:nameEnd], colon: text[nameEnd:value.start], value: value}
		it.linkBefore(&c.brackets)
		it.prev.trail, it.lead = splitAtLineEnd(bytes.Clone(text[at:start]))
		at = value.end
		comma := nextToken(text, at)
		if c.trailingComma = text[comma] == ','; c.trailingComma {
			it.gap, at = text[at:comma], comma+1
		}
		if c.members == nil {
			c.elements.insert(c.elements.len(), it)
		} else {
			name := child.Name()
			c.members[name] = append(c.members[name], it)
		}
	}
	c.brackets.prev.trail, c.brackets.lead = splitAtLineEnd(bytes.Clone(text[at : n.end-1]))
	n.container = c
	return c
}

func (it *item) linkBefore(next *item) {
	it.prev, it.next = next.prev, next
	it.prev.next, next.prev = it, it
}

func (n *node) appendTo(dst []byte) []byte {
	c := n.container
	if c == nil {
		return append(dst, n.original()...)
	}
	dst = append(append(dst, n.first()), c.brackets.trail...)
	for it := c.brackets.next; it != &c.brackets; it = it.next {
		dst = append(append(append(dst, it.lead...), it.name...), it.colon...)
		dst = it.value.appendTo(dst)
		if it.next != &c.brackets || c.trailingComma {
			dst = append(append(dst, it.gap...), ',')
		} else if hasComment(it.gap) {
			dst = append(dst, it.gap...)
		}
		dst = append(dst, it.trail...)
	}
	return append(append(dst, c.brackets.lead...), n.source[n.end-1])
}

// nextToken skips the white space and comments from i on. A token must follow.
func nextToken(text []byte, i int) int {
	for {
		switch {
		case text[i] <= ' ':
			i++
		case text[i] == '/':
			i = commentEnd(text, i)
		default:
			return i
		}
	}
}

// commentEnd returns the offset after the comment that starts at i. The end of
// a line is not part of a // comment.
func commentEnd(text []byte, i int) int {
	if text[i+1] == '*' {
		return i + bytes.Index(text[i+2:], []byte("*/")) + len("/**/")
	}
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

// The functions below take spacing: white space and comments, and nothing else.

// splitAtLineEnd splits before the first line end outside a comment. If there is
// none, trail is empty.
func splitAtLineEnd(spacing []byte) (trail, lead []byte) {
	for i := 0; i < len(spacing); i++ {
		switch spacing[i] {
		case '\r', '\n':
			return spacing[:i], spacing[i:]
		case '/':
			i = commentEnd(spacing, i) - 1
		}
	}
	return nil, spacing
}

func hasComment(spacing []byte) bool { return bytes.IndexByte(spacing, '/') >= 0 }

func startsLine(spacing []byte) bool {
	return len(spacing) > 0 && (spacing[0] == '\n' || spacing[0] == '\r')
}

// splitAtLastLine splits before the last line end, if only indentation follows it.
func splitAtLastLine(spacing []byte) (above, last []byte, ok bool) {
	rest := bytes.TrimRight(spacing, blanks)
	above = bytes.TrimSuffix(bytes.TrimSuffix(rest, []byte("\n")), []byte("\r"))
	return above, spacing[len(above):], len(above) < len(rest)
}

const blanks = " \t"

// leadingBlanks returns the spaces and tabs at the start of text.
func leadingBlanks(text []byte) []byte { return text[:len(text)-len(bytes.TrimLeft(text, blanks))] }
