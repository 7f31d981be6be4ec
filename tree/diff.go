package tree

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/jsonptr"
)

// Diff returns a JSON Patch that turns from into a document equal to to. The
// patch is made of "add", "remove" and "replace", and is short but not always the
// shortest. Diff takes linear time, and fails only if an argument is [Missing].
func Diff(from, to Node) (Node, error) {
	if err := cmp.Or(from.Err(), to.Err()); err != nil {
		return failed(err), err
	}
	d := differ{seed: maphash.MakeSeed(), summaries: map[*value]summary{}}
	d.compare(nil, from.v, to.v)
	patch := NewArray()
	for _, c := range d.changes {
		if err := c.appendTo(patch); err != nil {
			return failed(err), err
		}
	}
	return patch, nil
}

// A route is a path as a linked list, which is spelled out only for the changes
// that are kept. The root is nil.
type route struct {
	parent *route
	token  string
	length int64
}

func (r *route) len() int64 {
	if r == nil {
		return 0
	}
	return r.length
}

func (r *route) member(name string) *route { return &route{r, name, r.len() + 1 + int64(len(name))} }

func (r *route) element(i int) *route { return r.member(strconv.Itoa(i)) }

func (r *route) pointer() string {
	var tokens []string
	for ; r != nil; r = r.parent {
		tokens = append(tokens, r.token)
	}
	slices.Reverse(tokens)
	return jsonptr.Join(tokens...)
}

type change struct {
	op    string
	path  *route
	value *value
}

func (c change) appendTo(patch Node) error {
	operation := NewObject()
	err := cmp.Or(operation.Set("op", NewString(c.op)), operation.Set("path", NewString(c.path.pointer())))
	if c.value == nil {
		return cmp.Or(err, patch.Append(operation))
	}
	if c.value.fits(scan.MaxDepth - 2) {
		return cmp.Or(err, operation.Set("value", Node{c.value.clone(nil)}), patch.Append(operation))
	}
	// The patch's own two levels would take this value past the limit on
	// nesting, so it is added empty and then filled.
	err = cmp.Or(err, operation.Set("value", newContainer(c.value.kind)), patch.Append(operation))
	for i, element := range (Node{c.value}).Elements() {
		err = cmp.Or(err, change{"add", c.path.element(i), element.v}.appendTo(patch))
	}
	for name, member := range (Node{c.value}).Members() {
		err = cmp.Or(err, change{"add", c.path.member(name), member.v}.appendTo(patch))
	}
	return err
}

type differ struct {
	changes   []change
	pathBytes int64 // in changes
	seed      maphash.Seed
	summaries map[*value]summary // of containers
}

// A summary tells most unequal values apart at once, which spares comparing a
// deep value again at every level above it.
type summary struct {
	hash uint64 // the same for equal values
	size int64
}

func (d *differ) summarize(v *value) summary {
	switch v.kind {
	case Number:
		return summary{maphash.Comparable(d.seed, v.number()), int64(len(v.text()))}
	case String:
		return summary{maphash.String(d.seed, v.unquoted()), int64(len(v.text()))}
	case Null, Bool:
		return summary{uint64(v.text()[0]), 4}
	}
	s, ok := d.summaries[v]
	if ok {
		return s
	}
	s = summary{uint64(v.kind), 2}
	for _, element := range (Node{v}).Elements() {
		e := d.summarize(element.v)
		s = summary{maphash.Comparable(d.seed, [2]uint64{s.hash, e.hash}), s.size + e.size + 1}
	}
	for name, member := range (Node{v}).Members() {
		m := d.summarize(member.v)
		s.hash += maphash.Comparable(d.seed, [2]uint64{maphash.String(d.seed, name), m.hash})
		s.size += m.size + int64(len(name)) + 4
	}
	d.summaries[v] = s
	return s
}

func (d *differ) emit(op string, path *route, v *value) {
	d.changes = append(d.changes, change{op, path, v})
	d.pathBytes += path.len()
}

// pathFactor bounds the paths in the changes to a container, as a multiple of
// its size. Many changes under one long path would otherwise make the patch
// quadratic; replacing the container spells that path once.
const pathFactor = 32

func (d *differ) compare(path *route, a, b *value) {
	if a.kind != b.kind || !a.isContainer() {
		if !equal(a, b) {
			d.emit("replace", path, b)
		}
		return
	}
	x, y := d.summarize(a), d.summarize(b)
	if x.hash == y.hash && equal(a, b) {
		return
	}
	mark, before := len(d.changes), d.pathBytes
	if a.kind == Object {
		d.compareObjects(path, a, b)
	} else {
		d.compareArrays(path, a.children(), b.children())
	}
	if d.pathBytes-before > path.len()+pathFactor*(x.size+y.size) {
		d.changes, d.pathBytes = d.changes[:mark], before
		d.emit("replace", path, b)
	}
}

func (d *differ) compareObjects(path *route, a, b *value) {
	for name, old := range (Node{a}).Members() {
		if now := b.children().get(name); now != nil {
			d.compare(path.member(name), old.v, now)
		} else {
			d.emit("remove", path.member(name), nil)
		}
	}
	for name, now := range (Node{b}).Members() {
		if a.children().get(name) == nil {
			d.emit("add", path.member(name), now.v)
		}
	}
}

// lookAhead is the longest run of added or removed elements that is recognised
// as such amid other changes to an array.
const lookAhead = 32

func (d *differ) compareArrays(path *route, a, b *children) {
	x, y := d.hashes(a), d.hashes(b)
	// Hashes only choose the pairs; compare decides whether a pair is equal.
	endX, endY := len(x), len(y)
	for endX > 0 && endY > 0 && x[endX-1] == y[endY-1] {
		endX, endY = endX-1, endY-1
	}
	// Before each step the array is b[:j] followed by a[i:].
	for i, j := 0, 0; i < len(x) || j < len(y); {
		removed, added := 0, 0
		if i < endX || j < endY {
			removed, added = resync(x[i:endX], y[j:endY])
		}
		for range removed {
			d.emit("remove", path.element(j), nil)
			i++
		}
		for range added {
			d.emit("add", path.element(j), *b.at(j))
			j++
		}
		if removed+added == 0 {
			d.compare(path.element(j), *a.at(i), *b.at(j))
			i, j = i+1, j+1
		}
	}
}

// resync returns how many elements to drop from the front of x or to take from
// the front of y. If neither, their first elements are to be paired.
func resync(x, y []uint64) (removed, added int) {
	if len(x) == 0 || len(y) == 0 {
		return len(x), len(y)
	}
	if x[0] == y[0] || len(x) > 1 && len(y) > 1 && x[1] == y[1] {
		return 0, 0
	}
	for n := 1; n <= lookAhead; n++ {
		if n < len(x) && x[n] == y[0] {
			return n, 0
		}
		if n < len(y) && y[n] == x[0] {
			return 0, n
		}
	}
	return 0, 0
}

func (d *differ) hashes(c *children) []uint64 {
	hashes := make([]uint64, c.length())
	for i := range hashes {
		hashes[i] = d.summarize(*c.at(i)).hash
	}
	return hashes
}
