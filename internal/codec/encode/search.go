package encode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/mem"
)

// A search looks through a value for a part that needs a coder; see handover.go.
type search struct {
	e        *encoder
	pointers int // how many lead to the current part
	// gaveUp is set by a very long chain of pointers. It stays with the engine,
	// since the standard library might overflow the stack on it.
	gaveUp bool
}

func (e *encoder) rootNeedsCoder(r *root, v any) (needs bool) {
	s := search{e: e}
	if r.deref {
		needs = s.needsCoder(r.node, mem.Unbox(v).Data, 0)
	} else {
		needs = s.heldNeedsCoder(v, 0)
	}
	return needs && !s.gaveUp
}

// needsCoder reports whether some part of the value at p may need a coder. It runs no user code.
func (s *search) needsCoder(n *node, p mem.Ptr, depth int) bool {
	if !n.reach.Has(gotype.Coder | gotype.Interface) {
		return false
	}
	if n.custom || depth > watchDepth { // what is that deep may be a cycle
		return true
	}
	switch n.typ.Kind() {
	case reflect.Pointer:
		target := *mem.At[mem.Ptr](p)
		return target != nil && s.targetNeedsCoder(n.elem, target, depth)
	case reflect.Slice:
		list := mem.At[mem.Slice](p)
		return s.elementNeedsCoder(n.elem, list.Data, list.Len, depth+1)
	case reflect.Array:
		return s.elementNeedsCoder(n.elem, p, n.length, depth+1)
	case reflect.Map:
		return n.table == nil || s.entryNeedsCoder(n, p, depth+1)
	case reflect.Struct:
		return s.fieldNeedsCoder(n, p, depth+1)
	}
	if n.op == opAny {
		return s.heldNeedsCoder(*mem.At[any](p), depth)
	}
	v := n.typ.Value(p).Interface()
	return n.callsNilReceiver(v) || s.heldNeedsCoder(v, depth)
}

func (s *search) targetNeedsCoder(n *node, p mem.Ptr, depth int) bool {
	if s.pointers == watchHops {
		s.gaveUp = true
		return true // to end the search
	}
	s.pointers++
	needs := s.needsCoder(n, p, depth)
	s.pointers--
	return needs
}

func (s *search) heldNeedsCoder(value any, depth int) bool {
	if depth > watchDepth {
		return true
	}
	switch v := value.(type) {
	case nil, string, float64, bool:
		return false
	case map[string]any:
		for _, member := range v {
			if _, isString := member.(string); !isString && s.heldNeedsCoder(member, depth+1) {
				return true
			}
		}
		return false
	case []any:
		for _, element := range v {
			if s.heldNeedsCoder(element, depth+1) {
				return true
			}
		}
		return false
	}
	n := s.e.plans.heldBy(value, s.e.cfg)
	needs := s.needsCoder(n, s.e.work.pushHeld(n, value), depth)
	s.e.work.popHeld()
	return needs
}

func (s *search) elementNeedsCoder(elem *node, data mem.Ptr, count, depth int) bool {
	for k := range count {
		if s.needsCoder(elem, mem.Add(data, uintptr(k)*elem.size), depth) {
			return true
		}
	}
	return false
}

func (s *search) entryNeedsCoder(n *node, p mem.Ptr, depth int) (needs bool) {
	if n.typ.Type == s.e.plans.anyMap.typ.Type {
		return s.heldNeedsCoder(*mem.At[map[string]any](p), depth)
	}
	copied := s.e.work.scratch.take(n.table.values, 1)
	value := copied.prefix(1).Index(0)
	var iter reflect.MapIter
	iter.Reset(n.typ.Value(p))
	for !needs && iter.Next() {
		value.SetIterValue(&iter)
		needs = s.needsCoder(n.elem, copied.data(), depth)
	}
	s.e.work.scratch.giveBack(n.table.values, copied, 1)
	return needs
}

func (s *search) fieldNeedsCoder(n *node, p mem.Ptr, depth int) bool {
	for k := range n.fields {
		f := &n.fields[k]
		if !f.node.reach.Has(gotype.Coder | gotype.Interface) {
			continue
		}
		// A field that its IsZero method leaves out must not be read, so assume the worst.
		if at := f.Locate(p); at != nil && (f.callsIsZero || s.needsCoder(f.node, at, depth)) {
			return true
		}
	}
	if n.fallback == nil {
		return false
	}
	at := n.fallback.locate(p)
	return at != nil && (!n.fallback.fits(s.e, n, at) || n.fallback.node != nil && s.needsCoder(n.fallback.node, at, depth))
}
