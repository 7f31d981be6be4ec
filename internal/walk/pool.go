package walk

import (
	"slices"
	"sync"
)

// maxPooled bounds the entries that an idle Scratch keeps. Pools are emptied by
// the collector, but a busy one would otherwise hold a huge index for ever.
const maxPooled = 1 << 20

// A Scratch is a reusable index.
type Scratch struct {
	Entries []Entry
	Height  int
	idle    int // uses in a row that needed only a fraction of the memory
}

var scratchPool = sync.Pool{New: func() any { return new(Scratch) }}

// Borrow indexes src in pooled memory.
func Borrow(src []byte) *Scratch {
	s := scratchPool.Get().(*Scratch)
	s.Entries, s.Height = Index(s.Entries, src)
	return s
}

// Keep returns entries that outlast Release. A large index that fits its memory
// is given away, since a copy would double the peak.
func (s *Scratch) Keep() []Entry {
	entries := s.Entries
	if len(entries) < maxPooled/4 || cap(entries) > len(entries)+len(entries)/3 {
		return slices.Clone(entries)
	}
	s.Entries = nil
	return entries
}

// Release gives the index back. Its entries must not be used afterwards.
func (s *Scratch) Release() {
	if s.idle++; cap(s.Entries) <= 4096+4*len(s.Entries) {
		s.idle = 0
	}
	if cap(s.Entries) <= maxPooled && s.idle < 8 {
		scratchPool.Put(s)
	}
}
