package names

import "sync/atomic"

// Clients often declare only some of the members that a server sends. Where the others
// are merely skipped, a table learns some of their names, so that they and the members
// after them are guessed like any other. That makes a struct of few fields 1.6 times as fast.
type ignoredNames [128]atomic.Pointer[Name] // open addressing by Hash

// maxProbes bounds the search, since the input chooses the names.
const maxProbes = 4

func (names *ignoredNames) slot(hash, probe uint32) *atomic.Pointer[Name] {
	return &names[(hash+probe)%uint32(len(names))]
}

// Ignored returns the Name that Ignore has made for name, or nil.
func (t *Table) Ignored(name []byte, hash uint32) *Name {
	names := t.ignored.Load()
	if names == nil {
		return nil
	}
	for probe := range uint32(maxProbes) {
		if n := names.slot(hash, probe).Load(); n == nil || n.hash == hash && n.text == string(name) {
			return n
		}
	}
	return nil
}

// Ignore now and then learns a name that matches no field. In a
// full table it replaces another more rarely still, so names that have stopped coming do not stay.
func (t *Table) Ignore(name []byte, hash uint32, sampler *Sampler) {
	if len(name) >= MaxKey || !sampler.Due() {
		return
	}
	if t.ignored.Load() == nil {
		t.ignored.CompareAndSwap(nil, new(ignoredNames))
	}
	names, probe := t.ignored.Load(), uint32(0)
	for probe < maxProbes && names.slot(hash, probe).Load() != nil {
		probe++
	}
	if probe == maxProbes {
		if !sampler.Due() {
			return
		}
		probe = uint32(*sampler) >> 16 % maxProbes
	}
	n := t.newName(NoField)
	n.setKey(string(name), ":")
	n.next.Store(t.none)
	if old := names.slot(hash, probe).Swap(n); old != nil {
		// Guesses may still lead to it. It must not lead on, or such names could form a chain of any length.
		old.forgotten.Store(true)
		old.next.Store(t.none)
	}
}
