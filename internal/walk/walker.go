// Package walk finds its way through JSON text.
//
// A [Walker] goes through valid text and knows the path to where it is. [Find]
// and [PointerAt] lead from a JSON Pointer to an offset and back, and [Index]
// lists every value at once. A [Reader] is for text that has not been validated,
// and checks what it passes. All share the functions for single tokens.
package walk

import (
	"strconv"

	"github.com/jink-json/jink/internal/wire"
)

// A Walker steps from each name or value to the next, in document order. The
// text must be valid as far as the Walker is asked to go: on other text its
// answers mean nothing, but it stays within bounds.
//
// It starts at Src[End:], as if the document began there.
type Walker struct {
	Src        []byte
	Start, End int     // of the current token: a name, a scalar or an opening bracket
	IsName     bool    // the current token is a member's name
	Levels     []Level // the containers around the current token, outermost first

	passed  int  // the limit of the last Step that found nothing
	opening bool // the current token opens a container that is not in Levels yet
}

// A Level is an open array or object.
type Level struct {
	Index    int // of the current element or member
	Name     int // where the current member's name starts
	Object   bool
	wantName bool
}

// Step moves to the next token that starts before limit, which is at most
// len(Src). If there is none, it still passes the punctuation before limit.
func (w *Walker) Step(limit int) bool {
	if w.opening && w.End < limit {
		w.Enter()
	}
	src := w.Src[:limit]
	for i := max(w.End, w.passed); i < len(src); i++ {
		c, depth := src[i], len(w.Levels)
		switch {
		case c <= ' ':
			i = indentEnd(src, i+1) - 1
		case c == ':':
		case c == ',' && depth > 0:
			top := &w.Levels[depth-1]
			top.Index++
			top.wantName = top.Object
		case wire.IsCloser(c) && depth > 0:
			w.Levels = w.Levels[:depth-1]
		default:
			if w.IsName = depth > 0 && w.Levels[depth-1].wantName; w.IsName {
				w.Levels[depth-1].Name, w.Levels[depth-1].wantName = i, false
			}
			w.Start, w.End = i, i+1
			w.opening = wire.IsOpener(c)
			if !w.opening {
				w.End = ValueEnd(w.Src, i)
			}
			return true
		}
	}
	w.passed = max(w.passed, limit)
	return false
}

// Skip makes the current token the whole value that it starts, so that Step goes on after that.
func (w *Walker) Skip() {
	if w.opening {
		w.End, w.opening = ValueEnd(w.Src, w.Start), false
	}
}

// Enter adds the container that the current token opens, if any, to Levels. Step does that by itself.
func (w *Walker) Enter() {
	if !w.opening {
		return
	}
	// With append here, the compiler would move every caller's Src to the heap.
	n := len(w.Levels)
	if n == cap(w.Levels) {
		grown := make([]Level, n, 2*n+8)
		copy(grown, w.Levels)
		w.Levels = grown
	}
	w.Levels = w.Levels[:n+1]
	object := w.Src[w.Start] == '{'
	w.Levels[n], w.opening = Level{Object: object, wantName: object}, false
}

// To returns a Walker that has taken every step before limit.
func To(src []byte, limit int) Walker {
	w := Walker{Src: src}
	for w.Step(limit) {
	}
	return w
}

// Pointer returns the JSON Pointer through the first depth levels.
func (w *Walker) Pointer(depth int) string {
	var pointer, name []byte
	for _, l := range w.Levels[:max(depth, 0)] {
		if !l.Object {
			pointer = strconv.AppendInt(append(pointer, '/'), int64(l.Index), 10)
			continue
		}
		name, _, _ = wire.AppendUnquote(name[:0], w.Src[l.Name:])
		pointer = wire.AppendPointerToken(pointer, name)
	}
	return string(pointer)
}
