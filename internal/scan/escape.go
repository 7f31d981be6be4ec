package scan

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// In valid text, the characters of EscapeHTML and EscapeJS occur only in
// strings, so they can be escaped with no regard for the grammar.

// escapeFound escapes the found bytes of the kernel's last block, whose kept
// bytes end text.
func escapeFound(text []byte, found, kept uint64) []byte {
	size := bits.OnesCount64(kept)
	var block [64]byte
	copy(block[:], text[len(text)-size:])
	text = text[:len(text)-size]
	from := 0
	for ; found != 0; found &= found - 1 {
		i := bits.OnesCount64(kept & (found - 1) &^ found)
		text = appendEscape(append(text, block[from:i]...), block[i])
		from = i + 1
	}
	return append(text, block[from:size]...)
}

// appendEscape appends the escape for <, > or &, or for the U+2028 or U+2029
// that c completes.
func appendEscape(text []byte, c byte) []byte {
	if c >= 0x80 {
		return append(text[:len(text)-2], '\\', 'u', '2', '0', '2', '8'+c&1)
	}
	return append(text, '\\', 'u', '0', '0', '0'+c>>4, "0123456789abcdef"[c&15])
}

// escapeFlags sets the high bit of some byte if w has <, >, & or a byte outside ASCII.
func escapeFlags(w uint64) uint64 {
	return ((w | 0x02*ones) ^ '>'*ones - ones) | (w ^ '&'*ones - ones) | w
}

// AppendEscaped appends src with the characters of EscapeHTML and EscapeJS in esc escaped. src
// need not be valid. It may lie in dst's spare capacity, if it ends where the result will.
func AppendEscaped(dst, src []byte, esc wire.Escape) []byte {
	done := 0
	for at := nextEscape(src, 0, esc); at < len(src); at = nextEscape(src, done, esc) {
		if at > done {
			dst = append(dst, src[done:at]...)
		}
		dst, done = appendEscape(dst, src[at]), at+1
	}
	return append(dst, src[done:]...)
}

// nextEscape returns the index from i on of the next byte for appendEscape, or len(src).
func nextEscape(src []byte, i int, esc wire.Escape) int {
	for ; i < len(src); i++ {
		for i+8 <= len(src) {
			w := mem.Load64(src, i)
			if flags := lowestZero(w|0x02*ones^'>'*ones) | lowestZero(w^'&'*ones) | lowestZero(w^0xe2*ones); flags != 0 {
				i += bits.TrailingZeros64(flags) >> 3
				break
			}
			i += 8
		}
		switch {
		case i == len(src):
			return i
		case src[i]|2 == '>' || src[i] == '&':
			if esc&wire.EscapeHTML != 0 {
				return i
			}
		case src[i] == 0xe2 && esc&wire.EscapeJS != 0 && i+2 < len(src) && src[i+1] == 0x80 && src[i+2]|1 == 0xa9:
			return i + 2
		}
	}
	return i
}

// lowestZero sets the high bit of the first byte of w that is zero. Later bytes may be marked wrongly.
func lowestZero(w uint64) uint64 { return (w - ones) &^ w & highs }

// escapeFrom applies esc to text[from:], in place.
func escapeFrom(text []byte, from int, esc wire.Escape) []byte {
	if esc&(wire.EscapeHTML|wire.EscapeJS) == 0 {
		return text
	}
	src, growth := text[from:], 0
	for at := nextEscape(src, 0, esc); at < len(src); at = nextEscape(src, at+1, esc) {
		growth += len(`\u003c`) - 1
		if src[at] >= utf8.RuneSelf {
			growth -= len("\xe2\x80")
		}
	}
	if growth == 0 {
		return text
	}
	// Move the text to the end of its new room, and escape it from there.
	text = slices.Grow(text, growth)[:len(text)+growth]
	copy(text[from+growth:], src)
	return AppendEscaped(text[:from], text[from+growth:], esc)
}
