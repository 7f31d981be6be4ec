package encode

import (
	"math"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A list of integers cannot fail or be part of a cycle. So where it is sure to fit, it is written
// without the trail, and neighbouring lists in one loop. Coordinates and indexes come as many such
// lists, and pairs nested three deep take under 40% of the instructions of the general loop.

// planIntegers gives the list n its faster step, if its elements are plain integers.
func (c *compiler) planIntegers(n *node) {
	if n.elem.op != opInteger {
		return
	}
	n.isIntegers, n.isSigned = true, gotype.IsInt(n.elem.typ.Kind())
	n.run, n.nilAsNull = encodeIntegers, c.flags.Has(option.NilSliceAsNull)
}

func encodeIntegers(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.layout.spaced && e.trail.Depth < maxDepth {
		if done, end := n.putIntegerLists(p, 1, b, len(b), e.limit); done == 1 {
			return b[:end-len(",")]
		}
	}
	if n.typ.Kind() == reflect.Array {
		return encodeArray(e, n, p, b)
	}
	return encodeSlice(e, n, p, b)
}

// putIntegerLists stores the count lists of n at data in b[i:], with a comma after each. It stops
// before one that might pass limit, and returns how many are done and the index after them.
func (n *node) putIntegerLists(data mem.Ptr, count int, b []byte, i, limit int) (done, end int) {
	const integerRoom = 32 // more than any takes
	size, signed := n.elem.size, uint64(0)
	if n.isSigned {
		signed = 1
	}
	mask := maskOf(size)
	for ; done < count; done++ {
		first, length := mem.Add(data, uintptr(done)*n.size), n.length
		if n.op == opSlice {
			s := mem.At[mem.Slice](first)
			first, length = s.Data, s.Len
		}
		if i > limit || length > (limit-i)/integerRoom {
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
