// Package trail records which containers are open during a call, so that errors
// and methods can be told their place.
package trail

import (
	"strconv"
	"sync"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Values of Level.Name that are not offsets.
const (
	Array  = -1 // the level is an array
	NoName = -2 // an object whose current member has no name yet
	Kept   = -3 // the name may have left the buffer; the call's coder has a copy
)

// Level is one open array or object.
type Level struct {
	Name  int // the offset in the buffer of the current member's quoted name
	Count int // elements or members before the current one
	// Shown is zero until package bridge has opened the container on a coder.
	// Whatever opens a container clears it.
	Shown int
}

// Trail is the stack of open containers. The hot loops write to it directly.
type Trail struct {
	Levels []Level // Levels[0] stands for the top level, Levels[Depth] is the innermost
	Depth  int
}

// MaxIdle bounds the levels that Reset keeps.
const MaxIdle = 1024

// maxPooled is more levels than a text may have.
const maxPooled = 16 << 10

// deepLevels holds the longer arrays between calls. Only deep values touch it, so the collector frees them.
var deepLevels sync.Pool // of *[]Level

// Grow makes room for one more level, unless there are limit already.
func (t *Trail) Grow(limit int) bool {
	if t.Depth >= limit {
		return false
	}
	levels := newLevels(min(max(2*t.Depth+2, 16), limit+1))
	copy(levels, t.Levels)
	t.Levels = levels[:min(len(levels), limit+1)]
	return true
}

// newLevels returns at least n levels.
func newLevels(n int) []Level {
	if n > MaxIdle {
		if idle, ok := deepLevels.Get().(*[]Level); ok && cap(*idle) >= n {
			return (*idle)[:cap(*idle)]
		}
	}
	return make([]Level, n)
}

// Top returns the innermost level. A container must be open, and the result
// goes stale when another one opens.
func (t *Trail) Top() *Level { return mem.Index(t.Levels, t.Depth) }

// Reset closes all levels and lets go of what one deep call may have piled up.
func (t *Trail) Reset() {
	t.Depth = 0
	if len(t.Levels) > MaxIdle {
		t.returnLevels()
	}
}

func (t *Trail) returnLevels() {
	if cap(t.Levels) <= maxPooled {
		deepLevels.Put(new(t.Levels))
	}
	t.Levels = nil
}

// Pointer returns the JSON Pointer of the current value, or of its object if it
// has no name yet. text is the whole text.
func (t *Trail) Pointer(text []byte) string {
	pointer, name := make([]byte, 0, 64), make([]byte, 0, 32) // on the stack
	for depth := 1; depth <= t.Depth; depth++ {
		if l := t.Levels[depth]; l.Name == Array {
			pointer = strconv.AppendInt(append(pointer, '/'), int64(l.Count), 10)
		} else if l.Name >= 0 {
			name, _, _ = wire.AppendUnquote(name[:0], text[l.Name:])
			pointer = wire.AppendPointerToken(pointer, name)
		}
	}
	return string(pointer)
}
