package decode

import (
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

// Clients often declare only some of the members that a server sends. Where the others
// are merely skipped, a struct's plan learns some of their names as fields without a
// place, so that they and the members after them are guessed like any other.
type ignoredNames [128]atomic.Pointer[field] // open addressing by hashName; a slot is filled once

// maxProbes bounds the search, since the input chooses the names.
const maxProbes = 4

var skipNode = &node{guard: guardFields}

// Inside Go 1.26's encoding/json, naming the step in the declaration would make an initialization cycle.
func init() { skipNode.run = func(d *decoder, _ *node, _ mem.Ptr, i int) int { return d.skip(i) } }

// ignoredField returns the field that skips the member with this name, or nil.
func (o *object) ignoredField(name []byte, hash uint32) *field {
	names := o.ignored.Load()
	for probe := hash; names != nil && probe != hash+maxProbes; probe++ {
		if f := names[probe%uint32(len(names))].Load(); f == nil || f.hash == hash && f.Name == string(name) {
			return f
		}
	}
	return nil
}

// ignore learns a name that matches no field, if there is room for it.
func (o *object) ignore(name []byte, hash uint32) {
	if o.ignored.Load() == nil {
		o.ignored.CompareAndSwap(nil, new(ignoredNames))
	}
	names := o.ignored.Load()
	for probe := hash; len(name) < maxGuessed && probe != hash+maxProbes; probe++ {
		if slot := &names[probe%uint32(len(names))]; slot.Load() == nil {
			f := &field{node: skipNode, object: o, hash: hash}
			f.Name = string(name)
			f.setKey(":")
			f.Next.Store(&noField.Member)
			slot.Store(f)
			return
		}
	}
}
