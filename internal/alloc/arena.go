package alloc

import (
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/mem"
)

// An Arena supplies the memory of decoded values, and takes it all back at once.
//
// Memory is reused only for the same type, so a stale pointer still sees a valid value: the
// bytes of strings share one block, and every other type has a pool of its own.
type Arena struct {
	text    Block
	demand  demand
	retired [][]byte // the used parts of this round's earlier blocks, if they are to be poisoned

	pools     []*pool // open addressing by Type.id; the length is a power of two
	poolCount int
	mover     mover
	busy      bool // a call is under way
}

// Busy reports whether a call is using a, as it is for a method that the call runs.
func (a *Arena) Busy() bool { return a.busy }

// MayOverwrite reports whether data is from before a Reset, and lies where a will write next.
func (a *Arena) MayOverwrite(data []byte) bool {
	if mem.Overlap(data, a.text.buf[a.text.used:]) {
		return true
	}
	if len(a.pools) == 0 {
		return false
	}
	p := *a.slotOf(byteType())
	return p != nil && p.cap > 0 && mem.Overlap(data, mem.Span(p.chunk, p.cap)[p.used:])
}

// Begin makes a take its memory from arena, until End.
func (a *Allocator) Begin(arena *Arena) {
	arena.busy = true
	a.Resume(arena)
}

// End undoes Begin, also where a panic has left the arena suspended.
func (a *Allocator) End(arena *Arena) {
	a.Suspend()
	arena.busy = false
}

// Suspend makes a allocate on the heap until Resume is given the result, which may be nil.
func (a *Allocator) Suspend() *Arena {
	arena := a.arena
	if arena != nil {
		arena.text = a.text
		a.text = a.heapText
		a.arena = nil
	}
	return arena
}

// Resume undoes Suspend.
func (a *Allocator) Resume(arena *Arena) {
	if arena != nil {
		a.heapText = a.text
		a.text = arena.text
		a.arena = arena
	}
}

// renewText gives b, which is the arena's block, room for n bytes.
func (a *Arena) renewText(b *Block, n int) {
	if poisons {
		a.retired = append(a.retired, b.buf[:b.used])
	}
	*b = Block{buf: make([]byte, a.demand.next(b.used, n))}
}

// Reset takes back all memory. During a call it does nothing.
func (a *Arena) Reset() { a.reset(true) }

// ResetPlain is Reset for values that a careless goroutine may read while another decodes.
// It leaves memory that holds pointers to the collector, since a slice, a string or an
// interface that is read while it is written can point anywhere.
func (a *Arena) ResetPlain() { a.reset(false) }

func (a *Arena) reset(reusePointers bool) {
	if a.busy {
		return
	}
	if poisons {
		for _, text := range append(a.retired, a.text.buf[:a.text.used]) {
			poisonBytes(text)
		}
		a.retired = nil
	}
	if size := a.demand.settle(a.text.used, len(a.text.buf)); size != len(a.text.buf) {
		a.text.buf = make([]byte, max(size, firstArenaChunk))
	}
	a.text.used = 0
	for _, p := range a.pools {
		if p != nil {
			p.reset(reusePointers || p.typ.plain)
		}
	}
}

// poolOf returns the pool for values of type t.
func (a *Arena) poolOf(t *Type) *pool {
	if k := t.id & (len(a.pools) - 1); uint(k) < uint(len(a.pools)) {
		if p := a.pools[k]; p != nil && p.typ == t {
			return p
		}
	}
	return a.findPool(t)
}

func (a *Arena) findPool(t *Type) *pool {
	if 2*a.poolCount >= len(a.pools) {
		old := a.pools
		a.pools = make([]*pool, max(4*len(old), 16))
		for _, p := range old {
			if p != nil {
				*a.slotOf(p.typ) = p
			}
		}
	}
	slot := a.slotOf(t)
	if *slot == nil {
		*slot = &pool{typ: t, mover: &a.mover}
		a.poolCount++
	}
	return *slot
}

// slotOf returns where the pool for t is, or would be.
func (a *Arena) slotOf(t *Type) **pool {
	for k := t.id; ; k++ {
		if slot := &a.pools[k&(len(a.pools)-1)]; *slot == nil || (*slot).typ == t {
			return slot
		}
	}
}

// grownCap returns the capacity that slices.Grow gives an empty slice for n bytes.
func grownCap(n int) int {
	const page = 8 << 10
	caps := *smallCaps()
	if k, _ := slices.BinarySearch(caps, n); k < len(caps) {
		return caps[k]
	}
	return (n + page - 1) &^ (page - 1)
}

// smallCaps is a pointer because each other shape of OnceValue adds 5 KB to a program.
var smallCaps = sync.OnceValue(func() *[]int {
	var caps []int
	for n := 0; n < 32<<10; {
		n = cap(slices.Grow([]byte{}, n+1))
		caps = append(caps, n)
	}
	return &caps
})
