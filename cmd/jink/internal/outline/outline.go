// Package outline finds where the values lie in text that is known to be valid
// JSON, or to be so once its comments and trailing commas are blanked.
package outline

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/jink-json/jink/rawjson"
)

// An Outline knows the end of each array and object, so that a walk into deep
// text does not read it again at every level.
type Outline struct {
	Text         []byte
	starts, ends []int
}

// New reads text once.
func New(text []byte) *Outline {
	o := &Outline{Text: text}
	var open []int
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = StringEnd(text, i) - 1
		case '/':
			i = CommentEnd(text, i) - 1
		case '[', '{':
			open = append(open, len(o.starts))
			o.starts, o.ends = append(o.starts, i), append(o.ends, 0)
		case ']', '}':
			o.ends[open[len(open)-1]] = i + 1
			open = open[:len(open)-1]
		}
	}
	return o
}

// End returns the offset after the value that starts at i.
func (o *Outline) End(i int) int {
	switch o.Text[i] {
	case '"':
		return StringEnd(o.Text, i)
	case '[', '{':
		n, _ := slices.BinarySearch(o.starts, i)
		return o.ends[n]
	}
	for i < len(o.Text) && o.Text[i] > ' ' && strings.IndexByte(",]}/", o.Text[i]) < 0 {
		i++
	}
	return i
}

// A Child is a member or an element. Text[Start:NameEnd] is its quoted name,
// which is empty in an array, and Text[Value:End] is its value.
type Child struct{ Start, NameEnd, Value, End int }

// Children iterates over the array or object that starts at i.
func (o *Outline) Children(i int) iter.Seq[Child] {
	return func(yield func(Child) bool) {
		text := o.Text
		for at := NextToken(text, i+1); text[at] != ']' && text[at] != '}'; {
			c := Child{Start: at, NameEnd: at, Value: at}
			if text[i] == '{' {
				c.NameEnd = StringEnd(text, at)
				c.Value = NextToken(text, NextToken(text, c.NameEnd)+len(":"))
			}
			if c.End = o.End(c.Value); !yield(c) {
				return
			}
			if at = NextToken(text, c.End); text[at] == ',' {
				at = NextToken(text, at+1)
			}
		}
	}
}

// Name returns a member's name, unquoted.
func (o *Outline) Name(c Child) string { return Unquote(o.Text[c.Start:c.NameEnd]) }

// Unquote returns the content of a string token.
func Unquote(token []byte) string {
	if bytes.IndexByte(token, '\\') < 0 {
		return string(token[1 : len(token)-1])
	}
	text, _ := rawjson.AppendUnquote(nil, token) // it is valid
	return string(text)
}

// StringEnd returns the offset after the string that starts at i.
func StringEnd(text []byte, i int) int {
	for i++; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i + 1
}

// CommentEnd returns the offset after the comment that starts at i. The end of
// a line is not part of a // comment.
func CommentEnd(text []byte, i int) int {
	if text[i+1] == '*' {
		return i + bytes.Index(text[i+2:], []byte("*/")) + len("/**/")
	}
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

// NextToken skips the white space and comments from i on.
func NextToken(text []byte, i int) int {
	for i < len(text) {
		switch {
		case text[i] <= ' ':
			i++
		case text[i] == '/':
			i = CommentEnd(text, i)
		default:
			return i
		}
	}
	return i
}
