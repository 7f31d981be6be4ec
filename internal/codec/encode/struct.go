package encode

import (
	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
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

// encodeStruct writes the usual kinds of field itself, since a call would cost as
// much again. i stands for len(b) between calls.
func encodeStruct(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.enter(trail.NoName) {
		return e.explain(n, p, b)
	}
	mem.Store8(b, len(b), '{')
	i, count := len(b)+1, 0
	for f := &n.fields[:1][0]; ; f = mem.Next(f) {
		for f.omitAt >= 0 && *mem.At[uintptr](mem.Add(p, uintptr(f.omitAt))) == 0 {
			f = mem.Next(f)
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
		start, item := i, mem.Add(p, f.offset)
		*mem.Block16(b, i) = f.key[0]
		if f.keyLen > 16 {
			*mem.Block16(b, i+16), *mem.Block16(b, i+32) = f.key[1], f.key[2]
		}
		i += f.keyLen
		switch f.op {
		case opSlow:
			if b, count = e.slowField(f, p, b[:start], count); b == nil {
				return nil
			}
			i = len(b)
			continue
		case opInt64:
			i = wire.PutInt(b, i, *mem.At[int64](item))
			goto written
		case opBool:
			i = putBool(b, i, *mem.At[bool](item))
			goto written
		case opFloat64:
			if v := *mem.At[float64](item); v-v == 0 {
				i = wire.PutFloat64(b, i, v)
				goto written
			}
		case opString:
			if s := *mem.At[string](item); len(s) < cap(b)-i-stepRoom {
				if end := wire.PutPlain(b, i, s, e.escape); end > 0 {
					i = end
					goto written
				} else if b, end = e.quoteRest(b[:i], s, -end); end > 0 {
					i = end
					goto written
				}
			}
		case opSlice:
			if s := mem.At[mem.Slice](item); s.Len == 0 && (s.Data != nil || !e.flags.Has(option.NilSliceAsNull)) {
				mem.Store16(b, i, '['|']'<<8)
				i += len("[]")
				goto written
			}
		case opPointer, opNullable, opAny:
			if *mem.At[mem.Ptr](item) == nil {
				mem.Store32(b, i, 'n'|'u'<<8|'l'<<16|'l'<<24)
				i += len("null")
				goto written
			}
		}

		{
			level, base := e.Top(), e.base
			level.Name, level.Count = start, count
			if item := mem.Add(p, f.offset); f.op == opPointer && !option.Classic && !f.node.foreign && !e.descend() {
				b = f.node.elem.run(e, f.node.elem, *mem.At[mem.Ptr](item), b[:i])
			} else {
				b = f.node.run(e, f.node, item, b[:i])
			}
			if b == nil {
				return nil
			}
			if f.omitIfEmpty && e.base == base && isEmpty(b[i:]) {
				e.Top().Name, i = trail.NoName, start
				continue
			}
			b = append(b, ',')
			i, count = len(b), count+1
			continue
		}
	written:
		mem.Store8(b, i, ',')
		i, count = i+1, count+1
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
