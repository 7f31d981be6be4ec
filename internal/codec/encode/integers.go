package encode

import (
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A list of integers cannot fail or be part of a cycle. So where it is sure to fit, it is written
// without the trail, and neighbouring lists in one loop. Coordinates and indexes come as many such
// lists, and pairs nested three deep take under 40% of the instructions of the general loop.

// An integerLists stores the count lists of n at data in b[i:], with a comma after each. It stops
// before one that might pass limit, and returns how many are done and the index after them.
type integerLists func(n *node, data mem.Ptr, count int, b []byte, i, limit int) (done, end int)

// planIntegers gives the list n its faster step, if its elements are plain integers.
func (c *compiler) planIntegers(n *node) {
	if n.elem.op != opInteger {
		return
	}
	width := bits.Len(uint(n.elem.size)) - 1
	if gotype.IsInt(n.elem.typ.Kind()) {
		n.putLists = [...]integerLists{putIntegerLists[int8], putIntegerLists[int16], putIntegerLists[int32], putIntegerLists[int64]}[width]
	} else {
		n.putLists = [...]integerLists{putIntegerLists[uint8], putIntegerLists[uint16], putIntegerLists[uint32], putIntegerLists[uint64]}[width]
	}
	n.run, n.nilAsNull = encodeIntegers, c.flags.Has(option.NilSliceAsNull)
}

func encodeIntegers(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.layout.spaced && e.trail.Depth < maxDepth {
		if done, end := n.putLists(n, p, 1, b, len(b), e.limit); done == 1 {
			return b[:end-len(",")]
		}
	}
	if n.typ.Kind() == reflect.Array {
		return encodeArray(e, n, p, b)
	}
	return encodeSlice(e, n, p, b)
}

func putIntegerLists[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](
	n *node, data mem.Ptr, count int, b []byte, i, limit int,
) (done, end int) {
	const integerRoom = 32 // more than any takes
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
			v := *mem.At[T](mem.Add(first, uintptr(k)*n.elem.size))
			// The sign is often random, so no branch depends on it.
			var negative uint64
			if v < 0 {
				negative = 1
			}
			mem.Store8(b, i, '-')
			i += int(negative)
			if magnitude := uint64(v) ^ -negative + negative; magnitude < 1000 {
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
