// Package cursor holds the part of a reader's text that is in memory, and reads
// more of it on demand.
//
// A Cursor knows nothing of JSON. Its holder keeps positions in Buf, and says
// which bytes may go when it asks for more.
//
// The buffer starts small and grows only with the cursor's own text. Larger ones are
// borrowed from package pool, and go back only through giveBack. A borrowed buffer that
// someone else may refer to, as after a Read that has failed or panicked, is left to the collector.
package cursor

import (
	"bytes"
	"io"
	"strings"

	"github.com/jink-json/jink/internal/pool"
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
	// Private is for a buffer that outlasts a call, so that nobody can tell when it is done with. It is never borrowed.
	Private bool
	// InUse says that a running call reads Buf. The next Read leaves it that buffer and goes on in another.
	InUse bool
	// EvenReads makes each read ask for half of the window, as encoding/json/v2's own tests expect of
	// a long text. Otherwise it asks for all that the buffer can take.
	EvenReads bool

	borrowed bool // Buf has to go back to the pool
	filled   bool // the last read used all its room, so more is probably waiting
}

const (
	firstSize   = 128
	smallWindow = 2 << 10
	// windowSize is what the buffer of a fast reader grows to even if its tokens are short.
	windowSize = 32 << 10
	// Slack is the spare capacity that reads leave in all but small buffers, for a decoder's margin.
	Slack         = 128
	minSlackedCap = 8 * Slack
)

// Adopt returns a private cursor that goes on in buf, which another has read into from source.
func Adopt(buf []byte, base int64, source io.Reader) Cursor {
	c := Cursor{Buf: buf, Base: base, Source: source, Private: true}
	c.filled = len(c.room()) == 0 // or the buffer would never grow under a run of short calls
	return c
}

// room returns where the next read goes.
func (c *Cursor) room() []byte {
	end := cap(c.Buf)
	if end >= minSlackedCap {
		end = max(end-Slack, len(c.Buf))
	}
	if c.EvenReads {
		end = min(end, len(c.Buf)+c.evenSize())
	}
	return c.Buf[len(c.Buf):end]
}

func (c *Cursor) evenSize() int { return min(cap(c.Buf), windowSize) / 2 }

// Full reports whether the next read has to drop bytes or grow the buffer.
func (c *Cursor) Full() bool {
	if c.EvenReads {
		return len(c.room()) < max(c.evenSize(), 1)
	}
	return len(c.room()) <= cap(c.Buf)/16
}

// Filled reports whether the last read used all the room that it had.
func (c *Cursor) Filled() bool { return c.filled }

// Unread returns how much the source has left, if it is one of those that read from memory.
func (c *Cursor) Unread() (n int, known bool) {
	switch r := c.Source.(type) {
	case *bytes.Reader:
		return r.Len(), true
	case *strings.Reader:
		return r.Len(), true
	case *bytes.Buffer:
		return r.Len(), true
	}
	return 0, false
}

// Fill reads until there is more text, or reports that Err is set. To make room
// it may drop the bytes before keep; positions then fall by dropped.
func (c *Cursor) Fill(keep int) (dropped int, ok bool) {
	for c.Err == nil {
		dropped += c.MakeRoom(keep - dropped)
		if c.ReadMore() {
			return dropped, true
		}
	}
	return dropped, false
}

// ReadMore is one turn of Fill after MakeRoom. It reports whether there is more text.
func (c *Cursor) ReadMore() bool {
	if c.read() == 0 {
		return false
	}
	if !c.KeepErr {
		c.Err = nil
	}
	return true
}

// Read is Fill with exactly one call of the reader, which gave n bytes and Err.
func (c *Cursor) Read(keep int) (dropped, n int) {
	dropped = c.MakeRoom(keep)
	return dropped, c.read()
}

func (c *Cursor) read() (n int) {
	// A reader that fails may not have finished with the buffer: timeouts are often built that way.
	room, borrowed := c.room(), c.borrowed
	c.borrowed = false
	n, c.Err = c.Source.Read(room)
	c.borrowed = borrowed && (c.Err == nil || c.Err == io.EOF)
	c.Buf = c.Buf[:len(c.Buf)+n]
	c.filled = n == len(room)
	return n
}

// MakeRoom prepares a read. It may drop the bytes before keep.
func (c *Cursor) MakeRoom(keep int) (dropped int) {
	size, rest := cap(c.Buf), len(c.Buf)-keep
	switch {
	case c.InUse:
		c.Resize(keep, max(2*rest, firstSize))
	case !c.Full():
		return 0
	case rest > size/2 || size < firstSize:
		c.Resize(keep, c.nextSize(rest))
	case c.filled && c.deservesLargerWindow():
		c.Resize(keep, 2*size)
	default:
		c.Drop(keep)
	}
	return keep
}

// deservesLargerWindow keeps what a private cursor allocates well below the size of its text. A small
// buffer grows sooner, as each read may be a system call.
func (c *Cursor) deservesLargerWindow() bool {
	size := int64(cap(c.Buf))
	if size < smallWindow && c.Base > 2*size {
		return true
	}
	return size < windowSize && (!c.Private || c.Base >= 32*size)
}

// nextSize returns the size of a larger buffer for rest bytes and what follows them.
func (c *Cursor) nextSize(rest int) int {
	size := max(2*cap(c.Buf), firstSize)
	if !c.Private { // steps cost less in borrowed memory than reads do
		return max(size, min(4*cap(c.Buf), windowSize))
	}
	if unread, known := c.Unread(); known && SizeFor(rest+unread) <= 4*size { // this saves the last steps
		return SizeFor(rest + unread)
	}
	return size
}

// SizeFor returns the size of a buffer that holds n bytes and is not Full, so that it also serves to meet their end.
func SizeFor(n int) int {
	size := n + n/8 + 2
	if size > minSlackedCap/2 { // the pool may round it up
		size += Slack
	}
	return size
}

// Drop moves the bytes from keep on to the start of the buffer.
func (c *Cursor) Drop(keep int) {
	c.Buf = c.Buf[:copy(c.Buf, c.Buf[keep:])]
	c.Base += int64(keep)
}

// Resize drops the bytes before keep, and moves the rest to a buffer of at least size bytes.
func (c *Cursor) Resize(keep, size int) {
	const maxRounded = 1 << 20 // the pool would round the size up to a power of two
	if c.Private || size <= firstSize || size > maxRounded && size&(size-1) != 0 {
		c.moveTo(make([]byte, 0, size), keep)
		return
	}
	c.moveTo(pool.Get(size), keep)
	c.borrowed = true
}

// Release gives a borrowed buffer back, so nothing may refer to it any more.
// The bytes from keep on are copied out. The cursor can go on reading afterwards.
func (c *Cursor) Release(keep int) {
	c.moveTo(make([]byte, 0, len(c.Buf)-keep), keep)
}

// moveTo goes on in buf, which is not borrowed, with the bytes from keep on.
func (c *Cursor) moveTo(buf []byte, keep int) {
	buf = append(buf, c.Buf[keep:]...)
	c.giveBack()
	c.Buf = buf
	c.Base += int64(keep)
}

func (c *Cursor) giveBack() {
	if c.borrowed && !c.InUse {
		pool.Put(c.Buf)
	}
	c.borrowed, c.InUse = false, false
}

// Pooled reports whether Release has a buffer to give back.
func (c *Cursor) Pooled() bool { return c.borrowed }

// Share says that others may go on referring to the buffer, which therefore never
// goes back to the pool. Later reads still overwrite it.
func (c *Cursor) Share() { c.borrowed = false }
