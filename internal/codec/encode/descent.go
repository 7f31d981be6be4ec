package encode

import (
	"math"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

// The kernel that writes a struct's fields also goes into the structs and short slices among them, which
// for slices gains 12 to 36%. It may stop at any depth, at a value that it cannot write. The steps then take
// over what it has opened, from the outermost in, so that the trail is as if they had written all of it.

// descent is where the kernel has stopped.
type descent struct {
	kernel.Descent
	next  *kernel.Field // in the innermost
	count int
}

// planElement describes the elements of the slice n to the kernel, if that can write them.
func (c *compiler) planElement(n *node) {
	if n.op != opSlice || uint64(n.elem.size) > math.MaxUint32 {
		return
	}
	var q kernel.Field
	c.planQuick(&field{node: n.elem, op: n.elem.op}, nil, &q)
	n.elem.planStructDescent(&q)
	if q.Kind != kernel.Other && q.Kind != kernel.Slice && (q.Kind != kernel.Pointer || q.Target != kernel.Other) {
		n.element = &[2]kernel.Field{q, {Kind: kernel.EndElement, Offset: uint32(n.elem.size), OmitAt: -1}}
	}
}

// planDescents lets the kernel go into the fields of n that are structs, pointers to them, or slices.
func (n *node) planDescents() {
	for k := range n.fields {
		f, q := &n.fields[k], &n.quick[k]
		switch {
		case f.op == opSlow || f.omit != omitNever:
		case f.omitIfEmpty:
			if f.node.record || q.OmitAt >= 0 { // otherwise the kernel would write null
				f.node.planStructDescent(q)
				q.OmitZero = q.OmitZero || q.Inner != nil
			}
		case f.node.element != nil:
			q.Kind, q.Inner = kernel.Slice, &f.node.element[0]
		default:
			f.node.planStructDescent(q)
		}
		n.descends = n.descends || q.Inner != nil
	}
}

// planStructDescent completes q, which describes a value of n, if that is a struct or points to one.
func (n *node) planStructDescent(q *kernel.Field) {
	switch {
	case n.record:
		q.Kind, q.Inner = kernel.Struct, &n.quick[0]
	case n.op == opPointer && n.elem.record:
		q.Kind, q.Target, q.Inner = kernel.Pointer, kernel.Struct, &n.elem.quick[0]
	}
}

// allowDescent says how far the next call of the kernel may go, short of the watch for cycles.
func (e *encoder) allowDescent() {
	e.descent.Elements = kernel.MaxElements
	e.descent.Room = min(len(e.trail.Levels)-1-e.trail.Depth, kernel.MaxDescent)
	if e.trail.Depth+e.cycles.refs >= watchDepth-2*kernel.MaxDescent {
		e.descent.Room = 0
	}
}

// finishNested writes the rest of the member of the struct at p in whose value the kernel has
// stopped, at next after count items. It returns that member and the struct's new count.
func (e *encoder) finishNested(n *node, p mem.Ptr, b []byte, opened int, next *kernel.Field, count int) (_ []byte, _ *kernel.Field, _ int) {
	e.descent.next, e.descent.count = next, count
	frame := e.descent.Frames[opened]
	k := int((frame.Field - uintptr(mem.Data(n.quick))) / kernel.FieldSize)
	f, level := &n.fields[k], e.trail.Top()
	level.Name, level.Count = frame.Start-int(n.quick[k].KeyLen), frame.Count
	if e.layout.spaced {
		level.Name -= len(" ")
	}
	base := e.out.base
	b = e.finishValue(f.node, mem.Add(p, f.offset), b, opened+1)
	switch {
	case b == nil:
		return nil, nil, 0
	case f.omitIfEmpty && e.out.base == base && isEmpty(b[frame.Start:]):
		e.trail.Top().Name = trail.NoName
		return b[:frame.Start-int(n.quick[k].KeyLen)], &n.quick[k], frame.Count
	}
	return append(b, ','), &n.quick[k], frame.Count + 1
}

// finishValue writes the rest of the n at p, which the kernel has opened as that level of its descent.
func (e *encoder) finishValue(n *node, p mem.Ptr, b []byte, opened int) []byte {
	if n.record {
		return e.structs(n, p, b, 0, opened)
	}
	e.descend()
	if n.op == opSlice {
		b = e.finishSlice(n.elem, mem.At[mem.Slice](p), b, opened)
	} else {
		b = e.structs(n.elem, *mem.At[mem.Ptr](p), b, 0, opened)
	}
	e.ascend()
	return b
}

func (e *encoder) finishSlice(elem *node, s *mem.Slice, b []byte, opened int) []byte {
	data, length := s.Data, s.Len // a method of an element may change the slice
	e.push(trail.Array)
	if opened == e.descent.Depth {
		e.descent.Depth = 0
		return e.elementsFrom(elem, b, data, e.descent.count, length)
	}
	k := e.descent.Frames[opened].Count
	e.trail.Top().Count = k
	b = e.finishValue(elem, mem.Add(data, uintptr(k)*elem.size), b, opened+1)
	if b == nil {
		return nil
	}
	return e.elementsFrom(elem, append(b, ','), data, k+1, length)
}
