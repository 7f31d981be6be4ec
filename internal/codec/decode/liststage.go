package decode

import (
	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/mem"
)

// maxStagedDepth is the depth up to which slices are staged. Each open one holds a chunk.
const maxStagedDepth = 32

// mayStage reports whether nothing could tell that the elements of s are not decoded where they will stay.
// A method may look at the elements before its own, and Go 1.27 can show the capacity of bytes.
func (d *decoder) mayStage(n *node, s *mem.Slice) bool {
	return s.Cap == 0 && !n.elem.callsOut && n.elem.size > 0 && n.asList == nil &&
		d.in.Depth() <= maxStagedDepth && !d.alloc.GrowsWithoutCopying()
}

// stageSlice adds the elements from i on to list, and then allocates *s once, at its size.
// That is a quarter faster on documents than growing it.
func (d *decoder) stageSlice(elem *node, s *mem.Slice, list *alloc.List, i int) int {
	if d.in.Streaming() { // a reader that panics must leave the elements so far
		defer d.unstage(elem, s, list)
		return d.stageElements(elem, list, i)
	}
	i = d.stageElements(elem, list, i)
	d.unstage(elem, s, list)
	return i
}

// stageElements adds the elements from i on to list.
func (d *decoder) stageElements(elem *node, list *alloc.List, i int) int {
	var rows rows
	for more := true; more; {
		d.in.Top().Count = list.Len
		if !d.spend(elem.size, i) {
			return failed
		}
		if list.Room() == 0 {
			d.alloc.Staging.Extend(list, elem.memory)
		}
		read, end := 0, 0
		if elem.isRow {
			read, end = rows.decode(d, elem, list, i)
		}
		if read == 0 {
			item := list.Next(elem.memory)
			list.Add(1)
			end = elem.step(d, elem, item, i)
		}
		i = end
		if i == failed {
			return failed
		}
		if elem.op.isNumber() && list.Room() > 0 && d.in.At(i) == ',' {
			i = d.stageNumbers(elem, list, i)
		}
		if d.in.IsBareComma(i) {
			i++
		} else {
			i, more = d.in.Next(i, ']')
		}
	}
	return i
}

// unstage moves the elements of list into a new *s.
func (d *decoder) unstage(elem *node, s *mem.Slice, list *alloc.List) {
	if d.undo.invalid {
		d.alloc.Staging.Drain(list, elem.memory, nil)
		return
	}
	d.alloc.Make(elem.memory, s, list.Len)
	d.alloc.Staging.Drain(list, elem.memory, s.Data)
}

// decodeStringSlice keeps the first strings on the stack, since most lists of tags or names are short.
// Meeting anything else among them means going back, so it leaves a stream to decodeSlice.
func decodeStringSlice(d *decoder, n *node, p mem.Ptr, start int) int {
	s := mem.At[mem.Slice](p)
	if d.in.At(start) != '[' || d.in.Streaming() || !d.mayStage(n, s) || !d.in.CanEnter() {
		return decodeSlice(d, n, p, start)
	}
	d.in.EnterArray()
	var few [16]string
	count := 0
	i, more := d.in.First(start, ']')
	for ; more && count < len(few) && d.in.At(i) == '"'; count++ {
		few[count], i = d.string(i)
		i, more = d.in.Next(i, ']')
	}
	switch {
	case !more:
		*mem.At[[]string](p) = cloneExactly(few[:count])
		d.charge(uintptr(count) * n.elem.size)
		return i
	case i == failed || count < len(few):
		d.in.Leave()
		return decodeSlice(d, n, p, start)
	}
	var list alloc.List
	d.alloc.Staging.Append(&list, n.elem.memory, mem.Data(cloneExactly(few[:])), count)
	return d.stageSlice(n.elem, s, &list, i)
}

func cloneExactly(list []string) []string {
	made := make([]string, len(list))
	copy(made, list)
	return made
}

// singleSlice is stageSlice for a list that probably has one element, which it decodes where that will then stay.
// That is a tenth faster on documents in which most lists have only one.
func (d *decoder) singleSlice(elem *node, s *mem.Slice, i int) int {
	if !d.spend(elem.size, i) {
		return failed
	}
	first := d.alloc.New(elem.memory)
	*s = mem.Slice{Data: first, Len: 1, Cap: 1}
	i = elem.step(d, elem, first, i)
	more := false
	if i != failed {
		i, more = d.in.Next(i, ']')
	}
	if !more {
		return i
	}
	var list alloc.List
	d.alloc.Staging.Append(&list, elem.memory, first, 1)
	return d.stageSlice(elem, s, &list, i)
}
