package encode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A shortcut writes the map at p, unless that is unusual. If it gives up, b is as it was.
type shortcut func(e *encoder, n *node, p mem.Ptr, b []byte) (_ []byte, ok bool)

// shortcutFor returns the shortcut for maps from strings to elem, or nil.
func shortcutFor(elem *node) shortcut {
	if elem.op == opAny && elem.typ.Type == gotype.Any {
		return func(e *encoder, n *node, p mem.Ptr, b []byte) ([]byte, bool) {
			return anyByShape(e, n, *mem.At[map[string]any](p), b)
		}
	}
	if elem.op == opCall || elem.op == opSlice && !elem.isStrings { // an option or a function changes how it is written
		return nil
	}
	switch elem.typ.Type {
	case reflect.TypeFor[string]():
		return smallMap[string]
	case reflect.TypeFor[int]():
		return smallMap[int]
	case reflect.TypeFor[[]string]():
		return smallMap[[]string]
	}
	return nil
}

// smallMap is the shortcut for labels, headers and counts. Their keys often vary too much for
// a shape. The entries wait on the stack, and the values need no trail. That halves the
// instructions for a map of a few integers. Each type adds 7 KB to a program.
func smallMap[V string | int | []string](e *encoder, n *node, p mem.Ptr, b []byte) (_ []byte, ok bool) {
	const few, most = 8, 32 // most maps are spared zeroing the larger arrays
	m := *mem.At[map[string]V](p)
	switch {
	case len(m) == 0 || len(m) > most || e.deep() || e.layout.spaced && n.elem.isStrings:
		return nil, false
	case len(m) <= few:
		names, values, space := [few]string{}, [few]V{}, [2 * few]uint64{}
		count := listEntries(m, names[:], values[:])
		return e.smallObject(n, names[:count], mem.Data(values[:]), space[:], b)
	}
	names, values, space := [most]string{}, [most]V{}, [2 * most]uint64{}
	count := listEntries(m, names[:], values[:])
	return e.smallObject(n, names[:count], mem.Data(values[:]), space[:], b)
}

func listEntries[V any](m map[string]V, names []string, values []V) (count int) {
	for name, value := range m {
		names[count], values[count] = name, value
		count++
	}
	return count
}

// smallObject writes the listed entries of a map of n. It flushes nothing, so that it can give up.
func (e *encoder) smallObject(n *node, names []string, values mem.Ptr, space []uint64, b []byte) (_ []byte, ok bool) {
	o := unsorted(space, len(names))
	if n.table.sorted && len(names) > 1 {
		o.sort(space[len(names):], names)
	}
	b = append(b, '{')
	for k := range names {
		name := names[o.index(k)]
		if len(b) > e.limit {
			return nil, false
		}
		end := 0
		if e.layout.spaced {
			b = e.layout.formatter.BeforeItem(b, e.trail.Depth+1)
		} else if len(name)+len(`"":`) <= maxShortKey {
			end = wire.PutPlain(b, len(b), name, e.escape)
		}
		if end > 0 {
			mem.Store8(b, end, ':')
			b = b[:end+1]
		} else {
			b = e.quote(b, name)
			if b == nil {
				return nil, false
			}
			b = e.colon(b)
		}
		value := mem.Add(values, uintptr(o.index(k))*n.elem.size)
		if n.elem.op == opString && len(*mem.At[string](value)) < stepRoom-len(`"",`) {
			if end := wire.PutPlain(b, len(b), *mem.At[string](value), e.escape); end > 0 {
				b = comma(b, end)
				continue
			}
		}
		b = e.smallValue(n.elem, value, b)
		if b == nil {
			return nil, false
		}
		b = append(b, ',')
	}
	e.trail.Depth++
	return e.leave(b, '}'), true
}

// smallValue writes a value of a small map, or returns nil. It does not call n.run,
// because p would then escape and the values could not wait on the stack.
func (e *encoder) smallValue(n *node, p mem.Ptr, b []byte) []byte {
	switch {
	case n.op == opString && len(*mem.At[string](p)) <= e.limit-len(b):
		return e.quote(b, *mem.At[string](p))
	case n.op == opInteger:
		return encodeInt(e, n, p, b)
	case n.isStrings:
		return e.fewStrings(*mem.At[[]string](p), b)
	}
	return nil
}
