package encode

import (
	"math"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A list of numbers cannot be part of a cycle. So where it is sure to fit, it is written without the
// trail, and neighbouring lists in one loop. Coordinates and indexes come as many such lists, and
// pairs of floats are a third faster than in the general loop, and pairs of integers take under 40% of its instructions.

// planNumbers gives the list n its faster step, if its elements are plain integers or float64s.
func (c *compiler) planNumbers(n *node) {
	if n.elem.op != opInteger && n.elem.op != opFloat64 {
		return
	}
	n.isNumbers, n.isSigned = true, gotype.IsInt(n.elem.typ.Kind())
	n.run, n.nilAsNull = encodeNumbers, c.flags.Has(option.NilSliceAsNull)
}

func encodeNumbers(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.layout.spaced && e.trail.Depth < maxDepth {
		if done, end := n.putNumberLists(p, 1, b, len(b), e.limit); done == 1 {
			return b[:end-len(",")]
		}
	}
	if n.typ.Kind() == reflect.Array {
		return encodeElements(e, n, p, b)
	}
	return encodeSlice(e, n, p, b)
}

// putNumberLists stores the count lists of n at data in b[i:], with a comma after each. It stops before one that
// might pass limit or has a float that is not finite, and returns how many are done and the index after them.
func (n *node) putNumberLists(data mem.Ptr, count int, b []byte, i, limit int) (done, end int) {
	if n.elem.op == opFloat64 {
		return n.putFloatLists(data, count, b, i, limit)
	}
	return n.putIntegerLists(data, count, b, i, limit)
}

// numberRoom is more than any number and its comma take.
const numberRoom = 32

// listAt returns the elements of list number k of those at data.
func (n *node) listAt(data mem.Ptr, k int) (first mem.Ptr, length int) {
	first = mem.Add(data, uintptr(k)*n.size)
	if n.op == opSlice {
		s := mem.At[mem.Slice](first)
		return s.Data, s.Len
	}
	return first, n.length
}

func (n *node) putFloatLists(data mem.Ptr, count int, b []byte, i, limit int) (done, end int) {
	for ; done < count; done++ {
		first, length := n.listAt(data, done)
		if i > limit || length == 0 || length > (limit-i)/numberRoom {
			break
		}
		j := i
		for k := range length {
			f := *mem.At[float64](mem.Add(first, uintptr(k)*8))
			if !wire.IsFinite(f) {
				return done, i
			}
			mem.Store8(b, j, ',')
			j = wire.PutFloat64(b, j+1, f)
		}
		mem.Store8(b, i, '[') // in place of the first comma
		mem.Store16(b, j, ']'|','<<8)
		i = j + len("],")
	}
	return done, i
}

func (n *node) putIntegerLists(data mem.Ptr, count int, b []byte, i, limit int) (done, end int) {
	size, signed := n.elem.size, uint64(0)
	if n.isSigned {
		signed = 1
	}
	mask := maskOf(size)
	for ; done < count; done++ {
		first, length := n.listAt(data, done)
		if i > limit || length > (limit-i)/numberRoom {
			break
		}
		if first == nil && n.nilAsNull {
			mem.Store64(b, i, wire.Null|','<<32)
			i += len("null,")
			continue
		}
		mem.Store8(b, i, '[')
		i++
		for k := range length {
			v := loadInteger(mem.Add(first, uintptr(k)*size), size)
			// The sign is often random, so no branch depends on it.
			negative := v >> 63 & signed
			mem.Store8(b, i, '-')
			i += int(negative)
			if magnitude := (v ^ -negative + negative) & mask; magnitude < 1000 {
				i = wire.PutSmall(b, i, magnitude)
			} else {
				i = wire.PutUint(b, i, magnitude)
			}
			mem.Store8(b, i, ',')
			i++
		}
		i -= min(length, 1) // the last comma
		mem.Store16(b, i, ']'|','<<8)
		i += len("],")
	}
	return done, i
}

// loadInteger returns the integer of so many bytes at p, with its highest bit extended.
func loadInteger(p mem.Ptr, size uintptr) uint64 {
	switch size {
	case 8:
		return *mem.At[uint64](p)
	case 4:
		return uint64(*mem.At[int32](p))
	case 2:
		return uint64(*mem.At[int16](p))
	}
	return uint64(*mem.At[int8](p))
}

// maskOf returns the bits of an integer of so many bytes. It undoes loadInteger's extension.
func maskOf(size uintptr) uint64 { return math.MaxUint64 >> (64 - 8*size) }
