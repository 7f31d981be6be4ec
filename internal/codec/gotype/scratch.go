package gotype

import (
	"math"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

const (
	// maxScratch bounds the bytes that an idle Scratch keeps.
	maxScratch = 512 << 10
	// Buffers over maxKept wait in a pool that only large values touch, so the collector frees them.
	maxKept = maxScratch / 4
)

// BufferType identifies the buffers for one use of an element type.
type BufferType struct {
	elem  reflect.Type
	index int
	large *sync.Pool // of *Buffer
}

var bufferTypes atomic.Int32

// NewBufferType returns a new BufferType for elements of type elem.
func NewBufferType(elem reflect.Type) BufferType {
	return BufferType{elem, int(bufferTypes.Add(1)), new(sync.Pool)}
}

func (t BufferType) lengthsIndex() int { return t.index & (maxLengths - 1) }

// Buffer is a run of zero values, typed so that the collector sees what is put there.
type Buffer struct {
	Data mem.Ptr
	Cap  int
	Next *Buffer // for the holder's use

	view       reflect.Value // a settable slice of Data
	header     *mem.Slice    // view's header
	targetView reflect.Value // the same pair for the array that CopyTo fills
	target     *mem.Slice
	bytes      int
	layout
}

// Prefix returns the first n elements. The result is valid until the next call.
func (b *Buffer) Prefix(n int) reflect.Value {
	b.header.Len = n
	return b.view
}

// Clear zeroes the first n elements.
func (b *Buffer) Clear(n int) {
	if n <= b.few {
		b.copy(b.Data, nil, n)
	} else {
		b.Prefix(n).Clear()
	}
}

// CopyTo copies the first n > 0 elements to the array at dst.
func (b *Buffer) CopyTo(dst mem.Ptr, n int) {
	if n <= b.few {
		b.copy(dst, b.Data, n)
		return
	}
	if b.target == nil {
		ptr := reflect.New(b.view.Type())
		b.targetView, b.target = ptr.Elem(), mem.At[mem.Slice](ptr.UnsafePointer())
	}
	*b.target = mem.Slice{Data: dst, Len: n, Cap: n}
	reflect.Copy(b.targetView, b.Prefix(n))
	*b.target = mem.Slice{}
}

// Scratch lends buffers to one call at a time, and keeps some for the next.
type Scratch struct {
	idle    []*Buffer // by BufferType, linked by Next
	held    int
	lengths []lengths // by BufferType, modulo maxLengths
}

// maxLengths keeps a new Scratch cheap in a program with thousands of types. Some then share an entry.
const maxLengths = 256

// lengths are those of the last slices of one type.
type lengths struct {
	last    [3]int32
	owner   int32 // the index of the BufferType
	claimed bool  // see ClaimLength
}

// Take returns a buffer of at least n elements.
func (s *Scratch) Take(t BufferType, n int) *Buffer {
	if t.index < len(s.idle) {
		if b := s.idle[t.index]; b != nil {
			s.idle[t.index], b.Next = b.Next, nil
			s.held -= b.bytes
			if b.Cap >= n {
				return b
			}
		}
	}
	if size := n * int(t.elem.Size()); size > maxKept {
		// A huge buffer must not live on for the sake of values that use little of it.
		if b, _ := t.large.Get().(*Buffer); b != nil && n <= b.Cap && n > b.Cap/4 {
			return b
		}
	}
	return t.New(n)
}

// New returns a buffer of at least n elements that no Scratch has lent before.
func (t BufferType) New(n int) *Buffer {
	ptr := reflect.New(reflect.SliceOf(t.elem))
	b := &Buffer{view: ptr.Elem(), header: mem.At[mem.Slice](ptr.UnsafePointer())}
	b.view.Grow(n)
	b.Data, b.Cap = b.header.Data, b.header.Cap
	b.bytes = b.Cap*int(t.elem.Size()) + 128
	b.layout = layoutOf(t.elem)
	return b
}

// Return takes back a buffer whose first used elements may have been written.
func (s *Scratch) Return(t BufferType, b *Buffer, used int) {
	b.Clear(used)
	if b.bytes > maxKept {
		b.Next = nil
		t.large.Put(b)
		return
	}
	if s.held+b.bytes > maxScratch {
		clear(s.idle) // so that types no longer in use cannot crowd out the others
		s.held = 0
	}
	if t.index >= len(s.idle) {
		s.idle = append(s.idle, make([]*Buffer, t.index+1-len(s.idle))...)
	}
	b.Next, s.idle[t.index] = s.idle[t.index], b
	s.held += b.bytes
}

// NoteLength records the length n > 0 of a slice whose elements have buffers of type t.
func (s *Scratch) NoteLength(t BufferType, n int) {
	k := t.lengthsIndex()
	if k >= len(s.lengths) {
		s.lengths = append(s.lengths, make([]lengths, k+1-len(s.lengths))...)
	}
	l := &s.lengths[k]
	if int(l.owner) != t.index {
		*l = lengths{owner: int32(t.index)}
	}
	l.last[0], l.last[1], l.last[2], l.claimed = l.last[1], l.last[2], int32(min(n, math.MaxInt32)), false
}

// Lengths returns the least and the greatest of the last three such lengths. One that is missing counts as 0.
func (s *Scratch) Lengths(t BufferType) (least, greatest int) {
	k := t.lengthsIndex()
	if k >= len(s.lengths) || int(s.lengths[k].owner) != t.index {
		return 0, 0
	}
	last := &s.lengths[k].last
	return int(min(last[0], last[1], last[2])), int(max(last[0], last[1], last[2]))
}

// ClaimLength returns the least of Lengths, but only once for each length noted, and otherwise 0.
// Nested slices all start before any ends, and would each reserve that much.
func (s *Scratch) ClaimLength(t BufferType) int {
	least, _ := s.Lengths(t)
	if least == 0 || s.lengths[t.lengthsIndex()].claimed {
		return 0
	}
	s.lengths[t.lengthsIndex()].claimed = true
	return least
}
