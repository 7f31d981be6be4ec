package encode

import (
	"math"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func (c *compiler) list(n *node) {
	t := n.typ.Type
	if t.Kind() == reflect.Array {
		n.length = t.Len()
	}
	switch {
	case c.isBytes(t):
		n.run = encodeBytes
		return
	case t.Kind() == reflect.Array:
		n.run, n.elem = encodeArray, c.child(n, t.Elem(), n.use&noAddress)
	default:
		n.op = opSlice // before the child, which may contain n
		n.run, n.elem = encodeSlice, c.child(n, t.Elem(), 0)
	}
	c.planIntegers(n)
}

// isBytes reports whether the slice or array t is written in base64.
func (c *compiler) isBytes(t reflect.Type) bool {
	elem := t.Elem()
	if elem.Kind() != reflect.Uint8 || t.Kind() == reflect.Array && c.flags.Has(option.ByteArrayAsArray) {
		return false
	}
	return elem.PkgPath() == "" || c.flags.Has(option.LegacyBytes) && !gotype.PointerMethodsOf(elem).Has(gotype.Marshalers)
}

func encodeSlice(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	s := mem.At[mem.Slice](p)
	switch {
	case s.Data == nil && e.flags.Has(option.NilSliceAsNull):
		return append(b, "null"...)
	case s.Len == 0:
		return e.empty(n, p, b, "[]")
	case e.descend():
		return e.watch(n, p, b, func(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
			s := mem.At[mem.Slice](p)
			return e.elements(n, p, b, s.Data, s.Len)
		})
	}
	b = e.elements(n, p, b, s.Data, s.Len)
	e.ascend()
	return b
}

func encodeArray(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	return e.elements(n, p, b, p, n.length)
}

// elements writes the slice or array at p, which has count elements at data.
func (e *encoder) elements(n *node, p mem.Ptr, b []byte, data mem.Ptr, count int) []byte {
	b = e.enter(n, p, b, trail.Array)
	if b == nil {
		return nil
	}
	b = append(b, '[')
	elem := n.elem
	for k := 0; k < count; k++ {
		if len(b) > e.limit {
			b = e.room(b)
			if b == nil {
				return nil
			}
		}
		if e.layout.spaced {
			b = e.space(b)
		}
		item := mem.Add(data, uintptr(k)*elem.size)
		if elem.op == opFloat64 {
			if f := *mem.At[float64](item); wire.IsFinite(f) {
				b = comma(b, wire.PutFloat64(b, len(b), f))
				continue
			}
		} else if elem.op == opInteger && elem.size == 8 && *mem.At[int64](item) >= 0 {
			b = comma(b, wire.PutUint(b, len(b), *mem.At[uint64](item)))
			continue
		} else if elem.op == opString && len(*mem.At[string](item)) < stepRoom {
			if end := wire.PutPlain(b, len(b), *mem.At[string](item), e.escape); end > 0 {
				b = comma(b, end)
				continue
			}
		}
		if elem.putLists != nil && !e.layout.spaced && e.trail.Depth < maxDepth {
			if done, end := elem.putLists(elem, item, count-k, b, len(b), e.limit); done > 0 {
				b = b[:end]
				k += done - 1
				continue
			}
		}
		e.trail.Top().Count = k
		switch {
		case elem.record && !e.layout.spaced && uint64(elem.size) <= math.MaxUint32:
			b = e.structs(elem, item, b, min(count-k-1, kernel.MaxMore), 0)
			if b != nil {
				k = e.trail.Top().Count
			}
		default:
			b = elem.run(e, elem, item, b)
		}
		if b == nil {
			return nil
		}
		b = append(b, ',')
	}
	return e.leave(b, ']')
}

// comma ends an item that stops at i, within the room that a step has.
func comma(b []byte, i int) []byte {
	mem.Store8(b, i, ',')
	return b[:i+1]
}
