// Package trail records which containers are open during a call, so that an
// error can name its place even when the text before it is gone.
package trail

import (
	"strconv"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Values of Level.Name that are not offsets.
const (
	Array  = -1 // the level is an array
	NoName = -2 // an object whose current member has no name yet
	saved  = -3 // the name has left the buffer and is in Trail.names
)

// Level is one open array or object.
type Level struct {
	Name  int // the offset in the buffer of the current member's quoted name
	Count int // elements or members before the current one
	Start int // the offset of the opening bracket, where the holder needs it
}

// Trail is the stack of open containers. The hot loops write to it directly.
type Trail struct {
	Levels    []Level // Levels[0] stands for the top level, Levels[Depth] is the innermost
	Depth     int
	names     [][]byte // by level
	longNames bool     // one of names is too long to keep for the next call
}

// Grow makes room for one more level, unless there are limit already.
//
//go:noinline
func (t *Trail) Grow(limit int) bool {
	if t.Depth >= limit {
		return false
	}
	levels := make([]Level, min(max(2*len(t.Levels), 16), limit+1))
	copy(levels, t.Levels)
	t.Levels = levels
	return true
}

// Top returns the innermost level. A container must be open, and the result
// goes stale when another one opens.
func (t *Trail) Top() *Level { return mem.Index(t.Levels, t.Depth) }

// Reset closes all levels and drops what one unusual call may have piled up.
func (t *Trail) Reset() {
	t.Depth = 0
	if t.longNames || len(t.Levels) > 1024 {
		*t = Trail{}
	}
}

// Discard is called before the first n bytes of buf are dropped and the rest
// moved to its start.
func (t *Trail) Discard(buf []byte, n int) {
	for depth := 1; depth <= t.Depth; depth++ {
		switch l := &t.Levels[depth]; {
		case l.Name >= n:
			l.Name -= n
		case l.Name >= 0:
			for len(t.names) <= depth {
				t.names = append(t.names, nil)
			}
			t.names[depth] = append(t.names[depth][:0], t.QuotedName(buf, depth)...)
			l.Name, t.longNames = saved, t.longNames || len(t.names[depth]) > 128
		}
	}
}

// QuotedName returns the name of the current member at depth as it was written,
// or nil if there is none.
//
//go:noinline
func (t *Trail) QuotedName(buf []byte, depth int) []byte {
	start := t.Levels[depth].Name
	if start == saved {
		return t.names[depth]
	}
	for i := start + 1; start >= 0 && i < len(buf); i++ {
		switch buf[i] {
		case '\\':
			i++
		case '"':
			return buf[start : i+1]
		}
	}
	return nil
}

// Pointer returns the JSON Pointer of the current value at depth, or of its
// object if it has no name yet.
func (t *Trail) Pointer(buf []byte, depth int) string {
	var pointer, name []byte
	for d := 1; d <= depth; d++ {
		switch l := t.Levels[d]; l.Name {
		case Array:
			pointer = strconv.AppendInt(append(pointer, '/'), int64(l.Count), 10)
		case NoName:
		default:
			name, _, _ = wire.AppendUnquote(name[:0], t.QuotedName(buf, d))
			pointer = AppendToken(pointer, name)
		}
	}
	return string(pointer)
}

// AppendToken appends one member name to a JSON Pointer.
//
//go:noinline
func AppendToken(pointer, name []byte) []byte {
	pointer = append(pointer, '/')
	for _, c := range name {
		switch c {
		case '~':
			pointer = append(pointer, "~0"...)
		case '/':
			pointer = append(pointer, "~1"...)
		default:
			pointer = append(pointer, c)
		}
	}
	return pointer
}
