package scan

import (
	"math/bits"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

const (
	// MaxSmall is the size of value up to which starting the kernel costs more than it saves.
	MaxSmall = 64
	// SmallRoom is how many bytes Small may read from the start of a token.
	SmallRoom = MaxSmall + 8
)

// Small returns the end of the value at src[i] if it is short, valid in every mode, and free
// of white space, escapes and bytes outside ASCII. Otherwise it returns 0. The value may be
// up to MaxSmall levels deep.
//
// Its tokens must start before safe, which is above i and leaves SmallRoom bytes of src's
// capacity. If safe leaves less of src's length, a zero must follow src.
func Small(src []byte, i, safe int) (end int) {
	if wire.IsOpener(mem.Load8(src, i)) {
		return smallContainer(src, i, min(i+MaxSmall, safe))
	}
	return SmallScalar(src, i)
}

func smallContainer(src []byte, i, limit int) (end int) {
	closer := mem.Load8(src, i) + 2 // each closing bracket is two after its opening one
	if mem.Load8(src, i+1) == closer {
		return i + 2
	}
	var names uint64
	for i++; i < limit; i = end + 1 {
		if closer == '}' {
			if end = SmallScalar(src, i); end == 0 || end+1 >= limit || mem.Load8(src, i) != '"' || mem.Load8(src, end) != ':' {
				return 0
			}
			bit := uint64(1) << (kernel.HashName(src, i+1, end-i-2) >> 58)
			if names&bit != 0 {
				return 0
			}
			names, i = names|bit, end+1
		}
		if wire.IsOpener(mem.Load8(src, i)) {
			end = smallContainer(src, i, limit)
		} else {
			end = SmallScalar(src, i)
		}
		switch {
		case end == 0 || end >= len(src):
			return 0
		case src[end] == closer:
			return end + 1
		case src[end] != ',':
			return 0
		}
	}
	return 0
}

// SmallScalar is Small for a value that is no array or object.
func SmallScalar(src []byte, i int) (end int) {
	switch c := mem.Load8(src, i); {
	case c == '"':
		for end = i + 1; end <= i+MaxSmall; end += 8 {
			if marks := wire.Special(mem.Load64(src, end)); marks != 0 {
				if end += bits.TrailingZeros64(marks) >> 3; mem.Load8(src, end) == '"' {
					return end + 1
				}
				break
			}
		}
	case c-'0' <= 9 || c == '-':
		// A short whole number needs no call.
		if stop := wire.NonDigits(mem.Load64(src, i+1)); stop != 0 && c-'1' <= 8 {
			if end = i + 1 + bits.TrailingZeros64(stop)>>3; end < len(src) && wire.EndsNumber[src[end]] {
				return end
			}
		}
		if n, ok := wire.NumberLen(src[i:]); ok && i+n < len(src) { // at the end it could go on
			return i + n
		}
	default:
		if _, n := wire.ParseBool(mem.Load64(src, i)); n != 0 {
			return i + n
		} else if mem.Load32(src, i) == wire.Null {
			return i + len("null")
		}
	}
	return 0
}

// IsPlainScalar reports whether src is just null, a number, or a string that no setting would escape.
// It is meant for short texts, and may miss a few such strings.
func IsPlainScalar(src []byte) bool {
	last := len(src) - 1
	if last < 1 || src[0] != '"' {
		if string(src) == "null" {
			return true
		}
		n, ok := wire.NumberLen(src)
		return ok && n == len(src)
	}
	var marks uint64
	if last > 8 {
		for i := 1; i < last-8; i += 8 {
			marks |= wire.Suspect(mem.Load64(src, i))
		}
		marks |= wire.Suspect(mem.Load64(src, last-8))
	} else {
		w := uint64(0x6161616161616161) // letters, to fill what the string does not
		for _, c := range src[1:last] {
			w = w<<8 | uint64(c)
		}
		marks = wire.Suspect(w)
	}
	return marks&highs == 0 && src[last] == '"'
}

// AppendSmall is AppendCompact for a value that is Small and needs no escape, which is what most
// MarshalJSON methods return. It needs MaxSmall+SmallRoom bytes of dst's spare capacity.
func AppendSmall(dst, src []byte) (_ []byte, ok bool) {
	if len(src) == 0 || len(src) >= MaxSmall-1 {
		return dst, false
	}
	if IsPlainScalar(src) {
		return append(dst, src...), true
	}
	out := dst[len(dst):][:len(src)+2]
	var suspects uint64
	if last := len(src) - 8; last >= 0 {
		for i := 0; i < last; i += 8 {
			w := mem.Load64(src, i)
			mem.Store64(out, i, w)
			suspects |= escapeFlags(w)
		}
		w := mem.Load64(src, last)
		mem.Store64(out, last, w)
		suspects |= escapeFlags(w)
	} else {
		for i, c := range src {
			out[i] = c
			suspects |= escapeFlags(uint64(c)) & 0xff
		}
	}
	if suspects&highs != 0 {
		return dst, false
	}
	out[len(src)], out[len(src)+1] = ' ', 0 // the space ends a number
	if Small(out[:len(src)+1], 0, len(src)) != len(src) {
		return dst, false
	}
	return dst[:len(dst)+len(src)], true
}
