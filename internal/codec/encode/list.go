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
	if elem := t.Elem(); elem.Kind() == reflect.Uint8 && (t.Kind() == reflect.Slice || !c.flags.Has(option.ByteArrayAsArray)) &&
		(elem.PkgPath() == "" || c.flags.Has(option.LegacyBytes) && !gotype.PointerMethodsOf(elem).Has(gotype.Marshalers)) {
		n.run = encodeBytes
	} else if t.Kind() == reflect.Array {
		n.run, n.elem = encodeArray, c.child(n, elem, n.use&noAddress)
	} else {
		n.op = opSlice // before the child, which may contain n
		n.run, n.elem = encodeSlice, c.child(n, elem, 0)
	}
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
	if b = e.enter(n, p, b, trail.Array); b == nil {
		return nil
	}
	b = append(b, '[')
	elem := n.elem
	for k := 0; k < count; k++ {
		if len(b) > e.limit {
			if b = e.room(b); b == nil {
				return nil
			}
		}
		if e.spaced {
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
		e.Top().Count = k
		switch {
		case elem.record && !e.spaced && uint64(elem.size) <= math.MaxUint32:
			if b = e.structs(elem, item, b, min(count-k-1, kernel.MaxMore), 0); b != nil {
				k = e.Top().Count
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
