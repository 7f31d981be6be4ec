package gotype

import (
	"reflect"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

// maxScratch bounds the bytes that an idle Scratch keeps.
const maxScratch = 512 << 10

// Shelf names the place where a Scratch keeps the buffers of one element type.
type Shelf struct {
	elem  reflect.Type
	index int
}

var shelves atomic.Int32

// NewShelf returns a new shelf for elements of type elem.
//
//go:noinline
func NewShelf(elem reflect.Type) Shelf { return Shelf{elem, int(shelves.Add(1))} }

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
	idle []*Buffer // by shelf, linked by Next
	held int
	ones []uint8 // by shelf: how many slices in a row had one element
}

// Take returns a buffer of at least n elements.
func (s *Scratch) Take(shelf Shelf, n int) *Buffer {
	if shelf.index < len(s.idle) {
		if b := s.idle[shelf.index]; b != nil {
			s.idle[shelf.index], b.Next = b.Next, nil
			s.held -= b.bytes
			if b.Cap >= n {
				return b
			}
		}
	}
	ptr := reflect.New(reflect.SliceOf(shelf.elem))
	b := &Buffer{view: ptr.Elem(), header: mem.At[mem.Slice](ptr.UnsafePointer())}
	b.view.Grow(n)
	b.Data, b.Cap = b.header.Data, b.header.Cap
	b.bytes = b.Cap*int(shelf.elem.Size()) + 128
	b.layout = layoutOf(shelf.elem)
	return b
}

// Return takes back a buffer whose first used elements may have been written.
func (s *Scratch) Return(shelf Shelf, b *Buffer, used int) {
	if b.bytes > maxScratch/4 {
		return
	}
	if s.held+b.bytes > maxScratch {
		clear(s.idle) // so that types no longer in use cannot crowd out the others
		s.held = 0
	}
	b.Clear(used)
	if shelf.index >= len(s.idle) {
		s.idle = append(s.idle, make([]*Buffer, shelf.index+1-len(s.idle))...)
	}
	b.Next, s.idle[shelf.index] = s.idle[shelf.index], b
	s.held += b.bytes
}

// trustOnes is how many slices of one element make Single true.
const trustOnes = 3

// NoteLength records the length of a slice that was staged on shelf.
func (s *Scratch) NoteLength(shelf Shelf, n int) {
	if shelf.index >= len(s.ones) {
		s.ones = append(s.ones, make([]uint8, shelf.index+1-len(s.ones))...)
	}
	if s.ones[shelf.index] = min(s.ones[shelf.index]+1, trustOnes); n != 1 {
		s.ones[shelf.index] = 0
	}
}

// Single reports whether the next slice of the shelf is likely to have one element.
func (s *Scratch) Single(shelf Shelf) bool {
	return shelf.index < len(s.ones) && s.ones[shelf.index] == trustOnes
}
