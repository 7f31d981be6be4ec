package jsonptr

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
	"github.com/jink-json/jink/rawjson"
)

// Replace returns a copy of doc in which value, a single JSON value, stands in
// place of the one at pointer. That one must exist.
func Replace(doc []byte, pointer string, value []byte, opts ...rawjson.Option) ([]byte, error) {
	tokens, err := Split(pointer)
	if err != nil {
		return nil, err
	}
	doc, p, err := locateForEdit(doc, pointer, tokens, opts)
	if err != nil {
		return nil, err
	}
	return splice{start: p.Start, end: p.End}.apply(doc, pointer, len(tokens), value, opts)
}

// Add returns a copy of doc with value, a single JSON value, added as by JSON
// Patch. In an object it replaces the member or becomes the last one. In an
// array it is inserted before the index, or at the end for "-". The object or
// array must exist.
func Add(doc []byte, pointer string, value []byte, opts ...rawjson.Option) ([]byte, error) {
	if pointer == "" {
		return Replace(doc, pointer, value, opts...)
	}
	doc, parent, tokens, err := locateParent(doc, pointer, opts)
	if err != nil {
		return nil, err
	}
	token := tokens[len(tokens)-1]
	var target, last child
	count := 0
	for c := range children(doc, parent, token) {
		if c.match && target.match {
			return Replace(doc, pointer, value, opts...) // which removes the duplicates
		}
		if c.match {
			target = c
		}
		last = c
		count++
	}
	// A new child is laid out like its neighbour.
	s := splice{start: last.end, end: last.end}
	if count == 0 {
		s.start, s.end = parent.Start+1, parent.Start+1
	} else {
		s.before = slices.Concat([]byte(","), last.indentation(doc))
	}
	switch isObject := doc[parent.Start] == '{'; {
	case isObject && target.match:
		s = splice{start: target.value, end: target.end}
	case isObject:
		s.before, _ = wire.AppendQuote(s.before, token, 0)
		if count == 0 {
			s.before = append(s.before, ':')
		} else {
			s.before = append(s.before, doc[last.colon:last.value]...)
		}
	case target.match:
		s = splice{start: target.start, end: target.start, after: slices.Concat([]byte(","), target.indentation(doc))}
	case token != "-" && walk.ArrayIndex(token) != count:
		return nil, notFound(pointer, '[', tokens[:len(tokens)-1], token)
	}
	return s.apply(doc, pointer, len(tokens), value, opts)
}

// Remove returns a copy of doc without the value at pointer, which must exist.
// If several members have its name, all of them are removed.
func Remove(doc []byte, pointer string, opts ...rawjson.Option) ([]byte, error) {
	if pointer == "" {
		return nil, &Error{pointer, errors.New("the whole document cannot be removed")}
	}
	doc, parent, tokens, err := locateParent(doc, pointer, opts)
	if err != nil {
		return nil, err
	}
	token := tokens[len(tokens)-1]
	out := make([]byte, 0, len(doc))
	copied, previousEnd := 0, 0
	kept, removed := false, false
	for c := range children(doc, parent, token) {
		// A child goes with the comma before it or, if none is kept before it, the one after.
		if removed && !kept {
			copied = c.start
		}
		if c.match {
			from := c.start
			if kept {
				from = previousEnd
			}
			out = append(out, doc[copied:from]...)
			copied, removed = c.end, true
		} else {
			kept = true
		}
		previousEnd = c.end
	}
	if !removed {
		return nil, notFound(pointer, doc[parent.Start], tokens[:len(tokens)-1], token)
	}
	if out = append(out, doc[copied:]...); len(out) < len(doc)/2 {
		out = slices.Clone(out) // a small result should not hold a large one's memory
	}
	return out, nil
}

// locateParent is locateForEdit for the container that holds, or would hold, the value at a non-empty pointer.
func locateParent(doc []byte, pointer string, opts []rawjson.Option) ([]byte, walk.Place, []string, error) {
	tokens, err := Split(pointer)
	if err != nil {
		return nil, walk.Place{}, nil, err
	}
	n := len(tokens) - 1
	doc, p, err := locateForEdit(doc, pointer, tokens[:n], opts)
	if err == nil && !wire.IsOpener(doc[p.Start]) {
		err = notFound(pointer, doc[p.Start], tokens[:n], tokens[n])
	}
	return doc, p, tokens, err
}

// A child is a member or element: doc[start:colon] is its name, if it has one,
// and doc[value:end] its value.
type child struct {
	start, colon, value, end int
	match                    bool
}

// children yields the children of a container, marking those that token names.
func children(doc []byte, parent walk.Place, token string) func(func(child) bool) {
	return func(yield func(child) bool) {
		index := walk.ArrayIndex(token)
		w := walk.Walker{Src: doc, End: parent.Start}
		w.Step(parent.End) // the opening bracket
		for w.Step(parent.End) {
			c := child{start: w.Start, colon: w.Start, match: w.Levels[0].Index == index}
			if w.IsName {
				name, _ := walk.Unquote(doc, w.Start)
				c.colon, c.match = w.End, name == token
				w.Step(parent.End)
			}
			w.Skip()
			if c.value, c.end = w.Start, w.End; !yield(c) {
				return
			}
		}
	}
}

const whiteSpace = " \t\r\n"

// indentation returns the white space before c.
func (c child) indentation(doc []byte) []byte {
	return doc[len(bytes.TrimRight(doc[:c.start], whiteSpace)):c.start]
}

// A splice replaces doc[start:end] by a value with some text around it.
type splice struct {
	start, end    int
	before, after []byte
}

// apply checks value, which is to lie inside depth containers, and returns the edited document.
func (s splice) apply(doc []byte, pointer string, depth int, value []byte, opts []rawjson.Option) ([]byte, error) {
	if err := rawjson.Validate(value, opts...); err != nil {
		return nil, &Error{pointer, fmt.Errorf("new value: %w", err)}
	}
	value = bytes.Trim(value, whiteSpace)
	out := slices.Concat(doc[:s.start], s.before, value, s.after, doc[s.end:])
	// Two valid parts can still exceed a limit together.
	if len(opts) > 0 || depth+len(value)/2 > scan.MaxDepth {
		if err := rawjson.Validate(out, opts...); err != nil {
			return nil, &Error{pointer, fmt.Errorf("edited document: %w", err)}
		}
	}
	return out, nil
}
