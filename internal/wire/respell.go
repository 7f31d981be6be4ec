package wire

import (
	"bytes"
	"unicode/utf8"
)

// Respell rewrites each escape in valid text as encoding its character
// would, and returns the new length. No escape gets longer, so it works in place.
func Respell(text []byte, esc Escape) int {
	read, written := 0, 0
	for at := 0; ; {
		if at < len(text) && text[at] != '\\' {
			if next := bytes.IndexByte(text[at:], '\\'); next >= 0 {
				at += next
			} else {
				at = len(text)
			}
		}
		if at < len(text) && text[at+1] != 'u' && text[at+1] != '/' {
			at += 2
			continue
		}
		if written != read {
			copy(text[written:], text[read:at])
		}
		written += at - read
		if at == len(text) {
			return written
		}
		r, size := ReadEscape(text[at:])
		at += size
		read = at
		var spelt spelling
		switch {
		case r < utf8.RuneSelf:
			spelt = spellings[esc&EscapeHTML][r]
		case r|1 == '\u2029' && esc&EscapeJS != 0:
			spelt = spellSeparator(r)
		default:
			written += utf8.EncodeRune(text[written:], r)
		}
		for n := spelt >> 56; n > 0; n-- {
			text[written] = byte(spelt)
			written, spelt = written+1, spelt>>8
		}
	}
}
