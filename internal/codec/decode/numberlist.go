package decode

import (
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Lists of numbers, such as points and ids, are many and short, so the trail would
// cost as much as their digits. These steps keep none until they meet something
// unusual, which they leave to the general steps.

const (
	// rowWords is the room for the rows of one call of the kernel.
	rowWords = 256
	// maxMisses is how often in a row the kernel may read nothing before Go takes over.
	maxMisses = 3
	// floatReach is more than the longest number that the kernel takes.
	floatReach = 40
)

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
	count, end, closed := d.stageNumbers(n.elem, i)
	if count == 0 || !closed && !d.enter(trail.Array) {
		return decodeSlice(d, n, p, i)
	}
	if closed {
		end++
	} else {
		count, end = d.finishNumbers(n.elem, s, count, end)
	}
	staged := mem.Span(mem.Data(d.words), count*size)
	if s.Cap > 0 { // the old array is filled first, even if it is then outgrown
		copy(mem.Span(s.Data, s.Cap*size), staged)
	}
	if count <= s.Cap {
		s.Len = count
	} else {
		*s = d.plainCopy(staged, count, end)
	}
	return end
}

// finishNumbers stages the rest of an open list for s, from the comma at i, and returns its length and end.
func (d *decoder) finishNumbers(elem *node, s *mem.Slice, count, i int) (_, end int) {
	for {
		var more bool
		d.Top().Count = count - 1
		if i, more = d.next(i, ']'); !more {
			return count, i
		}
		item, _ := d.stagingRoom(elem, count)
		if elem.zero(item); count < s.Cap && d.flags.Has(option.LegacyMerge) { // null keeps the old value
			copy(mem.Span(item, int(elem.size)), mem.Span(mem.Add(s.Data, uintptr(count)*elem.size), int(elem.size)))
		}
		d.Top().Count = count
		if count, i = count+1, elem.run(d, elem, item, i); i == failed {
			return count, failed
		}
		if d.at(i) == ',' {
			count, i, _ = d.stageMoreNumbers(elem, count, i)
		}
	}
}

// stageNumbers is numbers for the list at i, if there is one, with d.words for the elements.
func (d *decoder) stageNumbers(elem *node, i int) (count, end int, closed bool) {
	if d.at(i) != '[' || d.Depth >= d.maxDepth {
		return 0, i, false
	}
	return d.stageMoreNumbers(elem, 0, i)
}

func (d *decoder) stageMoreNumbers(elem *node, total, i int) (_, end int, closed bool) {
	for {
		p, room := d.stagingRoom(elem, total)
		count, end, closed := d.numbers(elem, p, room, i)
		if total, i = total+count, end; closed || count < room {
			return total, i, closed
		}
	}
}

// stagingRoom returns the place in d.words after count values of elem, and how many more fit.
func (d *decoder) stagingRoom(elem *node, count int) (p mem.Ptr, room int) {
	used := count * int(elem.size)
	if used == 8*len(d.words) {
		grown := make([]uint64, max(2*len(d.words), rowWords))
		copy(grown, d.words)
		d.words = grown
	}
	return mem.Add(mem.Data(d.words), uintptr(used)), (8*len(d.words) - used) >> bits.TrailingZeros(uint(elem.size))
}

// numbers reads up to room numbers, after the bracket or comma at i, into the
// elements at p. It returns how many, and the place of the comma or bracket where it stopped.
func (d *decoder) numbers(elem *node, p mem.Ptr, room, i int) (count, end int, closed bool) {
	if elem.op != opInteger {
		return d.floats(elem, p, room, i)
	}
	for ; count < room && i < d.safe; count, i = count+1, end {
		if end = i + 1; mem.Load8(d.buf, end) <= ' ' {
			end = d.gap(end)
		}
		var v uint64
		if v, end = elem.integer(d.buf, end); end == 0 || !wire.EndsNumber[mem.Load8(d.buf, end)] {
			break
		}
		elem.storeInteger(mem.Add(p, uintptr(count)*elem.size), v)
		if mem.Load8(d.buf, end) != ',' {
			if end = d.gap(end); mem.Load8(d.buf, end) != ']' {
				break
			}
			return count + 1, end, true
		}
	}
	return count, i, false
}

// floats is numbers for floats. It reads those that the kernel leaves, up to the end of the buffer.
func (d *decoder) floats(elem *node, p mem.Ptr, room, i int) (count, end int, closed bool) {
	for misses := 0; count < room; count, i = count+1, end {
		if misses < maxMisses && kernel.FloatsStart <= i && i < d.safe && kernel.Vector() {
			n, stop := d.getFloats(elem, mem.Add(p, uintptr(count)*elem.size), room-count, 1, i)
			if count, i = count+n, stop; d.lists.Count > 0 || count == room {
				return count, i, d.lists.Count > 0
			}
			if misses++; n > 0 {
				misses = 0
			}
		}
		if end = d.float(elem, mem.Add(p, uintptr(count)*elem.size), d.spaceInBuffer(i+1)); end == 0 {
			break
		}
		if end = d.spaceInBuffer(end); d.at(end) == ']' {
			return count + 1, end, true
		} else if d.at(end) != ',' {
			break
		}
	}
	return count, i, false
}

// spaceInBuffer is space without reading on.
func (d *decoder) spaceInBuffer(i int) int {
	for isSpace(d.at(i)) {
		i = d.indent(i + 1)
	}
	return i
}

// getFloats has the kernel read up to room values of elem, in up to so many lists.
func (d *decoder) getFloats(elem *node, p mem.Ptr, room, lists, i int) (count, end int) {
	safe := min(d.safe, i+maxRun)
	if d.more { // it would store the start of a number whose rest may be out of range
		safe = max(min(safe, len(d.buf)-floatReach), 0)
	}
	d.lists.Room, d.lists.Count = lists, 0
	return kernel.GetFloats(&d.lists, p, int(elem.size), room, mem.Index(d.buf, 0), i, safe)
}

// rows is what a loop knows about reading its elements as short lists of floats, many at a time.
type rows struct{ misses int }

// stage reads up to most such lists, from i on, into d.words and d.lists, and returns
// how many. Where that keeps failing, it tries only for one element in sixteen.
func (r *rows) stage(d *decoder, float *node, most, i int) int {
	if r.misses++; r.misses > maxMisses && r.misses%16 != 0 ||
		i < kernel.FloatsStart || i >= d.safe || d.buf[i] != '[' || d.Depth >= d.maxDepth || !kernel.Vector() {
		return 0
	}
	p, _ := d.stagingRoom(float, 0)
	if d.getFloats(float, p, rowWords, min(most, kernel.MaxLists), i); d.lists.Count > 0 {
		r.misses = 0
	}
	return d.lists.Count
}

// decode fills up to most new values of the list type row at p, and returns their count and end.
func (r *rows) decode(d *decoder, row *node, p mem.Ptr, most, i int) (count, end int) {
	count = r.stage(d, row.elem, most, i)
	size, from := int(row.elem.size), 0
	for k, total := range d.lists.Totals[:count] {
		if row.kind == reflect.Slice {
			staged := mem.Span(mem.Add(mem.Data(d.words), uintptr(from*size)), (total-from)*size)
			*mem.At[mem.Slice](mem.Add(p, uintptr(k)*row.size)) = d.plainCopy(staged, total-from, i)
		} else if total-from != row.length {
			r.misses = maxMisses
			return 0, 0
		}
		from = total
	}
	if row.kind == reflect.Array {
		copy(mem.Span(p, from*size), mem.Span(mem.Data(d.words), from*size))
	}
	return count, d.lists.End + 1
}
