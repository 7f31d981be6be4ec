// Package cursor holds the part of a reader's text that is in memory, and reads
// more of it on demand.
//
// A Cursor knows nothing of JSON. Its holder keeps positions in Buf, and says
// which bytes may go when it asks for more.
package cursor

import (
	"io"
	"sync"
)

// A Cursor is a window on a text. Without a Source, Buf is the whole text.
type Cursor struct {
	Buf    []byte
	Base   int64 // the offset of Buf[0] in the text
	Source io.Reader
	// Err is why reading has stopped. The holder may clear it to try again.
	Err error
	// KeepErr makes an error count that comes with data. Otherwise the reader has
	// to repeat it, as for encoding/json/v2.
	KeepErr bool
	// ReadSize, if set, is how much each read asks for, up to MaxReadSize. Otherwise
	// it asks for all that the buffer can take.
	ReadSize int

	pooled *[]byte // the pool's handle, if Buf came from there
}

const (
	// firstSize keeps a short text cheap if its buffer never comes back.
	firstSize = 4 << 10
	// windowSize is what a long text's buffer grows to even if its tokens are short.
	windowSize = 32 << 10
	// MaxReadSize bounds Cursor.ReadSize.
	MaxReadSize = windowSize / 2
	// maxSmall divides the pools. Short texts never touch the one for large
	// buffers, so the collector empties it when long texts stop.
	maxSmall = 64 << 10
)

var small, large sync.Pool // of *[]byte

// Full reports whether the next read has to drop bytes or grow the buffer.
func (c *Cursor) Full() bool {
	return cap(c.Buf)-len(c.Buf) < max(c.ReadSize, cap(c.Buf)/16+1)
}

// Fill reads until there is more text, or reports that Err is set. To make room
// it may drop the bytes before keep; positions then fall by dropped.
func (c *Cursor) Fill(keep int) (dropped int, ok bool) {
	for c.Err == nil {
		moved, n := c.Read(keep - dropped)
		if dropped += moved; n > 0 {
			if !c.KeepErr {
				c.Err = nil
			}
			return dropped, true
		}
	}
	return dropped, false
}

// Read is Fill with exactly one call of the reader, which gave n bytes and Err.
func (c *Cursor) Read(keep int) (dropped, n int) {
	if c.Full() {
		c.makeRoom(keep)
		dropped = keep
	}
	room := c.Buf[len(c.Buf):cap(c.Buf)]
	if c.ReadSize > 0 {
		room = room[:c.ReadSize]
	}
	n, c.Err = c.Source.Read(room)
	c.Buf = c.Buf[:len(c.Buf)+n]
	return dropped, n
}

// makeRoom drops the bytes before keep, and leaves at least half of the buffer free.
func (c *Cursor) makeRoom(keep int) {
	if rest, size := c.Buf[keep:], cap(c.Buf); len(rest) > size/2 || size < windowSize {
		c.Base += int64(keep)
		c.move(rest, max(firstSize, 2*size, min(8*size, windowSize), len(rest)+c.ReadSize))
	} else {
		c.Drop(keep)
	}
}

// Drop moves the bytes from keep on to the start of the buffer.
func (c *Cursor) Drop(keep int) {
	c.Buf, c.Base = c.Buf[:copy(c.Buf, c.Buf[keep:])], c.Base+int64(keep)
}

// move puts text into a buffer of at least size bytes. The old one is left to the
// collector unless it is the last of the small ones, so pools hold grown buffers.
func (c *Cursor) move(text []byte, size int) {
	old := c.pooled
	if c.pooled, _ = poolFor(size).Get().(*[]byte); c.pooled == nil {
		c.pooled = new([]byte)
	}
	if cap(*c.pooled) < size {
		*c.pooled = make([]byte, 0, size)
	}
	c.Buf = append(*c.pooled, text...)
	if old != nil && cap(*old) <= maxSmall && size > maxSmall {
		small.Put(old)
	}
}

func poolFor(size int) *sync.Pool {
	if size > maxSmall {
		return &large
	}
	return &small
}

// Release gives the buffer to other cursors, so nothing may refer to it any more.
// The bytes from keep on are copied out. The cursor can go on reading afterwards.
func (c *Cursor) Release(keep int) {
	var rest []byte
	if keep < len(c.Buf) {
		rest = append(make([]byte, 0, len(c.Buf)-keep), c.Buf[keep:]...)
	}
	// A huge buffer must not live on for the sake of texts that use little of it.
	if p := c.pooled; p != nil && (cap(*p) <= 1<<20 || c.Base+int64(len(c.Buf)) > int64(cap(*p)/16)) {
		poolFor(cap(*p)).Put(p)
	}
	c.Buf, c.Base, c.pooled = rest, c.Base+int64(keep), nil
}

// Pooled reports whether Release has a buffer to give back.
func (c *Cursor) Pooled() bool { return c.pooled != nil }

// Share says that others may go on referring to the buffer, which therefore never
// goes back to the pool. Later reads still overwrite it.
func (c *Cursor) Share() { c.pooled = nil }
