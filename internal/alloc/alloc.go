// Package alloc makes the memory of decoded values. It alone knows whether that comes
// from the heap or from an [Arena].
//
// On the heap, a pointer's target and a slice are each an allocation of their own, so
// finalizers and weak pointers work on them. Only what cannot change is shared: short
// strings and boxed scalars are cut from blocks of [BlockSize] bytes.
//
//	alloc.go    pointer targets and slices
//	text.go     strings, and the boxes behind interfaces
//	type.go     what the package knows about a Go type
//	staging.go  where a list waits until its length is known
//	arena*.go   memory that is used again
package alloc

import (
	"reflect"
	"slices"

	"github.com/jink-json/jink/internal/mem"
)

// An Allocator serves one call at a time. The zero value allocates on the heap.
type Allocator struct {
	text     Block  // the arena's, while there is one
	heapText Block  // the heap's, while there is an arena
	arena    *Arena // nil in ordinary calls
	Staging  Staging
}

// noElements is where empty slices point, since nil would make them null.
var noElements = mem.Data([]byte{})

// Empty returns a slice that has no elements and is not nil.
func Empty() mem.Slice { return mem.Slice{Data: noElements} }

// New returns the address of a new zero value. Common shapes bypass reflect.
func (a *Allocator) New(t *Type) mem.Ptr {
	if a.arena != nil {
		return a.arena.poolOf(t).take(1)
	}
	switch t.shape {
	case byteShape:
		return mem.Addr(new(uint8))
	case uint32Shape:
		return mem.Addr(new(uint32))
	case uint64Shape:
		return mem.Addr(new(uint64))
	case stringShape:
		return mem.Addr(new(string))
	case sliceShape:
		return mem.Addr(new(mem.Slice))
	case pointerShape:
		return mem.Addr(new(mem.Ptr))
	}
	return reflect.New(t.typ).UnsafePointer()
}

// New returns the address of a new zero value on the heap.
func (t *Type) New() mem.Ptr { return heap.New(t) }

// heap is an Allocator without an arena, for methods that change nothing in it.
var heap Allocator

// Make sets *s to a new slice of n > 0 zero elements, with no spare capacity.
func (a *Allocator) Make(elem *Type, s *mem.Slice, n int) {
	if a.arena != nil {
		s.Data = a.arena.poolOf(elem).take(n)
	} else {
		elem.makeArray(s, n)
	}
	s.Len, s.Cap = n, n
}

// makeArray points s.Data to n > 0 new elements on the heap.
func (t *Type) makeArray(s *mem.Slice, n int) {
	switch {
	case t.plain: // the allocator aligns bytes as far as their number allows
		s.Data = mem.Data(make([]byte, n*int(t.Size)))
	case t.shape == stringShape:
		s.Data = mem.Data(make([]string, n))
	case t.shape == sliceShape:
		s.Data = mem.Data(make([]mem.Slice, n))
	case t.shape == pointerShape:
		s.Data = mem.Data(make([]mem.Ptr, n))
	default:
		s.Len, s.Cap = 0, 0
		t.sliceAt(s).Grow(n)
	}
}

// CopyOf returns a new slice of the n > 0 elements at src, which hold no pointers.
func (a *Allocator) CopyOf(elem *Type, src mem.Ptr, n int) mem.Slice {
	from := mem.Span(src, n*int(elem.Size))
	if a.arena != nil {
		data := a.arena.poolOf(elem).takeUncleared(n)
		copy(mem.Span(data, len(from)), from)
		return mem.Slice{Data: data, Len: n, Cap: n}
	}
	made := make([]byte, len(from)) // the compiler joins this with the copy, and so zeroes nothing
	copy(made, from)
	return mem.Slice{Data: mem.Data(made), Len: n, Cap: n}
}

// Grow adds capacity to *s, whose length is its capacity, as appending n elements would. An arena may add only one.
func (a *Allocator) Grow(elem *Type, s *mem.Slice, n int) {
	if a.arena != nil && elem.Size > 0 {
		a.arena.poolOf(elem).grow(s)
		return
	}
	if s.Cap == 0 && n == 1 && !elem.plain { // this needs less of reflect
		*s = mem.Slice{Data: elem.New(), Cap: 1}
		return
	}
	elem.sliceAt(s).Grow(n)
}

// GrowsWithoutCopying reports whether Grow mostly extends a slice where it is, so that staging would not pay.
func (a *Allocator) GrowsWithoutCopying() bool { return a.arena != nil }

// CopyBytes returns append(old[:0], b...).
func (a *Allocator) CopyBytes(old, b []byte) []byte {
	if a.arena != nil && cap(old) < len(b) {
		old = mem.Span(a.arena.poolOf(byteType()).takeUncleared(len(b)), len(b))
	}
	return append(old[:0], b...)
}

// Bytes returns slices.Grow([]byte{}, n).
func (a *Allocator) Bytes(n int) []byte {
	if a.arena == nil || n == 0 {
		return slices.Grow([]byte{}, n)
	}
	size := grownCap(n)
	return mem.Span(a.arena.poolOf(byteType()).take(size), size)[:0]
}
