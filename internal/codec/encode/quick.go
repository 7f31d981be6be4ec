package encode

import (
	"math/bits"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// maxQuickString leaves room in a step for the quotes and the comma.
const maxQuickString = 48

// planQuick describes f for the loops that write runs of plain fields.
func (c *compiler) planQuick(f *field, key []byte, q *kernel.Field) {
	q.Offset, q.OmitAt, q.Stop, q.KeyLen = uint32(f.offset), -1, c.escape.Stops(), uint8(copy(q.Key[:], key))
	const wordSize = bits.UintSize / 8
	switch {
	case f.omit == omitWord || f.omit == omit64 && wordSize == 8:
		q.OmitAt, f.omit = int(f.offset), omitNever
	case f.omit == omitFloat64 && wordSize == 8: // the word is not zero for -0, so the test stays too
		q.OmitAt = int(f.offset)
	case f.omit == omitLength:
		q.OmitAt, f.omit = int(f.offset)+wordSize, omitNever
	}
	null := "null"
	switch n := f.node; {
	case f.omitIfEmpty && f.op == opPointer && q.OmitAt >= 0 && n.elem != nil && n.elem.op == opString:
		// With the structs that planDescents lets it take back, v2 gains 45 to 80% on records of pointers.
		q.Kind, q.Target, q.OmitZero = kernel.Pointer, kernel.String, true
	case f.op == opSlow || f.omitIfEmpty:
	case f.omit != omitNever:
		q.OmitZero = true
		if n.size <= 4 {
			q.Kind = n.scalarKind()
		}
	case f.op == opSlice:
		q.Kind = kernel.Slice
		if !c.flags.Has(option.NilSliceAsNull) {
			null = "[]"
		}
	case f.op == opPointer || f.op == opNullable || f.op == opAny || n.isRaw:
		q.Kind = kernel.Pointer
		if f.op == opPointer && n.elem != nil { // a recursive type may not have it yet
			q.Target = n.elem.scalarKind()
		}
	case n.table != nil:
		q.Kind = kernel.Pointer
		if !c.flags.Has(option.NilMapAsNull) {
			null = "{}"
		}
	default:
		q.Kind = n.scalarKind()
	}
	// Where what is empty is left out, these kinds have nothing to write.
	if q.OmitAt > int(f.offset) && q.Kind == kernel.Slice || q.OmitAt >= 0 && q.Kind == kernel.Pointer && q.Target == kernel.Other {
		q.Kind = kernel.Other
	}
	q.NilLen = uint8(copy(q.Nil[:], null))
}

func (n *node) scalarKind() kernel.Kind {
	switch signed := gotype.IsInt(n.typ.Kind()); {
	case n.op == opString:
		return kernel.String
	case n.op == opBool:
		return kernel.Bool
	case n.op != opInteger || n.size < 4:
		return kernel.Other
	case n.size == 8 && signed:
		return kernel.Int64
	case n.size == 8:
		return kernel.Uint64
	case signed:
		return kernel.Int32
	}
	return kernel.Uint32
}

// quickFields is the portable twin of kernel.PutFields, for one struct and fewer values.
// It makes no calls, so that its state stays in registers.
func quickFields(f *kernel.Field, p mem.Ptr, b []byte, i, limit, count int) (_ *kernel.Field, _, _ int) {
	const zeros, highs = 0x3030303030303030, 0x8080808080808080
	for ; ; f = mem.Next(f) {
		if omitted(f, p) {
			continue
		}
		if f.Kind == kernel.Other || f.Kind == kernel.End || f.Kind == kernel.Struct || i > limit {
			return f, i, count
		}
		item, j := mem.Add(p, uintptr(f.Offset)), putKey(f, b, i)
		switch f.Kind {
		case kernel.String:
			s := mem.Bytes(*mem.At[string](item))
			var marks uint64
			switch n := len(s); {
			case n > maxQuickString:
				return f, i, count
			case n >= 8:
				for k := 0; k < n-8; k += 8 {
					w := mem.Load64(s, k)
					mem.Store64(b, j+1+k, w)
					marks |= wire.Suspect(w)
				}
				w := mem.Load64(s, n-8)
				mem.Store64(b, j+n-7, w)
				marks |= wire.Suspect(w)
			case n >= 4:
				head, tail := mem.Load32(s, 0), mem.Load32(s, n-4)
				mem.Store32(b, j+1, head)
				mem.Store32(b, j+n-3, tail)
				marks = wire.Suspect(uint64(head) | uint64(tail)<<32)
			case n > 0:
				w := uint32(mem.Load8(s, 0)) | uint32(mem.Load8(s, n>>1))<<8 | uint32(mem.Load8(s, n-1))<<16
				mem.Store32(b, j+1, w) // for one or two bytes, the quote covers what repeats
				marks = wire.Suspect(uint64(w)) & 0xffffff
			}
			if marks&highs != 0 {
				return f, i, count
			}
			mem.Store8(b, j, '"')
			mem.Store8(b, j+len(s)+1, '"')
			j += len(s) + 2
		case kernel.Int64, kernel.Uint64, kernel.Int32, kernel.Uint32:
			// As a uint64, a negative number is too large for what follows.
			var v uint64
			if f.Kind == kernel.Int64 || f.Kind == kernel.Uint64 {
				v = *mem.At[uint64](item)
			} else {
				v = uint64(*mem.At[int32](item))
			}
			if v == 0 && f.OmitZero {
				continue
			}
			head := v
			if v >= 1e8 {
				head = v / 1e8
			}
			if head < 1000 {
				j = wire.PutSmall(b, j, head)
			} else if head < 1e8 {
				text, n := wire.TrimZeros(wire.SpreadDigits(head))
				mem.Store64(b, j, text)
				j += n
			} else {
				return f, i, count
			}
			if v >= 1e8 {
				mem.Store64(b, j, wire.SpreadDigits(v-head*1e8)|zeros)
				j += 8
			}
		case kernel.Bool:
			if f.OmitZero && *mem.At[byte](item) == 0 { // see wire.PutBool
				continue
			}
			j = wire.PutBool(b, j, item)
		case kernel.Slice:
			if s := mem.At[mem.Slice](item); s.Len != 0 || s.Data == nil {
				return f, i, count
			}
			mem.Store16(b, j, '['|']'<<8)
			j += len("[]")
		default:
			if *mem.At[mem.Ptr](item) != nil {
				return f, i, count
			}
			mem.Store32(b, j, mem.Load32(f.Nil[:], 0))
			j += int(f.NilLen)
		}
		mem.Store8(b, j, ',')
		i, count = j+1, count+1
	}
}

// mayBeQuick reports whether it is worth starting the kernel at the field f of the struct at p.
func mayBeQuick(f *kernel.Field, p mem.Ptr) bool {
	switch f.Kind {
	case kernel.Slice:
		length := mem.At[mem.Slice](mem.Add(p, uintptr(f.Offset))).Len
		return length == 0 || f.Inner != nil && length <= kernel.MaxElements
	case kernel.Pointer:
		return f.Target != kernel.Other || *mem.At[mem.Ptr](mem.Add(p, uintptr(f.Offset))) == nil
	}
	return f.Kind != kernel.Other
}

func omitted(f *kernel.Field, p mem.Ptr) bool {
	return f.OmitAt >= 0 && *mem.At[uintptr](mem.Add(p, uintptr(f.OmitAt))) == 0
}

// putKey stores f's key at b[i:], which has room for an item, and returns its end.
func putKey(f *kernel.Field, b []byte, i int) int {
	*mem.Block16(b, i) = [16]byte(f.Key[:])
	*mem.Block16(b, i+16) = [16]byte(f.Key[16:])
	return i + int(f.KeyLen)
}
