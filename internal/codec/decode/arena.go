package decode

import (
	"bytes"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// An Arena supplies the memory of decoded values, and takes it all back at once.
//
// A value that is used too late must do no harm, so memory is only reused for what it can
// pass for. Text and numbers, for which any bits are valid, share one slab. Every other type
// has a pool of its own (arena_pool.go); even bool, since the compiler relies on it being 0 or 1.
// Map keys stay outside, as nothing says what a map does when its keys change.
type Arena struct {
	slab    []byte
	used    int
	demand  demand
	retired [][]byte // the used parts of earlier slabs, if they are to be poisoned

	pools  []*pool
	byType map[reflect.Type]*pool
	byNode []*pool // a cache of byType, by node.id
	// These hold what interfaces point to.
	strings, lists *pool

	// The decoder's buffers, which its own pool would drop when large.
	tmp      []byte
	words    []uint64
	elements []any

	busy     bool   // a call is under way
	heapSlab []byte // the call's ordinary slab, between two uses
	heapUsed int
}

// nodeCount gives each node its id.
var nodeCount atomic.Int32

// V1 returns the plans and the settings of encoding/json's Unmarshal.
var V1 = sync.OnceValues(func() (*Plans, *option.Config) {
	cfg := option.ForV1(option.V1)
	return For(cfg), cfg
})

// UnmarshalIn is Unmarshal with memory from a.
func (ps *Plans) UnmarshalIn(a *Arena, data []byte, v any, cfg *option.Config, src Source) error {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil || target.std || a.busy {
		return ps.Unmarshal(data, v, cfg, src)
	}
	if mem.Overlap(data, a.slab[a.used:]) { // it is from before a Reset, and would be written over
		data = bytes.Clone(data)
	}
	d := ps.begin(cfg, target)
	d.unmarshalIn(a, data, v, src)
	return d.end()
}

func (d *decoder) unmarshalIn(a *Arena, data []byte, v any, src Source) {
	a.busy = true
	d.swapBuffers(a)
	d.enterArena(a)
	defer func() { // the arena outlives a panic in a method
		d.leaveArena()
		d.swapBuffers(a)
		a.busy, a.heapSlab, a.heapUsed = false, nil, 0
	}()
	d.unmarshal(data, v, src)
}

func (d *decoder) swapBuffers(a *Arena) {
	d.tmp, a.tmp = a.tmp, d.tmp
	d.words, a.words = a.words, d.words
	d.elements, a.elements = a.elements, d.elements
}

// leaveArena makes d allocate as usual until enterArena is given the result.
func (d *decoder) leaveArena() *Arena {
	a := d.arena
	if a != nil {
		a.slab, a.used = d.slab, d.used
		d.arena, d.slab, d.used = nil, a.heapSlab, a.heapUsed
	}
	return a
}

func (d *decoder) enterArena(a *Arena) {
	if a != nil {
		a.heapSlab, a.heapUsed = d.slab, d.used
		d.arena, d.slab, d.used = a, a.slab, a.used
	}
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
		for _, slab := range append(a.retired, a.slab[:a.used]) {
			poisonBytes(slab)
		}
		a.retired = nil
	}
	limit := a.demand.limit()
	if cap(a.tmp) > limit || 8*cap(a.words) > 2*limit || 16*cap(a.elements) > 4*limit {
		a.tmp, a.words, a.elements = nil, nil, nil
	}
	if size := a.demand.settle(a.used, len(a.slab)); size != len(a.slab) {
		a.slab = make([]byte, max(size, firstArenaChunk))
	}
	a.used = 0
	for _, p := range a.pools {
		p.reset(reusePointers || p.plain)
	}
}

// poolOf returns the pool for values of n.
func (a *Arena) poolOf(n *node) *pool {
	if int(n.id) < len(a.byNode) && a.byNode[n.id] != nil {
		return a.byNode[n.id]
	}
	return a.cachePool(n)
}

func (a *Arena) cachePool(n *node) *pool {
	if missing := int(n.id) + 1 - len(a.byNode); missing > 0 {
		a.byNode = append(a.byNode, make([]*pool, missing)...)
	}
	a.byNode[n.id] = a.poolOfType(n.typ.Type)
	return a.byNode[n.id]
}

func (a *Arena) poolOfType(t reflect.Type) *pool {
	p := a.byType[t]
	if p == nil {
		if a.byType == nil {
			a.byType = map[reflect.Type]*pool{}
		}
		p = newPool(t)
		a.byType[t], a.pools = p, append(a.pools, p)
	}
	return p
}
