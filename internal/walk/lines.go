package walk

import (
	"bytes"
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// Advance moves a line and a column, which counts characters from 0, past text.
// The text need not be JSON, and may begin and end inside a character.
func Advance[T int | int64](line, column T, text []byte) (T, T) {
	if n := bytes.Count(text, []byte{'\n'}); n > 0 {
		line, column = line+T(n), 0
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	return line, column + T(countCharacters(text))
}

// countCharacters counts the bytes that do not continue a UTF-8 sequence. All of
// a reader's text may pass through here, so it skips ASCII 32 bytes at a time.
func countCharacters(text []byte) int {
	n, i := len(text), 0
	for ; i+32 <= len(text); i += 32 {
		a, b, c, d := mem.Load64(text, i), mem.Load64(text, i+8), mem.Load64(text, i+16), mem.Load64(text, i+24)
		if (a|b|c|d)&highs != 0 {
			n -= bits.OnesCount64(continuing(a) | continuing(b)>>1 | continuing(c)>>2 | continuing(d)>>3)
		}
	}
	for ; i+8 <= len(text); i += 8 {
		n -= bits.OnesCount64(continuing(mem.Load64(text, i)))
	}
	for _, c := range text[i:] {
		if c&0xc0 == 0x80 {
			n--
		}
	}
	return n
}

// continuing sets the top bit of each byte of w that continues a character.
func continuing(w uint64) uint64 { return w &^ (w << 1) & highs }
