package encode

import (
	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// maxShortKey is the longest `"name":` that is written as whole blocks.
const maxShortKey = 48

// field is the plan for one member. What the hot loop reads comes first.
type field struct {
	omitAt int // the offset of a word that is zero if the field is left out, or -1
	offset uintptr
	node   *node
	keyLen int
	op     op
	quick  quick
	omit   omit // a test that omitAt cannot express
	key    [maxShortKey / 16][16]byte

	fields.Field
	quotedName    []byte
	skip          func(mem.Ptr) bool // omission that omit cannot express
	zeroByPointer bool
	omitIfEmpty   bool // v2's omitempty, which looks at the output
}

// omit is a quick test for leaving a field out.
type omit uint8

const (
	omitNever  omit = iota
	omitWord        // the first word is zero
	omitLength      // the second word is zero
	omit8
	omit32
	omit64
	omitFloat64
)

//go:noinline
func (o omit) applies(p mem.Ptr) bool {
	switch o {
	case omitWord:
		return *mem.At[uintptr](p) == 0
	case omitLength:
		return mem.At[[2]int](p)[1] == 0
	case omit8:
		return *mem.At[uint8](p) == 0
	case omit32:
		return *mem.At[uint32](p) == 0
	case omit64:
		return *mem.At[uint64](p) == 0
	case omitFloat64:
		return *mem.At[float64](p) == 0
	}
	return false
}

func encodeStruct(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if e.Depth+1 < len(e.Levels) {
		e.Depth++
		e.Top().Name = trail.NoName
	} else if !e.enter(trail.NoName) {
		return e.explain(n, p, b)
	}
	mem.Store8(b, len(b), '{')
	i, count := len(b)+1, 0 // i stands for len(b) between calls
	for f := &n.fields[:1][0]; ; f = mem.Next(f) {
		if f.quick != quickNone || f.omitAt >= 0 {
			f, i, count = quickFields(f, p, b, i, e.limit, count)
		}
		if f.op == opEnd {
			break
		}
		if f.omit != omitNever && f.omit.applies(mem.Add(p, f.offset)) {
			continue
		}
		if i > e.limit {
			if b = e.room(b[:i]); b == nil {
				return nil
			}
			i = len(b)
		}
		if f.op == opSlow {
			if b, count = e.slowField(f, p, b[:i], count); b == nil {
				return nil
			}
			i = len(b)
			continue
		}
		level, base, start := e.Top(), e.base, i
		level.Name, level.Count = start, count
		i = f.putKey(b, i)
		switch item := mem.Add(p, f.offset); {
		case f.op == opPointer && !option.Classic && *mem.At[mem.Ptr](item) != nil && !f.node.foreign && !e.deep():
			b = f.node.elem.run(e, f.node.elem, *mem.At[mem.Ptr](item), b[:i])
		default:
			b = f.node.run(e, f.node, item, b[:i])
		}
		switch {
		case b == nil:
			return nil
		case f.omitIfEmpty && e.base == base && isEmpty(b[i:]):
			e.Top().Name, i = trail.NoName, start
		default:
			b = append(b, ',')
			i, count = len(b), count+1
		}
	}
	if n.fallback != nil {
		if b = n.fallback.encode(e, p, b[:i], count); b == nil {
			return nil
		}
		i = len(b)
	}
	if !e.spaced && mem.Load8(b, i-1) == ',' {
		e.Depth--
		mem.Store8(b, i-1, '}')
		return b[:i]
	}
	return e.leave(b[:i], '}')
}

// isEmpty reports whether v2's omitempty takes text back.
func isEmpty(text []byte) bool {
	return len(text) == 2 && text[0]-'0' > 9 && text[0] != '-' || string(text) == "null"
}

// slowField writes the field f of the struct at p, after count others, and returns the new count.
func (e *encoder) slowField(f *field, p mem.Ptr, b []byte, count int) ([]byte, int) {
	if p = f.Locate(p); p == nil || f.skip != nil && f.skip(p) {
		return b, count
	}
	before, base := len(b), e.base
	if e.spaced {
		b = e.space(b, e.Depth)
	}
	level := e.Top()
	level.Name, level.Count = len(b), count
	b = e.colon(append(b, f.quotedName...))
	start := len(b)
	if b = f.node.run(e, f.node, p, b); b == nil {
		return nil, 0
	}
	if f.omitIfEmpty && e.base == base && isEmpty(b[start:]) {
		e.Top().Name = trail.NoName
		return b[:before], count
	}
	return append(b, ','), count + 1
}
