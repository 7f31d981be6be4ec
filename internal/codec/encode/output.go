package encode

import (
	"sync"

	"github.com/jink-json/jink/internal/kernel"
)

const (
	// stepRoom is the spare capacity that a step can count on: enough for any number.
	stepRoom = 64
	// itemRoom is what a loop makes sure of before each item: a short name and a step.
	itemRoom = max(maxShortKey+stepRoom, kernel.FieldRoom)

	// Writes start small, so that the first bytes leave early, and double up to flushSize.
	firstFlush = 2 << 10
	flushSize  = 16 << 10
	// ownSize bounds the buffer that stays with an encoder. Larger ones wait in a pool
	// that small calls never touch, so the collector frees them when large calls stop.
	ownSize = 64 << 10
)

var largeBuffers sync.Pool // of *[]byte

// output is where an encoder's bytes go.
type output struct {
	own     []byte
	large   *[]byte // from largeBuffers, if this call has taken one
	writing bool    // the coder has a writer
	base    int64   // bytes given to it
	batch   int     // how much the next write should hold
}

// start returns an empty buffer.
func (e *encoder) start(r *root) []byte {
	if e.own == nil {
		e.own = make([]byte, 0, 1<<10)
	}
	b := e.own
	if e.writing && cap(b) < flushSize {
		b = make([]byte, 0, flushSize+2<<10)
		e.own = b
	} else if !e.writing && r.large.Load() {
		if b = e.takeLarge(b); e.large == nil {
			r.large.Store(false)
		}
	}
	e.setLimit(b)
	return b
}

// finish keeps the buffer b for later calls.
func (e *encoder) finish(r *root, b []byte) {
	if large := len(b) > ownSize; !e.writing && large != r.large.Load() {
		r.large.Store(large)
	}
	switch {
	case cap(b) > ownSize && (len(b) > cap(b)/16 || e.base > int64(cap(b)/16) || cap(b) <= 1<<20):
		if e.large == nil {
			e.large = new([]byte)
		}
		*e.large = b[:0]
		largeBuffers.Put(e.large)
	case cap(b) <= ownSize && cap(b) > cap(e.own):
		e.own = b[:0]
	}
	e.output = output{own: e.own}
}

// takeLarge moves b to a pooled large buffer, if there is a larger one.
func (e *encoder) takeLarge(b []byte) []byte {
	if e.large == nil {
		if e.large, _ = largeBuffers.Get().(*[]byte); e.large != nil && cap(*e.large) > cap(b) {
			return append(*e.large, b...)
		}
	}
	return b
}

func (e *encoder) setLimit(b []byte) {
	if e.limit = cap(b) - itemRoom - kernel.MaxMargin - 1; e.writing {
		e.limit = min(e.limit, e.batch)
	}
}

// room is called before an item when len(b) > e.limit. It flushes only after a
// comma: what ends there is not empty, so omitempty will not take it back.
func (e *encoder) room(b []byte) []byte {
	if e.writing && b[len(b)-1] == ',' {
		if b = e.flush(b); b == nil {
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
	size := max(len(b)+n+itemRoom, 2*cap(b))
	if size > ownSize {
		if b = e.takeLarge(b); cap(b)-len(b) >= n {
			return b
		}
	}
	if cap(b) >= 4<<20 { // doubling would leave too much unused
		size = max(len(b)+n+itemRoom, cap(b)+cap(b)/2)
	}
	return append(make([]byte, 0, size), b...)
}
