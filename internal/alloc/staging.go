package alloc

import (
	"iter"
	"sync"

	"github.com/jink-json/jink/internal/mem"
)

// A Chunk is an array of zero values that is on loan, typed so that the collector sees what is put there.
type Chunk struct {
	Data  mem.Ptr
	cap   int
	next  *Chunk // in a List, or among the idle ones
	stock *stock
}

// Chunks come in three sizes, so a call never holds much more than it fills.
const (
	oneValue = iota
	smallChunk
	largeChunk
	chunkSizes
)

const (
	smallChunkBytes = 1 << 10
	largeChunkBytes = 16 << 10
	// maxIdleBytes bounds what a Staging keeps at hand. Other idle chunks wait in their stock, which the collector empties.
	maxIdleBytes = 128 << 10
	idleSlots    = 256
)

// A stock is the idle chunks of one type and size.
type stock struct {
	typ    *Type
	length int
	bytes  int
	slot   int // in Staging.idle
	pool   sync.Pool
}

func (t *Type) planStocks() {
	for size, bytes := range [chunkSizes]int{0, smallChunkBytes, largeChunkBytes} {
		s := &t.stocks[size]
		s.typ = t
		s.length = max(bytes/max(int(t.Size), 1), 1)
		s.bytes = s.length * int(t.Size)
		s.slot = (t.id*chunkSizes + size) % idleSlots
	}
}

// Staging lends chunks to one call at a time.
type Staging struct {
	idle      *[idleSlots]*Chunk // lists of one stock each; nil if none are kept at hand
	idleBytes int
	mover     mover
}

// KeepChunks lets s keep some chunks at hand, which is faster than their stock. It is not for calls that may wait in Read.
func (s *Staging) KeepChunks() { s.idle = new([idleSlots]*Chunk) }

func (s *Staging) take(from *stock) *Chunk {
	if s.idle != nil {
		if c := s.idle[from.slot%idleSlots]; c != nil && c.stock == from {
			s.idle[from.slot%idleSlots] = c.next
			s.idleBytes -= from.bytes
			c.next = nil
			return c
		}
	}
	if c, ok := from.pool.Get().(*Chunk); ok {
		return c
	}
	var array mem.Slice
	from.typ.makeArray(&array, from.length)
	return &Chunk{Data: array.Data, cap: from.length, stock: from}
}

// giveBack takes back c, whose first used values may have been written.
func (s *Staging) giveBack(c *Chunk, used int) {
	from := c.stock
	s.mover.clear(from.typ, c.Data, used)
	if s.idle == nil || from.bytes > 4*smallChunkBytes {
		c.next = nil
		from.pool.Put(c)
		return
	}
	slot := &s.idle[from.slot%idleSlots]
	if *slot != nil && (*slot).stock != from {
		s.evict(slot)
	}
	if s.idleBytes > maxIdleBytes { // so that types no longer in use cannot crowd out the others
		for k := range s.idle {
			s.evict(&s.idle[k])
		}
	}
	c.next = *slot
	*slot = c
	s.idleBytes += from.bytes
}

// evict moves the chunks of a slot to their stock.
func (s *Staging) evict(slot **Chunk) {
	for *slot != nil {
		c := *slot
		*slot = c.next
		s.idleBytes -= c.stock.bytes
		c.next = nil
		c.stock.pool.Put(c)
	}
}

// TakeOne lends one zero value.
func (s *Staging) TakeOne(t *Type) *Chunk { return s.take(&t.stocks[oneValue]) }

// ClearOne zeroes the value of a chunk from TakeOne.
func (s *Staging) ClearOne(c *Chunk) { s.mover.clear(c.stock.typ, c.Data, 1) }

// ReturnOne takes back a chunk from TakeOne.
func (s *Staging) ReturnOne(c *Chunk) { s.giveBack(c, 1) }

// A List is the elements of a slice whose length is not known yet. The zero value is empty.
type List struct {
	Len         int
	first, last *Chunk
	room        int // in last
}

// Room returns how many more elements fit before Extend is due.
func (l *List) Room() int { return l.room }

// Next returns the place of the next element, for which there is room.
func (l *List) Next(elem *Type) mem.Ptr {
	return mem.Add(l.last.Data, uintptr(l.last.cap-l.room)*elem.Size)
}

// Add counts n elements from Next on as written.
func (l *List) Add(n int) {
	l.Len += n
	l.room -= n
}

// All yields the index and the address of each element.
func (l *List) All(elem *Type) iter.Seq2[int, mem.Ptr] {
	return func(yield func(int, mem.Ptr) bool) {
		c, at := l.first, 0
		for k := range l.Len {
			if at == c.cap {
				c, at = c.next, 0
			}
			if !yield(k, mem.Add(c.Data, uintptr(at)*elem.Size)) {
				return
			}
			at++
		}
	}
}

// Extend makes room in l, which has none.
func (s *Staging) Extend(l *List, elem *Type) {
	size := smallChunk
	if l.Len >= 4*elem.stocks[smallChunk].length {
		size = largeChunk
	}
	c := s.take(&elem.stocks[size])
	if l.last == nil {
		l.first = c
	} else {
		l.last.next = c
	}
	l.last, l.room = c, c.cap
}

// Append adds the n elements at src to l.
func (s *Staging) Append(l *List, elem *Type, src mem.Ptr, n int) {
	for done := 0; done < n; {
		if l.room == 0 {
			s.Extend(l, elem)
		}
		part := min(n-done, l.room)
		s.mover.copy(elem, l.Next(elem), mem.Add(src, uintptr(done)*elem.Size), part)
		l.Add(part)
		done += part
	}
}

// Drain moves the elements of l to the array at dst, or drops them if that is nil. l must not be used again.
func (s *Staging) Drain(l *List, elem *Type, dst mem.Ptr) {
	done := 0
	for c := l.first; c != nil; {
		next, part := c.next, min(c.cap, l.Len-done)
		if dst != nil && part > 0 {
			s.mover.copy(elem, mem.Add(dst, uintptr(done)*elem.Size), c.Data, part)
		}
		s.giveBack(c, part)
		done += part
		c = next
	}
}
