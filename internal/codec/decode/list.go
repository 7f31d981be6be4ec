package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// Sizes in bytes of the buffers in which a slice's elements are staged.
const (
	firstChunk = 1 << 10
	maxChunk   = 64 << 10
)

// noElements is where empty slices point, since nil would make them null.
var noElements = mem.Data([]byte{})

func (c *compiler) list(n *node) {
	t := n.typ.Type
	if t.Kind() == reflect.Slice {
		if n.op = opSlice; t.Elem().Kind() == reflect.Uint8 {
			n.op = opNullable
		}
	}
	n.elem = c.child(n, t.Elem(), 0)
	numbers := n.elem.op == opInteger || n.elem.op == opFloat64 || n.elem.op == opFloat32
	n.isRow = numbers && n.elem.op != opInteger
	if t.Kind() == reflect.Array {
		if n.run, n.length = decodeArray, t.Len(); numbers {
			n.run = decodeNumberArray
		}
	} else {
		n.run, n.typ, n.buffers = decodeSlice, gotype.Fast(t), gotype.NewBufferType(t.Elem())
		n.length = firstChunk/max(int(t.Elem().Size()), 1) + 1
		if n.keepsLength = option.Classic; numbers {
			n.run = decodeNumberSlice
		} else if n.elem.op == opString {
			n.run = decodeStringSlice
		}
	}
	if t.Elem().Kind() == reflect.Uint8 && (t.Elem().PkgPath() == "" || c.flags.Has(option.LegacyBytes)) &&
		(t.Kind() == reflect.Slice || !c.flags.Has(option.ByteArrayAsArray)) {
		n.reusesBytes = t.Kind() == reflect.Slice && !option.Classic
		if n.run, n.asList = decodeBytes, decodeSlice; t.Kind() == reflect.Array {
			n.asList = decodeArray
		}
	}
}

func decodeSlice(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '[' {
		return d.other(n, p, i)
	}
	if d.hasLevel() {
		d.push(trail.Array)
	} else if !d.enter(trail.Array) {
		return d.explain(n, p, i)
	}
	s := mem.At[mem.Slice](p)
	i, more := d.first(i, ']')
	switch {
	case !more:
		*s = mem.Slice{Data: noElements}
		return i
	// Go 1.27 can show the capacity of bytes, by decoding base64 into it later.
	case s.Cap > 0 || n.elem.pinned || n.elem.size == 0 || n.asList != nil || d.arena != nil:
		return d.growSlice(n, p, i)
	}
	if least, greatest := d.scratch.Lengths(n.buffers); least == 1 && greatest == 1 && !n.elem.plain {
		return d.singleSlice(n, p, i)
	}
	return d.stageSlice(n, p, i, nil, 0)
}

// growSlice decodes elements where they will stay, reusing the slice's array.
func (d *decoder) growSlice(n *node, p mem.Ptr, i int) int {
	s, elem := mem.At[mem.Slice](p), n.elem
	dirty := s.Cap
	if d.flags.Has(option.LegacyMerge) {
		dirty = 0 // v1 merges into old elements
	}
	count, oldLen := 0, s.Len
	for more := true; more; i, more = d.next(i, ']') {
		for count >= s.Cap { // an element that leads back to the slice may have shortened it
			if s.Len = s.Cap; d.arena != nil && elem.size > 0 && !n.reusesBytes {
				d.arena.poolOf(elem).grow(s)
			} else {
				n.typ.Value(p).Grow(d.likelyRest(n, count, i))
			}
		}
		item := mem.Add(s.Data, uintptr(count)*elem.size)
		if count < dirty {
			elem.zero(item)
		}
		d.Top().Count = count
		// This is the length that a panic in a method leaves.
		if count, s.Len = count+1, s.Cap; n.keepsLength {
			s.Len = min(max(count, oldLen), s.Cap)
		}
		if i = elem.run(d, elem, item, i); i == failed {
			if n.keepsLength {
				return failed
			}
			break
		}
	}
	s.Len = min(count, s.Cap)
	d.scratch.NoteLength(n.buffers, count)
	return i
}

