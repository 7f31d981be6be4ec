package wire

import (
	"slices"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

// AppendQuote appends s as a JSON string, byte for byte as the standard library
// does. It writes nothing past the result, and grows dst only if the result does
// not fit. s must not overlap the spare capacity of dst.
func AppendQuote(dst []byte, s string, esc Escape) (out []byte, validUTF8 bool) {
	src, o, n := mem.Bytes(s), len(dst)+1, len(s)
	if n >= cap(dst)-o {
		return growAndQuote(dst, s, esc)
	}
	mem.Store8(dst, o-1, '"')
	mem.Store8(dst, o+n, '"')

	// Copy first and ask afterwards. Overlapping loads cover each class of
	// lengths without a loop.
	var marks uint64
	switch {
	case n > 32:
		i := kernel.CopyPlain(dst[o:o+n], src, esc.stops())
		if i == n {
			return dst[:o+n+1], true
		}
		return appendEscaped(dst[:o+i], src[i:], esc, 1)
	case n > 16:
		*mem.Block16(dst, o) = *mem.Block16(src, 0)
		*mem.Block16(dst, o+n-16) = *mem.Block16(src, n-16)
		marks = suspect(mem.Load64(src, 0)) | suspect(mem.Load64(src, 8)) |
			suspect(mem.Load64(src, n-16)) | suspect(mem.Load64(src, n-8))
	case n >= 8:
		head, tail := mem.Load64(src, 0), mem.Load64(src, n-8)
		mem.Store64(dst, o, head)
		mem.Store64(dst, o+n-8, tail)
		marks = suspect(head) | suspect(tail)
	case n >= 4:
		head, tail := mem.Load32(src, 0), mem.Load32(src, n-4)
		mem.Store32(dst, o, head)
		mem.Store32(dst, o+n-4, tail)
		marks = suspect(uint64(head) | uint64(tail)<<32)
	case n > 0:
		head, middle, tail := mem.Load8(src, 0), mem.Load8(src, n>>1), mem.Load8(src, n-1)
		mem.Store8(dst, o, head)
		mem.Store8(dst, o+n>>1, middle)
		mem.Store8(dst, o+n-1, tail)
		marks = suspect(uint64(head)|uint64(middle)<<8|uint64(tail)<<16) & 0xffffff
	}
	if marks&highs != 0 {
		return appendEscaped(dst[:o], src, esc, 1)
	}
	return dst[:o+n+1], true
}

// growAndQuote is apart so that AppendQuote need not save its registers.
func growAndQuote(dst []byte, s string, esc Escape) ([]byte, bool) {
	return appendEscaped(append(slices.Grow(dst, len(s)+2), '"'), mem.Bytes(s), esc, 1)
}

// AppendEscape is AppendQuote without the quotes.
func AppendEscape(dst []byte, s string, esc Escape) (out []byte, validUTF8 bool) {
	return appendEscaped(slices.Grow(dst, len(s)), mem.Bytes(s), esc, 0)
}

// stops returns what ends a run of text that can be copied as it is.
func (esc Escape) stops() kernel.Stop {
	return kernel.Stop(esc&EscapeHTML/EscapeHTML)*kernel.StopHTML |
		kernel.Stop(esc&EscapeJS/EscapeJS)*kernel.StopJS | kernel.StopBadUTF8
}

// suspect sets the high bit of some byte if w has a character that any Escape
// would escape or a byte outside ASCII. To save steps, it also does for ^, | and ~.
// The other bits mean nothing.
func suspect(w uint64) uint64 {
	// The first term takes " and & to 0x20, next to the control characters, and the
	// second takes \, < and > to 0x7f.
	return (w | 0x04*ones ^ 0x06*ones - 0x21*ones) | (w | 0x62*ones ^ ones + ones) | w
}
