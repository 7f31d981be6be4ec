package encode

import (
	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// maxShortKey is the longest `"name":` that is written as whole blocks.
const maxShortKey = 48

// field is the plan for one member. What the hot loop reads comes first.
type field struct {
	offset uintptr
	node   *node
	keyLen int
	op     op
	omit   omit
	slow   bool // needs encoder.slowField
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
	if !e.enter(trail.NoName) {
		return e.explain(n, p, b)
	}
	b = append(b, '{')
	count := 0
	for k := range n.fields {
		f := &n.fields[k]
		item := mem.Add(p, f.offset)
		if f.omit != omitNever && f.omit.applies(item) {
			continue
		}
		if len(b) > e.limit {
			if b = e.room(b); b == nil {
				return nil
			}
		}
		if f.slow {
			if b, count = e.slowField(f, p, b, count); b == nil {
				return nil
			}
			continue
		}
		start := len(b)
		*mem.Block16(b, start) = f.key[0]
		if f.keyLen > 16 {
			*mem.Block16(b, start+16), *mem.Block16(b, start+32) = f.key[1], f.key[2]
		}
		i := start + f.keyLen
		count++
		switch f.op {
		case opInt64:
			b = comma(b, wire.PutInt(b, i, *mem.At[int64](item)))
			continue
		case opBool:
			b = comma(b, putBool(b, i, *mem.At[bool](item)))
			continue
		case opString:
			if s := *mem.At[string](item); len(s) < cap(b)-i-stepRoom {
				if out, valid := wire.AppendQuote(b[:i], s, e.escape); valid {
					b = append(out, ',')
					continue
				}
			}
		}
		level := e.Top()
		level.Name, level.Count = start, count-1
		if b = f.node.run(e, f.node, item, b[:i]); b == nil {
			return nil
		}
		b = append(b, ',')
	}
	if n.fallback != nil {
		if b = n.fallback.encode(e, p, b, count); b == nil {
			return nil
		}
	}
	return e.leave(b, '}')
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
	if f.omitIfEmpty && e.base == base {
		switch string(b[start:]) {
		case "null", `""`, "{}", "[]":
			e.Top().Name = trail.NoName
			return b[:before], count
		}
	}
	return append(b, ','), count + 1
}
