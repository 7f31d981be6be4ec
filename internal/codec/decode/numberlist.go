package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Lists of numbers, such as points and ids, are many and short, so the trail would
// cost as much as their digits. These steps keep none until they meet something
// unusual, which they leave to the general steps.

const (
	// stagedWords is the room for a short list, or for the rows of one call of the kernel.
	stagedWords = 256
	// maxMisses is how often in a row the kernel may read nothing before Go takes over.
	maxMisses = 3
	// floatReach is more than the longest number that the kernel takes.
	floatReach = 40
	// maxKernelText bounds the input of one call of the kernel, which cannot be preempted.
	maxKernelText = 64 << 10
)

// numberStage is where numbers wait until their list has ended. Nothing stays in it across a read.
type numberStage struct{ space *numberSpace }

type numberSpace struct {
	words [stagedWords]uint64
	lists kernel.Lists
}

// get returns the space, which is made on first use.
func (s *numberStage) get() *numberSpace {
	if s.space == nil {
		s.space = new(numberSpace)
	}
	return s.space
}

func decodeNumberArray(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) == '[' && d.in.MayNest() {
		if count, end, closed := d.readNumbers(n.elem, p, n.length, i); closed && count == n.length {
			return end + 1
		}
	}
	return decodeArray(d, n, p, i)
}

func decodeNumberSlice(d *decoder, n *node, p mem.Ptr, i int) int {
	s, elem := mem.At[mem.Slice](p), n.elem
	if d.in.At(i) != '[' || !d.in.MayNest() {
		return decodeSlice(d, n, p, i)
	}
	staged := mem.Addr(&d.numbers.get().words)
	count, end, closed := d.readNumbers(elem, staged, 8*stagedWords/int(elem.size), i)
	if closed {
		if s.Cap > 0 { // the old array is filled first, even if it is then outgrown
			copy(mem.Span(s.Data, s.Cap*int(elem.size)), mem.Span(staged, count*int(elem.size)))
		}
		if count <= s.Cap {
			s.Len = count
		} else {
			*s = d.alloc.CopyOf(elem.memory, staged, count)
			d.charge(uintptr(count) * elem.size)
		}
		return end + 1
	}
	if count == 0 || !d.mayStage(n, s) || !d.in.CanEnter() {
		return decodeSlice(d, n, p, i)
	}
	var list alloc.List
	d.alloc.Staging.Append(&list, elem.memory, staged, count)
	d.charge(uintptr(count) * elem.size)
	d.in.EnterArray()
	d.in.Top().Count = count - 1
	i, _ = d.in.Next(end, ']') // end is at a comma
	return d.stageSlice(elem, s, &list, i)
}

// stageNumbers adds to list the usual numbers after the comma at i, and returns the comma or bracket after them.
func (d *decoder) stageNumbers(elem *node, list *alloc.List, i int) int {
	count, end, _ := d.readNumbers(elem, list.Next(elem.memory), list.Room(), i)
	list.Add(count)
	if list.Room() > 0 { // the one that ended the run may have been stored, and a chunk has to stay zero
		elem.zero(list.Next(elem.memory))
	}
	d.in.Top().Count = list.Len - 1
	d.charge(uintptr(count) * elem.size)
	return end
}

// readNumbers reads up to room numbers, after the bracket or comma at i, into the
// elements at p. It returns how many, and the place of the comma or bracket where it stopped.
func (d *decoder) readNumbers(elem *node, p mem.Ptr, room, i int) (count, end int, closed bool) {
	if elem.op != opInteger {
		return d.readFloats(elem, p, room, i)
	}
	in := &d.in
	for count < room && i < in.Safe {
		end = i + 1
		if mem.Load8(in.Buf, end) <= ' ' {
			end = in.Gap(end)
		}
		var v uint64
		w := mem.Load64(in.Buf, end)
		if stop := wire.NonDigits(w); stop != 0 && byte(w)-'1' <= 8 {
			var size int
			v, size = wire.FewDigits(w, stop)
			end += size
			if v > elem.max {
				break
			}
		} else if v, end = elem.integer(in.Buf, end); end == 0 {
			break
		}
		c := mem.Load8(in.Buf, end)
		if c != ',' && c != ']' {
			end = in.Gap(end)
			c = mem.Load8(in.Buf, end)
			if c != ']' {
				break
			}
		}
		elem.storeInteger(mem.Add(p, uintptr(count)*elem.size), v)
		count++
		if c == ']' {
			return count, end, true
		}
		i = end
	}
	return count, i, false
}

