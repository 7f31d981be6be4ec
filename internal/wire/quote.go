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
	if len(s)+2 > cap(dst)-len(dst) {
		dst = slices.Grow(dst, len(s)+2)
	}
	end := PutPlain(dst, len(dst), s, esc)
	if end > 0 {
		return dst[:end], true
	}
	done := -end
	return appendEscaped(dst[:len(dst)+1+done], mem.Bytes(s)[done:], esc, 1)
}

// PutEscaped stores s, escaped, at dst[i:] with a closing quote, and may overwrite all of dst's spare
// capacity. It returns the index after the quote, or 0 if room is short or there is no kernel.
func PutEscaped(dst []byte, i int, s string, esc Escape) (end int, validUTF8 bool) {
	room, src := dst[i:cap(dst)], mem.Bytes(s)
	if len(room) <= kernel.EscapeRoom(len(s)) || !kernel.Vector() {
		return 0, false
	}
	table := &spellings[esc&EscapeHTML]
	read, written := kernel.EscapeSteps(room, src, esc.Stops(), table)
	if tail := src[read:]; len(tail) < kernel.MaxTail {
		if size, ok := escapeTail(room[written:], tail, esc, table); ok {
			room[written+size] = '"'
			return i + written + size + 1, true
		}
	}
	// Mostly a rare character is near, at which the kernel would only stop again.
	out, read, valid := escapeRare(dst[:i+written], src, read, calmRun, esc, 1)
	out, restIsValid := appendEscaped(out, src[read:], esc, 1)
	return len(out), valid && restIsValid
}

// escapeTail is kernel.EscapeTail. That first copies its text, which costs more than spelling out a few bytes of ASCII.
func escapeTail(dst, src []byte, esc Escape, table *kernel.Spellings) (written int, ok bool) {
	if len(src) >= kernelRun || !IsASCII(src) {
		return kernel.EscapeTail(dst, src, esc.Stops(), table)
	}
	for _, c := range src {
		written = putSpelling(dst, written, table[c&0x7f])
	}
	return written, true
}

// PutPlain stores s in quotes at dst[i:] and returns the index after it. If s may
// need an escape, it returns minus the number of its bytes that are done, having still
// stored all of an s shorter than kernel.MinPlainRun. It checks no bounds:
// cap(dst)-i must be at least len(s)+2.
func PutPlain(dst []byte, i int, s string, esc Escape) (end int) {
	src, o, n := mem.Bytes(s), i+1, len(s)
	mem.Store8(dst, o-1, '"')
	mem.Store8(dst, o+n, '"')

	// Copy first and ask afterwards. Overlapping loads cover each class of
	// lengths without a loop.
	var marks uint64
	switch {
	case n >= kernel.MinPlainRun:
		return putLong(dst, o, s, esc)
	case n > 32:
		*mem.Block16(dst, o+16) = *mem.Block16(src, 16)
		marks = Suspect(mem.Load64(src, 16))
		fallthrough
	case n > 16:
		*mem.Block16(dst, o) = *mem.Block16(src, 0)
		*mem.Block16(dst, o+n-16) = *mem.Block16(src, n-16)
		marks |= Suspect(mem.Load64(src, 0)) | Suspect(mem.Load64(src, 8)) |
			Suspect(mem.Load64(src, n-16)) | Suspect(mem.Load64(src, n-8))
	case n >= 8:
		head, tail := mem.Load64(src, 0), mem.Load64(src, n-8)
		mem.Store64(dst, o, head)
		mem.Store64(dst, o+n-8, tail)
		marks = Suspect(head) | Suspect(tail)
	case n >= 4:
		head, tail := mem.Load32(src, 0), mem.Load32(src, n-4)
		mem.Store32(dst, o, head)
		mem.Store32(dst, o+n-4, tail)
		marks = Suspect(uint64(head) | uint64(tail)<<32)
	case n > 0:
		head, middle, tail := mem.Load8(src, 0), mem.Load8(src, n>>1), mem.Load8(src, n-1)
		mem.Store8(dst, o, head)
		mem.Store8(dst, o+n>>1, middle)
		mem.Store8(dst, o+n-1, tail)
		marks = Suspect(uint64(head)|uint64(middle)<<8|uint64(tail)<<16) & 0xffffff
	}
	if marks&highs != 0 {
		return 0
	}
	return o + n + 1
}

// putLong is apart so that PutPlain need not save its registers.
//
//go:noinline
func putLong(dst []byte, o int, s string, esc Escape) (end int) {
	if done := kernel.CopyPlain(dst[o:o+len(s)], mem.Bytes(s), esc.Stops()); done < len(s) {
		return -done
	}
	return o + len(s) + 1
}

// AppendEscape is AppendQuote without the quotes.
func AppendEscape(dst []byte, s string, esc Escape) (out []byte, validUTF8 bool) {
	return appendEscaped(slices.Grow(dst, len(s)), mem.Bytes(s), esc, 0)
}

// Stops returns what ends a run of text that can be copied as it is.
func (esc Escape) Stops() kernel.Stop {
	return kernel.Stop(esc&EscapeHTML/EscapeHTML)*kernel.StopHTML |
		kernel.Stop(esc&EscapeJS/EscapeJS)*kernel.StopJS | kernel.StopBadUTF8
}

// Suspect sets the high bit of some byte if w has a character that any Escape
// would escape or a byte outside ASCII. To save steps, it also does for ^, | and ~.
// The other bits mean nothing.
func Suspect(w uint64) uint64 {
	// The first term takes " and & to 0x20, next to the control characters, and the
	// second takes \, < and > to 0x7f.
	return (w | 0x04*ones ^ 0x06*ones - 0x21*ones) | (w | 0x62*ones ^ ones + ones) | w
}
