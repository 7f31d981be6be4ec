package rawjson

import (
	"math"

	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
)

// A position is a place in the input. Every field counts what lies before it.
type position struct {
	offset, lines, columns int64
}

// advance moves p past text, which may begin and end inside a character.
func (p *position) advance(text []byte) {
	p.offset += int64(len(text))
	p.lines, p.columns = walk.Advance(p.lines, p.columns, text)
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

// skipSpace returns the index of the first byte from src[i] on that is not white space.
func skipSpace(src []byte, i int) int {
	for i < len(src) && wire.IsSpace(src[i]) {
		i++
	}
	return i
}
