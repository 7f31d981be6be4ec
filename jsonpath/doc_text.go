package jsonpath

import (
	"slices"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/tree"
)

// A textDocument reads text as it goes, and checks what it has not been told to
// trust; a node is the offset of a value. It suits queries that pass over each
// byte only a few times, and so counts no steps.
type textDocument struct {
	walk.Reader
	// The value last read to its end, so that the container around it can go on
	// from there without skipping it again.
	lastStart, lastEnd int
	// The members of the last object that was searched by name, and of one
	// inside it. A filter and the segments after it tend to ask for several.
	listed [2]listing
}

type listing struct {
	start, end int
	members    []walk.Member // shadowed ones included
}

func (d *textDocument) reset() {
	d.Reader, d.lastStart = walk.Reader{}, -1
	for i := range d.listed {
		d.listed[i] = listing{start: -1, members: recycle(d.listed[i].members)}
	}
}

func (d *textDocument) size() int { return len(d.Src) }

func (*textDocument) flat(int) bool { return false }

func (d *textDocument) kind(n int) tree.Kind { return kindOf(d.Src[n]) }

func (d *textDocument) end(n int) int {
	switch n {
	case d.lastStart:
		return d.lastEnd
	case d.listed[0].start:
		return d.listed[0].end
	}
	return d.ValueEnd(n)
}

func (d *textDocument) text(n int) []byte {
	end := d.end(n)
	d.lastStart, d.lastEnd = n, end
	return d.Src[n:end:end]
}

func (d *textDocument) scalar(n int) scalar {
	if kind := d.kind(n); kind == tree.Array || kind == tree.Object {
		return scalar{kind: kind}
	}
	if end := d.end(n); !d.Doubt {
		return scalarOf(d.Src[n:end])
	}
	return scalar{}
}

func (d *textDocument) nextNamed(object, previous int, name string) (int, bool) {
	if object == d.listed[0].start {
		n, ok := d.listed[0].find(name)
		return n, ok && n != previous
	}
	i := object + 1
	if previous != object {
		i = d.end(previous)
	}
	i, found := d.FindMember(object, i, name)
	if !found {
		d.lastStart, d.lastEnd = object, i
	}
	return i, found
}

func (l *listing) find(name string) (int, bool) {
	for i := len(l.members) - 1; i >= 0; i-- {
		if l.members[i].Name == name {
			return l.members[i].Value, true
		}
	}
	return 0, false
}

func (d *textDocument) list(object int) *listing {
	l := &d.listed[0]
	if l.start < object && object < l.end {
		l = &d.listed[1]
	}
	if l.start != object {
		l.start = object
		l.members, l.end = d.AppendMembers(l.members[:0], object)
	}
	return l
}

func (d *textDocument) member(n int, name string) (int, bool) {
	if d.Src[n] != '{' {
		return 0, false
	}
	return d.list(n).find(name)
}

func (d *textDocument) members(dst []child[int], object int) []child[int] {
	from := len(dst)
	for _, m := range d.list(object).members {
		dst = append(dst, child[int]{m.Value, m.Name})
	}
	return dropShadowed(dst, from)
}

func (d *textDocument) nextElement(array, previous, i int) (int, bool) {
	at := array + 1
	if i > 0 {
		at = d.end(previous)
	}
	at, more := d.Next(array, at)
	if !more {
		d.lastStart, d.lastEnd = array, at
	}
	return at, more
}

func (d *textDocument) element(n int, i int64) (int, bool) {
	if d.Src[n] != '[' {
		return 0, false
	}
	return stepTo(d, n, i)
}

func (d *textDocument) length(n int) int {
	if d.Src[n] == '{' {
		return len(d.members(nil, n))
	}
	return countElements(d, n)
}

// stepTo finds element i of an array by going through those before it.
func stepTo[N any](d document[N], array N, i int64) (element N, ok bool) {
	if i < 0 {
		i += int64(d.length(array))
	}
	for j := 0; int64(j) <= i; j++ {
		if element, ok = d.nextElement(array, element, j); !ok {
			break
		}
	}
	return element, ok
}

func countElements[N any](d document[N], array N) (count int) {
	for element, ok := d.nextElement(array, array, 0); ok; element, ok = d.nextElement(array, element, count) {
		count++
	}
	return count
}

func kindOf(first byte) tree.Kind {
	switch first {
	case '{':
		return tree.Object
	case '[':
		return tree.Array
	case '"':
		return tree.String
	case 't', 'f':
		return tree.Bool
	case 'n':
		return tree.Null
	}
	return tree.Number
}

func scalarOf(text []byte) scalar {
	s := scalar{kind: kindOf(text[0]), truth: text[0] == 't'}
	switch s.kind {
	case tree.String:
		s.text, _ = walk.Unquote(text, 0)
	case tree.Number:
		s.number = decimal.Parse(mem.String(text))
	}
	return s
}

// dropShadowed removes from list[from:] each member whose name comes again later.
func dropShadowed[N any](list []child[N], from int) []child[N] {
	members := list[from:]
	if len(members) <= nameset.FilterLimit && !hasDuplicates(members) {
		return list
	}
	var seen nameset.Set
	kept := len(members)
	for _, m := range slices.Backward(members) {
		if seen.Add(mem.Bytes(m.name)) {
			kept--
			members[kept] = m
		}
	}
	return append(list[:from], members[kept:]...)
}

func hasDuplicates[N any](members []child[N]) bool {
	var filter nameset.Filter
	for i := range members {
		if !filter.Add(members[i].name) {
			for _, earlier := range members[:i] {
				if earlier.name == members[i].name {
					return true
				}
			}
		}
	}
	return false
}