// likelyRest returns how many elements to make room for, after count of them, with the next at i.
// Elements that cannot be staged would otherwise be copied at each doubling.
func (d *decoder) likelyRest(n *node, count, i int) int {
	if !n.elem.pinned || n.elem.size == 0 {
		return 1
	}
	return max(min(d.scratch.ClaimLength(n.buffers)-count, (len(d.buf)-i)/int(n.elem.size)), 1)
}

// singleSlice bets that the slice has one element, as the last ones of its type did,
// and decodes it where it will stay.
func (d *decoder) singleSlice(n *node, p mem.Ptr, i int) int {
	only, more := n.elem.allocate(), false
	if i = n.elem.run(d, n.elem, only, i); i != failed {
		i, more = d.next(i, ']')
	}
	if more {
		return d.stageSlice(n, p, i, only, 1)
	}
	*mem.At[mem.Slice](p) = mem.Slice{Data: only, Len: 1, Cap: 1}
	return i
}

// stageSlice decodes elements into scratch space, so that the slice can be
// allocated once, at its size. The count elements at first have been decoded already.
func (d *decoder) stageSlice(n *node, p mem.Ptr, i int, first mem.Ptr, count int) int {
	elem := n.elem
	head := d.scratch.Take(n.buffers, n.length)
	chunk, used := head, count
	for k := range count {
		head.Prefix(count).Index(k).Set(elem.typ.Value(mem.Add(first, uintptr(k)*elem.size)))
	}
	var rows rows
	for more := true; more; {
		if used == chunk.Cap {
			chunk.Next = d.scratch.Take(n.buffers, min(2*used, maxChunk/int(elem.size)+1))
			chunk, used = chunk.Next, 0
		}
		item, read, end := mem.Add(chunk.Data, uintptr(used)*elem.size), 0, 0
		if elem.isRow {
			read, end = rows.decode(d, elem, item, chunk.Cap-used, i)
		}
		if d.Top().Count = count + max(read-1, 0); read == 0 {
			read, end = 1, elem.run(d, elem, item, i)
		}
		if used, count, i = used+read, count+read, end; i == failed {
			break
		}
		if d.at(i) == ',' && d.at(i+1) > ' ' {
			i++
		} else {
			i, more = d.next(i, ']')
		}
	}

	s := mem.At[mem.Slice](p)
	if elem.plain {
		*s = d.plainSlice(count, int(elem.size), i)
	} else {
		n.typ.Value(p).Grow(count)
		s.Len = count
	}
	for done := 0; head != nil; {
		chunk, head = head, head.Next
		part := min(chunk.Cap, count-done)
		chunk.CopyTo(mem.Add(s.Data, uintptr(done)*elem.size), part)
		d.scratch.Return(n.buffers, chunk, part)
		done += part
	}
	d.scratch.NoteLength(n.buffers, count)
	return i
}

func decodeArray(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.at(i) != '[' {
		return d.other(n, p, i)
	}
	if !d.enter(trail.Array) {
		return d.explain(n, p, i)
	}
	elem, count := n.elem, 0
	i, more := d.first(i, ']')
	for ; more; count++ {
		d.Top().Count = count
		if count < n.length {
			item := mem.Add(p, uintptr(count)*elem.size)
			if !d.flags.Has(option.LegacyMerge) {
				elem.zero(item)
			}
			i = elem.run(d, elem, item, i)
		} else {
			i = d.skip(i)
		}
		if i == failed {
			return failed
		}
		if d.at(i) == ',' && d.at(i+1) > ' ' {
			i++
		} else {
			i, more = d.next(i, ']')
		}
	}
	for k := count; k < n.length; k++ {
		elem.zero(mem.Add(p, uintptr(k)*elem.size))
	}
	if count != n.length && !d.flags.Has(option.AnyArrayLength) {
		kind := TooMany
		if count < n.length {
			kind = TooFew
		}
		return d.raise(&Fault{Kind: kind, start: i - 1, end: i, Type: n.typ.Type})
	}
	return i
}
