// Package names finds the field of a struct that a member's name selects.
//
// Documents mostly repeat one order, so each name remembers the one that followed it, and
// the decoder checks that guess by comparing words with the input. Only a wrong guess
// is hashed. All that a table learns is bounded, can be replaced, and is checked against
// the input before it is used, so it never changes an answer.
package names

import (
	"bytes"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// MaxKey is the longest key that is compared in place. It leaves the decoder within its margin.
const MaxKey = 64

// A Name is one name of a table. The decoder allocates it as the first field of its plan for that member, so one
// pointer leads to both. A type parameter would say so better, but adds 40 KB to every program.
type Name struct {
	next atomic.Pointer[Name]
	// head and tail are the first and the last word of key, which overlap if it is
	// short. mask has the bytes of a key shorter than a word.
	head, tail, mask uint64
	tailAt           int
	key              []byte // `"name":`

	text      string
	hash      uint32
	index     int         // among the fields
	forgotten atomic.Bool // it was an ignored name, and has lost its place
}

// setKey makes n stand for the name text followed by colon.
func (n *Name) setKey(text, colon string) {
	n.text, n.hash = text, Hash(mem.Bytes(text))
	n.key, _ = wire.AppendQuote(make([]byte, 0, max(len(text)+4, 16)), text, 0)
	n.key = append(n.key, colon...)
	if len(n.key) > MaxKey {
		n.matchNothing()
		return
	}
	n.tailAt = max(len(n.key)-8, 0)
	n.mask = 1<<(8*min(len(n.key), 8)) - 1
	n.head = mem.Load64(n.key, 0)
	n.tail = mem.Load64(n.key, n.tailAt)
}

// matchNothing makes n a guess that is always wrong: no word equals both its head and its tail.
func (n *Name) matchNothing() { n.head, n.tail, n.mask, n.tailAt = 0, 1, 1, 0 }

// Next returns the name that has lately followed n.
func (n *Name) Next() *Name { return n.next.Load() }

// KeyLen returns the length of the quoted name with its colon.
func (n *Name) KeyLen() int { return len(n.key) }

// Starts reports whether b starts with n's key.
func (n *Name) Starts(b []byte) bool { return bytes.HasPrefix(b, n.key) }

// SameEnds reports whether the text at b[i:] starts and ends like n's key. b has MaxKey bytes of capacity from i on.
func (n *Name) SameEnds(b []byte, i int) bool {
	return (mem.Load64(b, i)^n.head|(mem.Load64(b, i+n.tailAt)^n.tail))&n.mask == 0
}

// SameMiddle compares what SameEnds does not. They are apart so that both are inlined.
func (n *Name) SameMiddle(b []byte, i int) bool {
	k := 8
	for k < n.tailAt && mem.Load64(b, i+k) == mem.Load64(n.key, k) {
		k += 8
	}
	return k >= n.tailAt
}

// Learn makes next the guess after n.
func (n *Name) Learn(next *Name) {
	if n.Next() != next && !n.forgotten.Load() {
		n.next.Store(next)
	}
}

// A Sampler picks the wrong guesses to learn from. Learning from only a few settles on what
// is usual, and spares other cores most writes when the order keeps changing.
type Sampler uint32

// Due is true for one call in sixteen.
func (s *Sampler) Due() bool {
	*s = *s*1664525 + 1013904223
	return *s>>28 == 0
}
