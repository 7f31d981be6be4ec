package wire

import (
	"bytes"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/mem"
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
		if r == '/' || r >= utf8.RuneSelf && r|1 != '\u2029' {
			written += utf8.EncodeRune(text[written:], r)
			continue
		}
		var char, spelt [8]byte
		out, _ := AppendEscape(spelt[:0], mem.String(utf8.AppendRune(char[:0], r)), esc)
		written += copy(text[written:], out)
	}
}
