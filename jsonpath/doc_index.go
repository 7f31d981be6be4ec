package jsonpath

import (
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/tree"
)

// An indexedDocument reads valid text through a list of where its values lie; a
// node is a place in that list. Skipping a value costs nothing, so queries that
// go over the same text at every level stay linear in its depth.
type indexedDocument struct {
	src     []byte
	index   []walk.Entry
	meter   *meter
	wide    map[int]*wideObject // the large objects that were counted
	scratch []child[int]
}

type wideObject struct {
	members []child[int] // without shadowed ones
	byName  map[string]int
}

func (d *indexedDocument) size() int { return len(d.src) }

func (d *indexedDocument) kind(n int) tree.Kind { return kindOf(d.src[d.index[n].Start]) }

func (d *indexedDocument) next(n int) int { return int(d.index[n].Next) }

func (d *indexedDocument) flat(n int) bool {
	i := n + 1
	for end := d.next(n); i < end && d.next(i) == i+1; {
		i++
	}
	d.meter.steps += int64(i - n)
	return i == d.next(n)
}

func (d *indexedDocument) text(n int) []byte {
	e := d.index[n]
	return d.src[e.Start:e.End:e.End]
}

func (d *indexedDocument) scalar(n int) scalar {
	s := scalarOf(d.text(n))
	if s.kind == tree.String || s.kind == tree.Number {
		d.meter.steps += int64(len(d.text(n)) / bytesPerStep)
	}
	return s
}

func (d *indexedDocument) name(n int) string {
	name, _ := walk.Unquote(d.src, int(d.index[n].Name))
	d.meter.steps += int64(1 + len(name)/bytesPerStep)
	return name
}

func (d *indexedDocument) member(n int, name string) (found int, ok bool) {
	if d.kind(n) != tree.Object {
		return 0, false
	}
	if w := d.wide[n]; w != nil {
		d.meter.steps += int64(len(name) / bytesPerStep)
		found, ok = w.byName[name]
		return found, ok
	}
	initial := byte('"')
	if name != "" {
		initial = name[0]
	}
	for i, end := n+1, d.next(n); i < end; i = d.next(i) {
		// A plain first character rules out most names without decoding them.
		if c := d.src[d.index[i].Name+1]; c != initial && c != '\\' && c < utf8.RuneSelf {
			d.meter.steps++
		} else if d.name(i) == name {
			found, ok = i, true
		}
	}
	return found, ok
}

func (d *indexedDocument) nextNamed(object, previous int, name string) (int, bool) {
	if previous != object {
		return 0, false
	}
	return d.member(object, name)
}

func (d *indexedDocument) members(dst []child[int], object int) []child[int] {
	if w := d.wide[object]; w != nil {
		d.meter.steps += int64(len(w.members))
		return append(dst, w.members...)
	}
	from := len(dst)
	for i := object + 1; i < d.next(object); i = d.next(i) {
		dst = append(dst, child[int]{i, d.name(i)})
	}
	return dropShadowed(dst, from)
}

func (d *indexedDocument) nextElement(array, previous, i int) (int, bool) {
	n := array + 1
	if i > 0 {
		n = d.next(previous)
	}
	d.meter.steps++
	return n, n < d.next(array)
}

func (d *indexedDocument) element(n int, i int64) (int, bool) {
	if d.kind(n) != tree.Array {
		return 0, false
	}
	return stepTo(d, n, i)
}

// length also tables a large object's members: comparing two objects counts
// them first and then looks each one up.
func (d *indexedDocument) length(n int) int {
	if d.kind(n) == tree.Array {
		return countElements(d, n)
	}
	if w := d.wide[n]; w != nil {
		return len(w.members)
	}
	before := d.meter.steps
	d.scratch = d.members(d.scratch[:0], n)
	if d.meter.steps-before > nameset.FilterLimit {
		members := make(map[string]int, len(d.scratch))
		for _, m := range d.scratch {
			members[m.name] = m.node
		}
		if d.wide == nil {
			d.wide = map[int]*wideObject{}
		}
		d.wide[n] = &wideObject{slices.Clone(d.scratch), members}
	}
	return len(d.scratch)
}
