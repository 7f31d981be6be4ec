package decode

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Lists of numbers, such as points and ids, are many and short, so the trail would
// cost as much as their digits. These steps keep none: on anything unusual they
// start the list again with the general step.

func decodeNumberArray(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) == '[' && d.Depth < d.maxDepth {
		if count, end, closed := d.numbers(n.elem, p, n.length, i); closed && count == n.length {
			return end + 1
		}
	}
	return decodeArray(d, n, p, i)
}

func decodeNumberSlice(d *decoder, n *node, p mem.Ptr, i int) int {
	s, size := mem.At[mem.Slice](p), int(n.elem.size)
	if d.at(i) != '[' || d.Depth >= d.maxDepth || s.Cap > 0 {
		return decodeSlice(d, n, p, i)
	}
	total, end := 0, i
	for closed := false; !closed; {
		if total*size == 8*len(d.words) {
			d.words = append(d.words, make([]uint64, max(len(d.words), 64))...)
		}
		room := 8*len(d.words)>>bits.TrailingZeros(uint(size)) - total
		var count int
		if count, end, closed = d.numbers(n.elem, mem.Add(mem.Data(d.words), uintptr(total*size)), room, end); !closed && count < room {
			return decodeSlice(d, n, p, i)
		}
		total += count
	}
	*s = d.plainSlice(total, size, end)
	copy(mem.Span(s.Data, total*size), mem.Span(mem.Data(d.words), total*size))
	return end + 1
}

// numbers reads up to room numbers, after the bracket or comma at i, into the
// elements at p. It returns how many, and the place of the comma or bracket after them.
func (d *decoder) numbers(elem *node, p mem.Ptr, room, i int) (count, end int, closed bool) {
	for ; count < room && i < d.safe; count++ {
		if i++; mem.Load8(d.buf, i) <= ' ' {
			i = d.gap(i)
		}
		item := mem.Add(p, uintptr(count)*elem.size)
		switch elem.op {
		case opFloat64:
			f, end, ok := wire.ParseFloat64(d.buf, i)
			if i = end; !ok || !wire.IsFinite(f) || end >= d.safe {
				return count, 0, false
			}
			*mem.At[float64](item) = f
		case opFloat32:
			f, end, ok := wire.ParseFloat32(d.buf, i)
			if i = end; !ok || !wire.IsFinite(f) || end >= d.safe {
				return count, 0, false
			}
			*mem.At[float32](item) = f
		default:
			v, end := elem.integer(d.buf, i)
			if i = end; end == 0 || !wire.EndsNumber[mem.Load8(d.buf, end)] {
				return count, 0, false
			}
			elem.storeInteger(item, v)
		}
		if mem.Load8(d.buf, i) != ',' {
			if mem.Load8(d.buf, i) <= ' ' {
				i = d.gap(i)
			}
			if mem.Load8(d.buf, i) != ']' {
				return count, 0, false
			}
			return count + 1, i, true
		}
	}
	return count, i, false
}
