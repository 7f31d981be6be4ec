package decode

import (
	"reflect"
	"sync/atomic"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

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
