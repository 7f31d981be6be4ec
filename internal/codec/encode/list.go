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
		n.run, n.elem = encodeElements, c.child(n, t.Elem(), n.use&noAddress)
	default:
		n.op = opSlice // before the child, which may contain n
		n.run, n.elem = encodeSlice, c.child(n, t.Elem(), 0)
	}
	if n.op == opSlice && n.elem.op == opString {
		n.run, n.isStrings = encodeStrings, true
	}
	c.planNumbers(n)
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
	}
	// Deep values are mostly lists. Growing the stack for them costs by the frame, so this does without watch's two.
	isWatched := e.descend()
	if isWatched && e.cycles.needNewStack() {
		return e.watch(n, p, b, encodeElements)
	}
	if isWatched && !e.cycles.deepState().push(n.reference(p)) {
		return e.failCycle(n, p, b)
	}
	b = e.enter(n, p, b, trail.Array)
	if b != nil {
		b = e.elementsFrom(n.elem, append(b, '['), s.Data, 0, s.Len)
	}
	if isWatched {
		e.cycles.deep.pop()
	}
	e.ascend()
	return b
}

// encodeStrings is encodeSlice for strings. Tags and the like are mostly few and short, and
// doing without the trail saves a tenth of the instructions for records that have some.
func encodeStrings(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.layout.spaced && !e.deep() {
		if out := e.fewStrings(*mem.At[[]string](p), b); out != nil {
			return out
		}
	}
	return encodeSlice(e, n, p, b)
}

// fewStrings writes a short list without white space and without the trail, or returns nil.
func (e *encoder) fewStrings(list []string, b []byte) []byte {
	const most = 16
	if len(list) > most {
		return nil
	}
	if len(list) == 0 {
		if list == nil && e.flags.Has(option.NilSliceAsNull) {
			return append(b, "null"...)
		}
		return append(b, "[]"...)
	}
	b = append(b, '[')
	for _, s := range list {
		if len(s) > e.limit-len(b) {
			return nil
		}
		if end := wire.PutPlain(b, len(b), s, e.escape); end > 0 {
			b = comma(b, end)
			continue
		}
		b = e.quote(b, s)
		if b == nil {
			return nil
		}
		b = append(b, ',')
	}
	b[len(b)-1] = ']'
	return b
}

// encodeElements is the step of an array, and that of a slice which is known not to be empty or part of a cycle.
func encodeElements(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	b = e.enter(n, p, b, trail.Array)
	if b == nil {
		return nil
	}
	data, count := n.listAt(p, 0)
	return e.elementsFrom(n.elem, append(b, '['), data, 0, count)
}

// elementsFrom writes the rest of an open list, from index k on.
func (e *encoder) elementsFrom(elem *node, b []byte, data mem.Ptr, k, count int) []byte {
	for ; k < count; k++ {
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
		// The commonest elements are written here, to save a call and the trail.
		switch {
		case elem.op == opFloat64:
			if f := *mem.At[float64](item); wire.IsFinite(f) {
				b = comma(b, wire.PutFloat64(b, len(b), f))
				continue
			}
		case elem.op == opInteger && elem.size == 8 && *mem.At[int64](item) >= 0:
			b = comma(b, wire.PutUint(b, len(b), *mem.At[uint64](item)))
			continue
		case elem.op == opString && len(*mem.At[string](item)) < stepRoom:
			end := wire.PutPlain(b, len(b), *mem.At[string](item), e.escape)
			if end <= 0 && wire.IsASCII(mem.Bytes(*mem.At[string](item))) {
				end = e.putEscaped(b, len(b), *mem.At[string](item))
			}
			if end > 0 {
				b = comma(b, end)
				continue
			}
		case elem.isNumbers && !e.layout.spaced && e.trail.Depth < maxDepth:
			if done, end := elem.putNumberLists(item, count-k, b, len(b), e.limit); done > 0 {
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
		case elem.op == opAny:
			b = e.any(*mem.At[any](item), b)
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
