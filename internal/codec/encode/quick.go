package encode

import (
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// quick names the fields whose usual values quickFields writes.
type quick uint8

const (
	quickNone quick = iota
	quickString
	quickInt64
	quickInt32
	quickBool
	quickSlice // if it is empty
	quickNull  // if its first word is nil
)

// maxQuickString leaves room in a step for the quotes and the comma.
const maxQuickString = 48

func (f *field) planQuick() {
	t := f.node.typ
	switch {
	case f.op == opBool:
		f.quick = quickBool
	case f.op == opSlow || f.omit != omitNever || f.omitIfEmpty:
	case f.op == opString:
		f.quick = quickString
	case f.op == opInteger && t.Size() == 8:
		f.quick = quickInt64
	case f.op == opInteger && t.Size() == 4:
		f.quick = quickInt32
	case f.op == opSlice:
		f.quick = quickSlice
	case f.op == opPointer || f.op == opNullable || f.op == opAny:
		f.quick = quickNull
	}
}

// quickFields writes the fields of the struct at p from f on, at b[i:], and adds them to
// count. It stops at one that needs a call, or once i is past limit. It makes no calls
// itself, so that its state stays in registers.
func quickFields(f *field, p mem.Ptr, b []byte, i, limit, count int) (_ *field, _, _ int) {
	const zeros, highs = 0x3030303030303030, 0x8080808080808080
	for ; ; f = mem.Next(f) {
		if f.omitAt >= 0 && *mem.At[uintptr](mem.Add(p, uintptr(f.omitAt))) == 0 {
			continue
		}
		if f.quick == quickNone || i > limit {
			return f, i, count
		}
		item, j := mem.Add(p, f.offset), f.putKey(b, i)
		switch f.quick {
		case quickString:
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
		case quickInt64, quickInt32:
			// As a uint64, a negative number is too large for what follows.
			var v uint64
			if f.quick == quickInt64 {
				v = *mem.At[uint64](item)
			} else {
				v = uint64(*mem.At[int32](item))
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
		case quickBool:
			if f.omit != omitNever && !*mem.At[bool](item) {
				continue
			}
			j = wire.PutBool(b, j, *mem.At[bool](item))
		case quickSlice:
			if s := mem.At[mem.Slice](item); s.Len != 0 || s.Data == nil {
				return f, i, count
			}
			mem.Store16(b, j, '['|']'<<8)
			j += len("[]")
		default:
			if *mem.At[mem.Ptr](item) != nil {
				return f, i, count
			}
			mem.Store32(b, j, wire.Null)
			j += len("null")
		}
		mem.Store8(b, j, ',')
		i, count = j+1, count+1
	}
}

// putKey stores f's key at b[i:], which has maxShortKey bytes to spare, and returns its end.
func (f *field) putKey(b []byte, i int) int {
	to := mem.At[[maxShortKey / 16][16]byte](mem.Add(mem.Data(b), uintptr(i)))
	if to[0] = f.key[0]; f.keyLen > 16 {
		to[1] = f.key[1]
		to[2] = f.key[2]
	}
	return i + f.keyLen
}
