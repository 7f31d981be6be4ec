package decode

import (
	"errors"
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// maxHops stops a chain of pointers for one value well before the stack ends.
const maxHops = bits.UintSize << 12

// hops counts the pointers and interfaces that have been followed for the value at one offset.
type hops struct {
	offset int64
	count  int
	mark   uintptr // an interface on the way. It moves up at each power of two, which finds any cycle (Brent).
}

var errPointerCycle = errors.New("json: cannot unmarshal into a cycle of pointers")

func (c *compiler) pointer(n *node) {
	t := n.typ.Type
	u := n.use&(quoted|asKey) | through(t)
	if t.Elem().Kind() == reflect.Pointer && c.flags.Has(option.Legacy) {
		u &^= quoted
	}
	n.run, n.elem = decodePointer, c.child(n, t.Elem(), u)
	n.toScalar = n.elem.op.isScalar() && u&quoted == 0
	switch {
	case t.Elem().Kind() == reflect.Pointer:
		n.run = decodePointerChain
	case u&quoted != 0 && option.Classic:
		n.run = decodeClassicQuotedPointer
	case u&quoted != 0 && c.flags.Has(option.Legacy):
		n.run = decodeQuotedPointer
	}
}

func decodePointer(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) == 'n' {
		return d.other(n, p, i)
	}
	ptr, elem := mem.At[mem.Ptr](p), n.elem
	if d.noteOuter(n.typ.Type, i); *ptr == nil {
		if elem.op == opString {
			return d.pointToString(elem, mem.At[*string](p), i)
		}
		*ptr = d.allocate(elem, i)
	}
	return elem.run(d, elem, *ptr, i)
}

// pointToString decodes into a new string. A long one gets a header of its own, or
// the pointers to its neighbors would keep it alive.
func (d *decoder) pointToString(elem *node, ptr **string, i int) int {
	s := d.newString(i)
	*ptr = s
	if i = elem.run(d, elem, mem.Addr(s), i); len(*s) > maxCarve && d.arena == nil {
		*ptr, *s = new(*s), ""
	}
	return i
}

func decodePointerChain(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.hop(i); d.hops.count > maxHops {
		return d.raise(&Fault{Kind: Cycle, start: i})
	}
	return decodePointer(d, n, p, i)
}

// decodeQuotedPointer is decodePointer under v1's ",string", where "null" means null.
func decodeQuotedPointer(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) == '"' {
		if text, _, end := d.text(i); string(text) == "null" {
			if end-i == len(`"null"`) && n.elem.takesQuotedNull() {
				return d.otherQuoted(n, p, text, i, end)
			}
			return d.explain(n, p, i)
		}
	}
	return decodePointer(d, n, p, i)
}

func (n *node) takesQuotedNull() bool {
	kind := n.kind
	return !n.pinned && n.typ.Type != gotype.Number && (kind == reflect.Bool || kind == reflect.String || gotype.IsNumber(kind))
}

// hop counts a pointer followed without moving on from position i.
func (d *decoder) hop(i int) {
	if offset := d.in.Base + int64(d.position(i)); offset != d.hops.offset || d.hops.count == 0 {
		d.hops = hops{offset: offset}
	}
	d.hops.count++
}

// allocate returns a new zero value, other than a string, for the text at i. Optional fields are mostly pointers
// to scalars, so those share slabs.
func (d *decoder) allocate(n *node, i int) mem.Ptr {
	switch {
	case d.arena != nil:
		return d.arena.poolOf(n).take(1)
	case !n.op.isScalar() || d.flags.Has(option.NoSlabs):
		return n.allocate()
	}
	p := d.carveAligned(8, i)
	*mem.At[uint64](p) = 0
	return p
}

// allocate returns a new zero value. Common layouts bypass reflect.
func (n *node) allocate() mem.Ptr {
	switch {
	case n.plain && n.size == 8:
		return mem.Addr(new(uint64))
	case n.size == 1:
		return mem.Addr(new(uint8))
	case n.kind == reflect.String:
		return mem.Addr(new(string))
	case n.kind == reflect.Slice:
		return mem.Addr(new(mem.Slice))
	case n.kind == reflect.Map || n.kind == reflect.Pointer:
		return mem.Addr(new(mem.Ptr))
	}
	return reflect.New(n.typ.Type).UnsafePointer()
}
