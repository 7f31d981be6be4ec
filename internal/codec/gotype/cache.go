package gotype

import (
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

// Cache maps the type word of an interface to a plan. A small direct-mapped
// table answers most look-ups with two loads; a sync.Map holds everything.
type Cache[P any] struct {
	recent [256]atomic.Pointer[entry[P]]
	all    sync.Map
}

type entry[P any] struct {
	word mem.Ptr
	plan P
}

func (c *Cache[P]) slot(word mem.Ptr) *atomic.Pointer[entry[P]] {
	return &c.recent[uint32(uintptr(word))*0x9E3779B1>>24]
}

// Get returns the plan for word, or nil.
func (c *Cache[P]) Get(word mem.Ptr) (plan P) {
	if e := c.slot(word).Load(); e != nil && e.word == word {
		return e.plan
	}
	found, ok := c.all.Load(word)
	if !ok {
		return plan
	}
	e := found.(*entry[P])
	c.slot(word).Store(e)
	return e.plan
}

// Put publishes a finished plan.
func (c *Cache[P]) Put(word mem.Ptr, plan P) {
	e := &entry[P]{word, plan}
	c.all.Store(word, e)
	c.slot(word).Store(e)
}
