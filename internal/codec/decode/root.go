package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/mem"
)

// root is the plan for the argument of Unmarshal.
type root struct {
	node    *node
	pointer reflect.Type
	foreign bool // the whole call goes to the standard library

	// cells are the parts of the target that can be written before v1 has checked
	// the input. Nothing else is touched: another goroutine may be using it.
	cells      []cell
	restorable bool
}

type cell struct {
	offset, size uintptr
	typ          reflect.Type
}

func newRoot(pointer reflect.Type, n *node) *root {
	r := &root{node: n, pointer: pointer, foreign: n.foreign || n.reach.Has(gotype.Format), restorable: true}
	r.collect(n, 0)
	return r
}

// collect adds the cells of the value at offset, and reports whether one cell covers it all.
func (r *root) collect(n *node, offset uintptr) (whole bool) {
	first := len(r.cells)
	switch {
	case n.foreign || n.pinned && n.elem == nil && n.object == nil:
		return false // written only after the check
	case n.object != nil:
		whole = n.object.fallback == nil && len(n.object.fields) == n.typ.NumField()
		for _, f := range n.object.fields {
			whole = r.collectField(f, offset) && whole
		}
		if f := n.object.fallback; f != nil {
			r.restorable = false
		}
		if !whole {
			return false
		}
	case n.kind == reflect.Array && n.elem != nil && n.length > 0:
		if !r.collect(n.elem, offset) {
			r.restorable = false
			return false
		}
	}
	r.cells = append(r.cells[:first], cell{offset, n.size, n.typ.Type})
	return true
}

func (r *root) collectField(f *field, offset uintptr) (whole bool) {
	if len(f.Hops) == 0 {
		return r.collect(f.node, offset+f.At) && len(f.Via) == 0
	}
	t := reflect.PointerTo(f.Hops[0].Elem)
	r.cells = append(r.cells, cell{offset + f.Hops[0].Offset, t.Size(), t})
	return false
}

// isZero reports whether clear would undo any decoding into the target at p.
func (r *root) isZero(p mem.Ptr) bool {
	var seen uint64
	for _, c := range r.cells {
		if c.size == 0 {
			continue
		}
		b := mem.Span(mem.Add(p, c.offset), int(c.size))
		i := 0
		for ; i+8 <= len(b); i += 8 {
			seen |= mem.Load64(b, i)
		}
		for ; i < len(b); i++ {
			seen |= uint64(b[i])
		}
	}
	return seen == 0 && r.restorable
}

func (r *root) clear(p mem.Ptr) {
	for _, c := range r.cells {
		reflect.NewAt(c.typ, mem.Add(p, c.offset)).Elem().SetZero()
	}
}
