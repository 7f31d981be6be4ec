// Package pool lends byte buffers by size class, so that a caller never gets a
// buffer much larger than it has asked for, whatever other calls have grown.
//
// A buffer has one holder. Put it back only if nothing refers to it any more. After a
// panic or a failed Read, someone else still may, so leave it to the collector.
package pool

import (
	"math/bits"
	"sync"

	"github.com/jink-json/jink/internal/mem"
)

// MinSize is the capacity of the smallest class. Each class is twice the one before.
const MinSize = 1 << minShift

const minShift = 9

// classes hold the address of each buffer's first byte, since a slice would have to be boxed.
var classes [bits.UintSize - 1 - minShift]sync.Pool

// Get returns an empty buffer whose capacity is the least power of two that is
// at least n and at least MinSize. Its bytes are left from earlier holders.
func Get(n int) []byte {
	class := max(bits.Len(uint(max(n, 1)-1))-minShift, 0)
	if class >= len(classes) {
		return make([]byte, 0, n)
	}
	size := MinSize << class
	first, _ := classes[class].Get().(*byte)
	if first == nil {
		return make([]byte, 0, size)
	}
	b := mem.Span(mem.Addr(first), size)
	noteTaken(b)
	return b[:0]
}

// Put gives b to later callers of Get. b starts where its allocation does, as a buffer from Get or
// append does. One whose capacity is not that of a class is left to the collector.
func Put(b []byte) {
	size := cap(b)
	if size < MinSize || size&(size-1) != 0 {
		return
	}
	b = b[:size]
	noteReturned(b)
	classes[bits.TrailingZeros(uint(size))-minShift].Put(&b[0])
}
