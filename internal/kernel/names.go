package kernel

import "github.com/jink-json/jink/internal/mem"

const filterBits = 10

// A Filter clears most names of being duplicates, with one load. The assembly reads it by name.
type Filter struct {
	Serial  uint64 // of the innermost object
	First   int    // its first key
	Serials uint64 // the highest so far

	// For FilterNames: the lengths of keys and outer, and an object that it may not close.
	Keys, Depth int
	Held        uint64

	// Latest holds, for each hash, the serial number of the last object that had such a
	// name. Serial numbers only grow, so it is never cleared.
	Latest [1 << filterBits]uint64
}

// An Object is a Filter's Serial and First, while an object inside it is open.
type Object struct {
	Serial uint64
	First  int
}

// A Key is a name of an open object.
type Key struct {
	Hash     uint64
	At, Size int
}

// Add notes a name of the innermost object, inside depth others, and reports whether it is
// sure to be new. The depths are spread apart, since nested objects often share names.
func (f *Filter) Add(hash uint64, depth int) bool {
	latest := &f.Latest[(hash>>(64-filterBits)+uint64(depth))%(1<<filterBits)]
	if *latest >= f.Serial {
		return false
	}
	*latest = f.Serial
	return true
}

// HashName mixes the first and last eight bytes of the name src[at:at+size].
// src must have eight bytes from at on.
func HashName(src []byte, at, size int) uint64 {
	const factor = 0x9e3779b97f4a7c15
	w := mem.Load64(src, at)
	if size > 8 {
		return (w + mem.Load64(src, at+size-8)*factor + uint64(size)) * factor
	}
	return w << uint(64-8*size) * factor
}
