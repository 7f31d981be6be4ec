package decode

import (
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

// Clients often declare only some of the members that a server sends. Where the others
// are merely skipped, a struct's plan learns some of their names as fields without a
// place, so that they and the members after them are guessed like any other.
type ignoredNames [64]atomic.Pointer[field] // by hashName; a slot is filled once

var skipNode = &node{run: func(d *decoder, _ *node, _ mem.Ptr, i int) int { return d.skip(i) }, guard: guardFields}

// ignoredField returns a field that skips the member with this unknown name, or nil.
func (o *object) ignoredField(name []byte, learn bool) *field {
	names := o.ignored.Load()
	if names == nil {
		if learn {
			o.ignored.CompareAndSwap(nil, new(ignoredNames))
		}
		return nil
	}
	slot := &names[hashName(name)%uint32(len(names))]
	if f := slot.Load(); f != nil && f.Name == string(name) {
		return f
	} else if f == nil && learn && len(name) < maxGuessed {
		f = &field{node: skipNode, object: o}
		f.Name = string(name)
		f.setKey(":")
		f.Next.Store(&noField.Member)
		slot.Store(f)
	}
	return nil
}
