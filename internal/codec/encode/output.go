package encode

import "github.com/jink-json/jink/internal/kernel"

const (
	// stepRoom is the spare capacity that a step can count on: enough for any number.
	stepRoom = 64
	// itemRoom is what a loop makes sure of before each item: a short name and a step.
	itemRoom = max(maxShortKey+stepRoom, kernel.FieldRoom)
)

// output is where an encoder's bytes go. The buffer in use is passed from step to step.
type output struct {
	own       []byte   // where a call starts
	borrowed  [][]byte // what this call has taken from the pools
	box       *[]byte  // a spare entry for largeBuffers
	isCallers bool     // the buffer is that of the caller's coder
	writing   bool     // there is a writer
	base      int64    // bytes given to it
	batch     int      // how much the next write should hold
}

func (e *encoder) setLimit(b []byte) {
	e.limit = cap(b) - itemRoom - kernel.MaxMargin - 1
	if e.out.writing {
		e.limit = min(e.limit, e.out.batch)
	}
}

// room is called before an item when len(b) > e.limit. It flushes only after a
// comma: what ends there is not empty, so omitempty will not take it back.
func (e *encoder) room(b []byte) []byte {
	if e.out.writing && b[len(b)-1] == ',' && !e.holdsBack(b) {
		b = e.flush(b)
		if b == nil {
			return nil
		}
	}
	b = e.reserve(b, itemRoom+kernel.MaxMargin+1)
	e.setLimit(b)
	return b
}

// reserve makes room for n more bytes.
func (e *encoder) reserve(b []byte, n int) []byte {
	if cap(b)-len(b) < n {
		return e.grow(b, n)
	}
	return b
}

func (e *encoder) grow(b []byte, n int) []byte {
	size := max(len(b)+n+itemRoom, cap(b)+cap(b)/2)
	return append(e.out.larger(size), b...)
}
