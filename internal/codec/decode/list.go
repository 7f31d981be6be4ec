package decode

import (
	"reflect"
	"sync/atomic"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// maxStagedDepth is the depth up to which slices are staged. Each open one holds a chunk.
const maxStagedDepth = 32

func (c *compiler) list(n *node) {
	t := n.typ.Type
	isSlice, ofBytes := t.Kind() == reflect.Slice, t.Elem().Kind() == reflect.Uint8
	switch { // before the elements, which may lead back to n
	case isSlice && ofBytes:
		n.op = opNullable
	case isSlice:
		n.op, n.takes = opSlice, kindArray
	default:
		n.length = t.Len()
	}
	n.elem = c.child(n, t.Elem(), 0)
	n.isRow = n.elem.op == opFloat64 || n.elem.op == opFloat32
	n.keepsLength = c.plans.classic
	general := decodeArray
	if isSlice {
		general = decodeSlice
		n.mostlySingle = new(atomic.Bool)
	}
	switch {
	case ofBytes && (t.Elem().PkgPath() == "" || c.has(option.LegacyBytes)) && (isSlice || !c.has(option.ByteArrayAsArray)):
		n.step, n.asList = decodeBytes, general
		n.reusesBytes = isSlice && !c.plans.classic
	case isSlice && n.elem.op.isNumber():
		n.step = decodeNumberSlice
	case isSlice && n.elem.op == opString:
		n.step = decodeStringSlice
	case n.elem.op.isNumber():
		n.step = decodeNumberArray
	default:
		n.step = general
	}
}

func decodeSlice(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) != '[' {
		return decodeNull(d, n, p, i)
	}
	if !d.in.CanEnter() {
		return d.mismatch(n, p, i)
	}
	d.in.EnterArray()
	s := mem.At[mem.Slice](p)
	i, more := d.in.First(i, ']')
	switch {
	case !more:
		*s = alloc.Empty()
		return i
	case !d.mayStage(n, s):
		return d.growSlice(n, s, i)
	case n.mostlySingle.Load():
		i = d.singleSlice(n.elem, s, i)
	default:
		i = d.stageSlice(n.elem, s, &alloc.List{}, i)
	}
	if isSingle := s.Len == 1; isSingle != n.mostlySingle.Load() && d.sampler.Due() {
		n.mostlySingle.Store(isSingle)
	}
	return i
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

// mayStage reports whether nothing could tell that the elements of s are not decoded where they will stay.
// A method may look at the elements before its own, and Go 1.27 can show the capacity of bytes.
func (d *decoder) mayStage(n *node, s *mem.Slice) bool {
	return s.Cap == 0 && !n.elem.callsOut && n.elem.size > 0 && n.asList == nil &&
		d.in.Depth() <= maxStagedDepth && !d.alloc.GrowsWithoutCopying()
}

// growSlice decodes the elements from i on where they will stay, reusing the slice's array.
func (d *decoder) growSlice(n *node, s *mem.Slice, i int) int {
	elem, stale := n.elem, s.Cap
	if d.has(option.LegacyMerge) {
		stale = 0 // v1 merges into old elements
	}
	count, oldLen := 0, s.Len
	for more := true; more; i, more = d.in.Next(i, ']') {
		d.in.Top().Count = count
		for count >= s.Cap { // an element that leads back to the slice may have shortened it
			added := d.elementsAhead(elem, count, i)
			if !d.spend(uintptr(2*s.Cap+added)*elem.size, i) {
				return failed
			}
			s.Len = s.Cap
			d.growArray(n, s, added)
		}
		item := mem.Add(s.Data, uintptr(count)*elem.size)
		if count < stale {
			elem.zero(item)
		}
		count++
		s.Len = s.Cap // this is the length that a method sees, and that a panic leaves
		if n.keepsLength {
			s.Len = min(max(count, oldLen), s.Cap)
		}
		i = elem.step(d, elem, item, i)
		if i == failed && n.keepsLength {
			return failed
		} else if i == failed {
			break
		}
		if elem.op.isNumber() && count < s.Cap && d.in.At(i) == ',' && !d.in.Streaming() {
			var read int
			read, i, _ = d.readNumbers(elem, mem.Add(item, elem.size), s.Cap-count, i)
			count += read
			d.in.Top().Count = count - 1
		}
	}
	s.Len = min(count, s.Cap)
	return i
}

// elementsAhead returns how many elements to make room for, when count have come and the next is at i. Counting
// large ones costs less than copying them as the slice grows: batches of events gain up to a fifth. The
// result is only a guess, as the text may be invalid.
func (d *decoder) elementsAhead(elem *node, count, i int) (ahead int) {
	const (
		minSize      = 128
		maxDepth     = 8  // each level reads the text of those inside it again
		bytesPerText = 16 // a method may end the call, which must not have reserved much more than it was given
	)
	if count != 1 || elem.size < minSize || d.in.Depth() > maxDepth || d.in.Streaming() || d.alloc.GrowsWithoutCopying() {
		return 1
	}
	start := i
	for more := true; more && i < len(d.in.Buf); ahead++ {
		i = d.in.SpaceInBuffer(d.valueEnd(i))
		more = d.in.At(i) == ','
		i = d.in.SpaceInBuffer(i + 1)
	}
	return max(min(ahead, (i-start)/(int(elem.size)/bytesPerText)), 1)
}

func (d *decoder) growArray(n *node, s *mem.Slice, added int) {
	if !n.reusesBytes {
		d.alloc.Grow(n.elem.memory, s, added)
		return
	}
	arena := d.alloc.Suspend() // the capacity has to be that of append
	d.alloc.Grow(n.elem.memory, s, added)
	d.alloc.Resume(arena)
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

func decodeArray(d *decoder, n *node, p mem.Ptr, start int) int {
	if d.in.At(start) != '[' {
		return decodeNull(d, n, p, start)
	}
	if !d.in.CanEnter() {
		return d.mismatch(n, p, start)
	}
	d.in.EnterArray()
	elem, count := n.elem, 0
	i, more := d.in.First(start, ']')
	for ; more; count++ {
		d.in.Top().Count = count
		if count < n.length {
			item := mem.Add(p, uintptr(count)*elem.size)
			if !d.has(option.LegacyMerge) {
				elem.zero(item)
			}
			i = elem.step(d, elem, item, i)
		} else {
			i = d.skip(i)
		}
		if i == failed {
			return failed
		}
		if d.in.IsBareComma(i) {
			i++
		} else {
			i, more = d.in.Next(i, ']')
		}
	}
	for k := count; k < n.length; k++ {
		elem.zero(mem.Add(p, uintptr(k)*elem.size))
	}
	if count == n.length || d.has(option.AnyArrayLength) {
		return i
	}
	f := fault{kind: TooMany, start: i - 1, end: i, typ: n.typ.Type}
	if count < n.length {
		f.kind = TooFew
	}
	if d.call.inspection != nil { // the standard library blames the closing bracket
		f.start = start
	}
	return d.raise(&f)
}
