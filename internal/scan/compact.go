package scan

import (
	"bytes"
	"slices"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/wire"
)

// AppendCompact validates src as Valid does and appends it to dst without
// insignificant white space. Strings are copied as they are, but for what
// EscapeHTML and EscapeJS name. On failure dst keeps its length.
//
// It may overwrite all of dst's spare capacity, which must not overlap src.
func AppendCompact(dst, src []byte, mode Mode, maxDepth int, esc wire.Escape) ([]byte, bool) {
	src = src[skipSpace(src, 0):]
	start := len(dst)
	dst = slices.Grow(dst, len(src))
	out := dst[start : start+len(src)]
	m := machine{compacting: true}
	n, st := m.whole(src, mode, maxDepth, out)
	if st != Done || skipSpace(src, n) != len(src) {
		return dst, false
	}
	size := m.written + copy(out[m.written:], src[m.copied:n])
	return escapeFrom(dst[:start+size], start, esc), true
}

// CompactValid copies valid text to dst without insignificant white space and
// returns the new length. dst must be as long as src, and may be src itself.
func CompactValid(dst, src []byte) int {
	var q kernel.Quoting
	return q.Strip(dst, src)
}

// escapeFrom applies esc to text[from:], in place.
func escapeFrom(text []byte, from int, esc wire.Escape) []byte {
	growth := 0
	if esc&wire.EscapeHTML != 0 {
		for _, c := range []byte("<>&") {
			growth += 5 * bytes.Count(text[from:], []byte{c})
		}
	}
	if esc&wire.EscapeJS != 0 {
		growth += 3 * (bytes.Count(text[from:], []byte("\u2028")) + bytes.Count(text[from:], []byte("\u2029")))
	}
	i := len(text)
	text = slices.Grow(text, growth)[:i+growth]
	for to := len(text); to > i; {
		i--
		switch c := text[i]; {
		case esc&wire.EscapeHTML != 0 && (c|2 == '>' || c == '&'):
			to -= copy(text[to-6:], `\u00`) + 2
			text[to+4], text[to+5] = '0'+c>>4, "0123456789abcdef"[c&15]
		case esc&wire.EscapeJS != 0 && c|1 == 0xa9 && i-2 >= from && text[i-1] == 0x80 && text[i-2] == 0xe2:
			i -= 2
			to -= copy(text[to-6:], `\u202`) + 1
			text[to+5] = '8' + c&1
		default:
			to--
			text[to] = c
		}
	}
	return text
}
