package rawjson

import (
	"bytes"
	"math"
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// A position is a place in the input. Every field counts what lies before it.
type position struct {
	offset, lines, columns int64
}

// advance moves p past text, which may begin and end inside a character.
func (p *position) advance(text []byte) {
	p.offset += int64(len(text))
	if n := bytes.Count(text, []byte{'\n'}); n > 0 {
		p.lines += int64(n)
		p.columns = 0
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	p.columns += int64(countCharacters(text))
}

// countCharacters counts the bytes that do not continue a UTF-8 sequence. All of
// a reader's text may pass through here, so it skips ASCII 32 bytes at a time.
func countCharacters(text []byte) int {
	const highs = 0x8080808080808080
	n, i := len(text), 0
	for ; i+32 <= len(text); i += 32 {
		a, b, c, d := mem.Load64(text, i), mem.Load64(text, i+8), mem.Load64(text, i+16), mem.Load64(text, i+24)
		if (a|b|c|d)&highs != 0 {
			n -= bits.OnesCount64(a&^(a<<1)&highs | b&^(b<<1)&highs>>1 | c&^(c<<1)&highs>>2 | d&^(d<<1)&highs>>3)
		}
	}
	for _, c := range text[i:] {
		if c&0xc0 == 0x80 {
			n--
		}
	}
	return n
}

// A window is the part of the input that is at hand: all of it, or the latest
// bytes from a reader.
type window struct {
	position // of text[0]
	text     []byte
}

// slide drops the first n bytes, and moves the rest to the front.
func (w *window) slide(n int) {
	w.advance(w.text[:n])
	w.text = w.text[:copy(w.text, w.text[n:])]
}

// split returns the text before and after an offset in the input.
func (w *window) split(offset int64) (before, after []byte) {
	i := min(max(offset-w.offset, 0), int64(len(w.text)))
	return w.text[:i], w.text[i:]
}

// errorAt returns an Error with its position and excerpt.
func (w *window) errorAt(offset int64) *Error {
	before, after := w.split(offset)
	p := w.position
	p.advance(before)
	// A long duplicate name may begin before the window, though on the same line.
	p.columns = max(p.columns-(p.offset-offset), 0)
	return &Error{
		Offset:  offset,
		Line:    int(min(p.lines+1, math.MaxInt)),
		Column:  int(min(p.columns+1, math.MaxInt)),
		excerpt: excerpt(before, after),
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// skipSpace returns the index of the first byte from src[i] on that is not white space.
func skipSpace(src []byte, i int) int {
	for i < len(src) && isSpace(src[i]) {
		i++
	}
	return i
}
