package scan

import (
	"math/bits"
	"slices"
	"strings"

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
		text = appendEscaped(append(text, block[from:i]...), block[i])
		from = i + 1
	}
	return append(text, block[from:size]...)
}

// appendEscaped appends the escape for <, > or &, or for the U+2028 or U+2029
// that c completes.
//
//go:noinline
func appendEscaped(text []byte, c byte) []byte {
	if c >= 0x80 {
		return append(text[:len(text)-2], '\\', 'u', '2', '0', '2', '8'+c&1)
	}
	return append(text, '\\', 'u', '0', '0', '0'+c>>4, "0123456789abcdef"[c&15])
}

// escapeFlags sets the high bit of some byte if w has <, >, & or a byte outside ASCII.
func escapeFlags(w uint64) uint64 {
	return ((w | 0x02*ones) ^ '>'*ones - ones) | (w ^ '&'*ones - ones) | w
}

// mayNeedEscapes is a quick look at short text.
func mayNeedEscapes(text []byte) bool {
	var all uint64
	if len(text) < 8 {
		for _, c := range text {
			all |= escapeFlags(uint64(c))
		}
		return all&highs != 0
	}
	for i := 0; i < len(text)-8; i += 8 {
		all |= escapeFlags(mem.Load64(text, i))
	}
	return (all|escapeFlags(mem.Load64(text, len(text)-8)))&highs != 0
}

// escapeFrom applies esc to text[from:], in place.
func escapeFrom(text []byte, from int, esc wire.Escape) []byte {
	if esc&(wire.EscapeHTML|wire.EscapeJS) == 0 || len(text)-from < 128 && !mayNeedEscapes(text[from:]) {
		return text
	}
	var needles []string
	if all := []string{"<", ">", "&", "\u2028", "\u2029"}; esc&wire.EscapeJS == 0 {
		needles = all[:3*(esc&wire.EscapeHTML)]
	} else {
		needles = all[3-3*(esc&wire.EscapeHTML):]
	}
	growth := 0
	for _, needle := range needles {
		growth += (6 - len(needle)) * strings.Count(mem.String(text[from:]), needle)
	}
	if growth == 0 {
		return text
	}
	// Move the text to the end of its new room, and escape it from there.
	end := len(text)
	text = slices.Grow(text, growth)[:end+growth]
	rest := text[from+growth:]
	copy(rest, text[from:end])
	text = text[:from]
	var next [5]int // where each needle next ends, counted from the end of rest
	for i := range next {
		next[i] = len(rest) + 1
	}
	for {
		nearest := -1
		for i, needle := range needles {
			if next[i] >= len(rest) {
				next[i] = -1
				if at := strings.Index(mem.String(rest), needle); at >= 0 {
					next[i] = len(rest) - at - len(needle)
				}
			}
			nearest = max(nearest, next[i])
		}
		if nearest < 0 {
			return append(text, rest...)
		}
		last := len(rest) - nearest - 1
		c := rest[last]
		text, rest = appendEscaped(append(text, rest[:last]...), c), rest[last+1:]
	}
}
