package encode

import (
	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// field is the plan for one member, with its kernel.Field. What the hot loop reads comes first.
type field struct {
	offset      uintptr
	node        *node
	op          op
	omit        omit // a test that OmitAt cannot express
	follows     bool // it is a pointer, which need not be counted on the way to a cycle
	omitIfEmpty bool // v2's omitempty, which looks at the output

	fields.Field
	quotedName    []byte
	skip          func(mem.Ptr) bool // omission that omit cannot express
	callsIsZero   bool               // skip runs user code
	zeroByPointer bool               // and gives it the address of the field
}

// omit is a quick test for leaving a field out.
type omit uint8

const (
	omitNever  omit = iota
	omitWord        // the first word is zero
	omitLength      // the second word is zero
	omit8
	omit16
	omit32
	omit64
	omitFloat32
	omitFloat64
)

func (o omit) applies(p mem.Ptr) bool {
	switch o {
	case omitWord:
		return *mem.At[uintptr](p) == 0
	case omitLength:
		return mem.At[[2]int](p)[1] == 0
	case omit8:
		return *mem.At[uint8](p) == 0
	case omit16:
		return *mem.At[uint16](p) == 0
	case omitFloat32:
		return *mem.At[float32](p) == 0
	case omit32:
		return *mem.At[uint32](p) == 0
	case omit64:
		return *mem.At[uint64](p) == 0
	case omitFloat64:
		return *mem.At[float64](p) == 0
	}
	return false
}

func encodeStruct(e *encoder, n *node, p mem.Ptr, b []byte) []byte { return e.structs(n, p, b, 0, 0) }

// maxKernelRun bounds the output of one call of the kernel, which cannot be preempted.
const maxKernelRun = 32 << 10

// structs writes the struct at p. Of the more that follow it in an array, it writes
// those that the kernel gets to, and counts them in the array's level.
//
// If opened is not zero, the kernel has begun the struct as that level of its descent.
func (e *encoder) structs(n *node, p mem.Ptr, b []byte, more, opened int) []byte {
	if e.trail.Depth+1 < len(e.trail.Levels) {
		e.push(trail.NoName)
	} else {
		b = e.enter(n, p, b, trail.NoName)
		if b == nil {
			return nil
		}
	}
	q, count, stopped := mem.Index(n.quick, 0), 0, false
	switch opened {
	case 0:
		mem.Store8(b, len(b), '{')
		b = b[:len(b)+1]
	case e.descent.Depth:
		q, count, stopped, e.descent.Depth = e.descent.next, e.descent.count, true, 0
	default:
		b, q, count = e.finishNested(n, p, b, opened, e.descent.next, e.descent.count)
		if b == nil {
			return nil
		}
		q = mem.Next(q)
	}
	i := len(b) // it stands for len(b) between calls
	for ; ; q = mem.Next(q) {
		for omitted(q, p) {
			q = mem.Next(q)
		}
		switch {
		case stopped:
			stopped = false
		case !mayBeQuick(q, p) || q.Kind == kernel.End && more == 0:
		case e.layout.spaced:
			q, i, count = e.indentedFields(n, q, p, b, i, count)
		case kernel.Vector():
			if n.descends {
				e.allowDescent()
			}
			var left int
			q, i, count, left = kernel.PutFields(mem.Index(n.quick, 0), q, p, mem.Index(b, 0), i, min(e.limit, i+maxKernelRun), count, more, &e.descent.Descent)
			if left != more {
				e.trail.Top().Shown = 0
				mem.Index(e.trail.Levels, e.trail.Depth-1).Count += more - left
				p, more = mem.Add(p, uintptr(more-left)*n.size), left
			}
		default:
			q, i, count = quickFields(q, p, b, i, e.limit, count)
		}
		if e.descent.Depth > 0 {
			b, q, count = e.finishNested(n, p, b[:i], 0, q, count)
			if b == nil {
				return nil
			}
			i = len(b)
			continue
		}
		if q.Kind == kernel.End {
			break
		}
		f := mem.Index(n.fields, mem.Distance(mem.Index(n.quick, 0), q))
		if f.omit != omitNever && f.omit.applies(mem.Add(p, f.offset)) {
			continue
		}
		if i > e.limit {
			b = e.room(b[:i])
			if b == nil {
				return nil
			}
			i = len(b)
		}
		if f.op == opSlow {
			b, count = e.slowField(f, p, b[:i], count)
			if b == nil {
				return nil
			}
			i = len(b)
			continue
		}
		level, base, start := e.trail.Top(), e.out.base, i
		level.Count = count
		if !e.layout.spaced {
			level.Name, i = i, putKey(q, b, i)
		} else {
			b = e.space(b[:i])
			level.Name = len(b)
			b = e.colon(b[:putKey(q, b, len(b))-1])
			i = len(b)
		}
		node, item := f.node, mem.Add(p, f.offset)
		if f.follows && *mem.At[mem.Ptr](item) != nil && !e.deep() {
			node, item = node.elem, *mem.At[mem.Ptr](item)
		}
		if node.op == opFloat64 {
			if v := *mem.At[float64](item); wire.IsFinite(v) {
				i, count = len(comma(b, wire.PutFloat64(b, i, v))), count+1
				continue
			}
		}
		if node.op == opString && !f.omitIfEmpty {
			if end := e.putEscaped(b, i, *mem.At[string](item)); end > 0 {
				i, count = len(comma(b, end)), count+1
				continue
			}
		}
		if node.record {
			b = e.structs(node, item, b[:i], 0, 0)
		} else {
			b = node.run(e, node, item, b[:i])
		}
		switch {
		case b == nil:
			return nil
		case f.omitIfEmpty && e.out.base == base && isEmpty(b[i:]):
			e.trail.Top().Name, i = trail.NoName, start
		default:
			b = append(b, ',')
			i, count = len(b), count+1
		}
	}
	if n.fallback != nil {
		b = n.fallback.encode(e, p, b[:i], count)
		if b == nil {
			return nil
		}
		i = len(b)
	}
	if !e.layout.spaced && mem.Load8(b, i-1) == ',' {
		e.trail.Depth--
		mem.Store8(b, i-1, '}')
		return b[:i]
	}
	return e.leave(b[:i], '}')
}

// indentedFields has the kernel write from q on, unless it cannot write the white space.
func (e *encoder) indentedFields(n *node, q *kernel.Field, p mem.Ptr, b []byte, i, count int) (next *kernel.Field, end, members int) {
	if margin := e.layout.formatter.Margin(e.trail.Depth); margin != nil && kernel.Vector() {
		e.allowDescent()
		q, i, count, _ = kernel.PutIndentedFields(mem.Index(n.quick, 0), q, p, mem.Index(b, 0), i, min(e.limit, i+maxKernelRun), count, 0, &e.descent.Descent, margin)
	}
	return q, i, count
}

// isEmpty reports whether v2's omitempty takes text back.
func isEmpty(text []byte) bool {
	return len(text) == 2 && text[0]-'0' > 9 && text[0] != '-' || string(text) == "null"
}

// slowField writes the field f of the struct at p, after count others, and returns the new count.
func (e *encoder) slowField(f *field, p mem.Ptr, b []byte, count int) ([]byte, int) {
	if f.callsIsZero && !e.commit(b) {
		return nil, 0
	}
	p = f.Locate(p)
	if p == nil || f.skip != nil && f.skip(p) {
		return b, count
	}
	before, base := len(b), e.out.base
	if e.layout.spaced {
		b = e.space(b)
	}
	level := e.trail.Top()
	level.Name, level.Count = len(b), count
	b = e.colon(append(b, f.quotedName...))
	start := len(b)
	b = f.node.run(e, f.node, p, b)
	if b == nil {
		return nil, 0
	}
	if f.omitIfEmpty && e.out.base == base && isEmpty(b[start:]) {
		e.trail.Top().Name = trail.NoName
		return b[:before], count
	}
	return append(b, ','), count + 1
}
