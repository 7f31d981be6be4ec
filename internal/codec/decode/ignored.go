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
	hash := hashName(name)
	for probe := range uint32(maxProbes) {
		slot := &names[(hash+probe)%uint32(len(names))]
		f := slot.Load()
		if f == nil {
			if learn && len(name) < maxGuessed {
				slot.Store(o.newIgnored(name, hash))
			}
			break
		}
		if f.hash == hash && f.Name == string(name) {
			return f
		}
	}
	return nil
}

func (o *object) newIgnored(name []byte, hash uint32) *field {
	f := &field{node: skipNode, object: o, hash: hash}
	f.Name = string(name)
	f.setKey(":")
	f.Next.Store(&noField.Member)
	return f
}
