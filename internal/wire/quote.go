package wire

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

// longRun is the length from which a call into the kernel beats words in Go.
const longRun = 32

// AppendQuote appends s as a JSON string, byte for byte as the standard library
// does. It writes nothing past the result, and grows dst only if the result does
// not fit. s must not overlap the spare capacity of dst.
func AppendQuote(dst []byte, s string, esc Escape) (out []byte, validUTF8 bool) {
	src, o, n := mem.Bytes(s), len(dst)+1, len(s)
	if n >= cap(dst)-o {
		dst = slices.Grow(dst, n+2)
	}
	mem.Store8(dst, o-1, '"')
	mem.Store8(dst, o+n, '"')

	// Copy first and ask afterwards. Overlapping loads cover every length
	// without a loop over bytes.
	var w, marks uint64
	switch {
	case n > longRun:
		return appendEscaped(dst[:o], src, esc, 1)
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			w = mem.Load64(src, i)
			mem.Store64(dst, o+i, w)
			marks |= special(w)
			if esc&EscapeHTML != 0 {
				marks |= markup(w)
			}
		}
		w = mem.Load64(src, n-8)
		mem.Store64(dst, o+n-8, w)
	case n >= 4:
		head, tail := mem.Load32(src, 0), mem.Load32(src, n-4)
		mem.Store32(dst, o, head)
		mem.Store32(dst, o+n-4, tail)
		w = uint64(head) | uint64(tail)<<32
	case n > 0:
		head, middle, tail := mem.Load8(src, 0), mem.Load8(src, n>>1), mem.Load8(src, n-1)
		mem.Store8(dst, o, head)
		mem.Store8(dst, o+n>>1, middle)
		mem.Store8(dst, o+n-1, tail)
		w = uint64(head) | uint64(middle)<<8 | uint64(tail)<<16 | zeros&^0xffffff
	default:
		return dst[:o+1], true
	}
	marks |= special(w)
	if esc&EscapeHTML != 0 {
		marks |= markup(w)
	}
	if marks&highs != 0 {
		return appendEscaped(dst[:o], src, esc, 1)
	}
	return dst[:o+n+1], true
}

// AppendEscape is AppendQuote without the quotes.
func AppendEscape(dst []byte, s string, esc Escape) (out []byte, validUTF8 bool) {
	return appendEscaped(slices.Grow(dst, len(s)), mem.Bytes(s), esc, 0)
}

// escapes holds the escape of each ASCII character that may need one, with its
// length in the top byte.
var escapes = func() (table [utf8.RuneSelf]uint64) {
	const hex = "0123456789abcdef"
	for c := range table {
		if c < ' ' || c == '<' || c == '>' || c == '&' {
			table[c] = '\\' | 'u'<<8 | 0x3030<<16 | uint64(hex[c>>4])<<32 | uint64(hex[c&15])<<40 | 6<<56
		}
	}
	for letter, c := range unescapes {
		if c != 0 && c != '/' {
			table[c] = '\\' | uint64(letter)<<8 | 2<<56
		}
	}
	return table
}()

// appendEscaped appends src, escaped, and then closing quotes: none or one. dst
// must have room for both as they are. Keeping that true for the rest of src at
// every step lets whole words be copied unchecked.
func appendEscaped(dst, src []byte, esc Escape, closing int) ([]byte, bool) {
	valid := true
	stop := kernel.StopBadUTF8
	if esc&EscapeHTML != 0 {
		stop |= kernel.StopHTML
	}
	if esc&EscapeJS != 0 {
		stop |= kernel.StopJS
	}
	i, o := 0, len(dst)
	if len(src) > longRun {
		i = kernel.CopyPlain(dst[o:o+len(src)], src, stop)
		o += i
	}
	for run := i; i < len(src); {
		if i+8 <= len(src) {
			w := mem.Load64(src, i)
			mem.Store64(dst, o, w)
			marks := special(w)
			if esc&EscapeHTML != 0 {
				marks |= markup(w)
			}
			if marks &= highs; marks == 0 {
				i, o = i+8, o+8
				if i-run >= longRun && len(src)-i >= longRun {
					n := kernel.CopyPlain(dst[o:cap(dst)], src[i:], stop)
					i, o = i+n, o+n
				}
				continue
			}
			n := bits.TrailingZeros64(marks) >> 3
			i, o = i+n, o+n
		}

		var text uint64
		size := 1
		if c := mem.Load8(src, i); c < utf8.RuneSelf {
			if text = escapes[c]; text == 0 || c > '"' && c != '\\' && esc&EscapeHTML == 0 {
				mem.Store8(dst, o, c)
				i, o = i+1, o+1
				continue
			}
		} else {
			if n := kernel.CopyPlain(dst[o:cap(dst)], src[i:], stop); n > 0 {
				i, o = i+n, o+n
				continue
			}
			text, size = escapeRune(src[i:], esc)
			valid = valid && size > 1
		}
		i += size
		run = i
		n := int(text >> 56)
		if need := n + len(src) - i + closing; need > cap(dst)-o {
			dst = slices.Grow(dst[:o], need)
		}
		if len(src)-i >= 6 {
			mem.Store64(dst, o, text)
		} else {
			for k := range n {
				mem.Store8(dst, o+k, byte(text>>(8*k)))
			}
		}
		o += n
	}
	if closing != 0 {
		mem.Store8(dst, o, '"')
	}
	return dst[:o+closing], valid
}

// escapeRune returns what stands for the U+2028, U+2029 or bad byte at src[0],
// in the form of escapes, and how many bytes it replaces.
func escapeRune(src []byte, esc Escape) (text uint64, size int) {
	const prefix = '\\' | 'u'<<8 | 6<<56
	if r, size := utf8.DecodeRune(src); size > 1 {
		return prefix | '2'<<16 | '0'<<24 | '2'<<32 | uint64('0'+r&15)<<40, size
	}
	if esc&EscapeReplacement != 0 {
		return prefix | 'f'<<16 | 'f'<<24 | 'f'<<32 | 'd'<<40, 1
	}
	return 0xbdbfef | 3<<56, 1
}