// readFloats is readNumbers for floats. It reads those that the kernel leaves, up to the end of the buffer.
func (d *decoder) readFloats(elem *node, p mem.Ptr, room, i int) (count, end int, closed bool) {
	for misses := 0; count < room; {
		if misses < maxMisses && kernel.FloatsStart <= i && i < d.in.Safe && kernel.Vector() {
			read, stop, lists := d.floatsByKernel(elem, mem.Add(p, uintptr(count)*elem.size), room-count, 1, i)
			count, i = count+read, stop
			if lists > 0 || count == room {
				return count, i, lists > 0
			}
			misses++
			if read > 0 {
				misses = 0
			}
		}
		end = d.float(elem, mem.Add(p, uintptr(count)*elem.size), d.in.SpaceInBuffer(i+1))
		if end == 0 {
			break
		}
		end = d.in.SpaceInBuffer(end)
		if d.in.At(end) == ']' {
			return count + 1, end, true
		} else if d.in.At(end) != ',' {
			break
		}
		count, i = count+1, end
	}
	return count, i, false
}

// floatsByKernel reads up to room values of elem, in up to so many lists. It is twice as fast as Go on coordinates.
func (d *decoder) floatsByKernel(elem *node, p mem.Ptr, room, maxLists, i int) (count, end, closed int) {
	safe := min(d.in.Safe, i+maxKernelText)
	if d.in.Streaming() { // it would store the start of a number whose rest may be out of range
		safe = max(min(safe, len(d.in.Buf)-floatReach), 0)
	}
	lists := &d.numbers.get().lists
	lists.Room, lists.Count = maxLists, 0
	count, end = kernel.GetFloats(lists, p, int(elem.size), room, mem.Index(d.in.Buf, 0), i, safe)
	return count, end, lists.Count
}

// rows is what a loop knows about reading its elements as short lists of floats, many at a time.
type rows struct{ misses int }

// stage reads up to most such lists, from i on, into d.numbers, and returns
// how many. Where that keeps failing, it tries only for one element in sixteen.
func (r *rows) stage(d *decoder, float *node, most, i int) int {
	r.misses++
	if r.misses > maxMisses && r.misses%16 != 0 {
		return 0
	}
	if i < kernel.FloatsStart || i >= d.in.Safe || d.in.Buf[i] != '[' || !d.in.MayNest() || !kernel.Vector() {
		return 0
	}
	_, _, closed := d.floatsByKernel(float, mem.Addr(&d.numbers.get().words), stagedWords, min(most, kernel.MaxLists), i)
	if closed > 0 {
		r.misses = 0
	}
	return closed
}

// decode adds values of the list type row to list, and returns their count and end.
func (r *rows) decode(d *decoder, row *node, list *alloc.List, i int) (count, end int) {
	count = r.stage(d, row.elem, list.Room(), i)
	if count == 0 {
		return 0, 0
	}
	space, p, size, from := d.numbers.get(), list.Next(row.memory), row.elem.size, 0
	for k, total := range space.lists.Totals[:count] {
		if row.kind == reflect.Slice {
			staged := mem.Add(mem.Addr(&space.words), uintptr(from)*size)
			*mem.At[mem.Slice](mem.Add(p, uintptr(k)*row.size)) = d.alloc.CopyOf(row.elem.memory, staged, total-from)
		} else if total-from != row.length {
			r.misses = maxMisses
			return 0, 0
		}
		from = total
	}
	if row.kind == reflect.Array {
		copy(mem.Span(p, from*int(size)), mem.Span(mem.Addr(&space.words), from*int(size)))
	}
	list.Add(count)
	d.in.Top().Count = list.Len - 1
	d.charge(uintptr(count)*row.size + uintptr(from)*size)
	return count, space.lists.End + 1
}
