package names

import (
	"math/bits"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A Table has the names of one struct type under one set of flags.
type Table struct {
	Start Name // its Next is the guess for the first member

	names   []*Name // one for each field, in order
	newName func(index int) *Name
	fields  []fields.Field
	flags   option.Flags
	slots   []*Name // open addressing by Hash
	none    *Name   // the guess where there is none

	folds bool // some field matches without regard to case
	// foldsAll is set where names can match although their hashes differ: outside
	// ASCII, or where dashes and underscores are ignored.
	foldsAll bool
	byFolded atomic.Pointer[map[string][]*Name] // by fields.AppendFolded

	spaced  atomic.Pointer[[]*Name]
	ignored atomic.Pointer[ignoredNames]
}

// NoField is the index of a name that is ignored.
const NoField = -1

// New returns the table for list. newName allocates a Name for the field with an index, or for NoField.
func New(list []fields.Field, flags option.Flags, newName func(index int) *Name) *Table {
	t := &Table{fields: list, flags: flags, newName: newName, slots: make([]*Name, 4<<bits.Len(uint(len(list))))}
	t.none = newName(NoField)
	t.none.matchNothing()
	t.names = t.chain(":")
	t.Start.next.Store(t.none)
	if len(list) > 0 {
		t.Start.next.Store(t.names[0])
	}
	for _, n := range t.names {
		t.add(n)
	}
	return t
}

// chain returns a Name for each field, with a key that ends in colon. Each guesses the next one.
func (t *Table) chain(colon string) []*Name {
	all, next := make([]*Name, len(t.fields)), t.none
	for k := len(all) - 1; k >= 0; k-- {
		n := t.newName(k)
		n.setKey(t.fields[k].Name, colon)
		n.index = k
		n.next.Store(next)
		all[k], next = n, n
	}
	return all
}

func (t *Table) add(n *Name) {
	slot := n.hash
	for t.slots[slot&uint32(len(t.slots)-1)] != nil {
		slot++
	}
	t.slots[slot&uint32(len(t.slots)-1)] = n
	if t.fields[n.index].Folds(t.flags) {
		t.folds = true
		t.foldsAll = t.foldsAll || !wire.IsASCII(mem.Bytes(n.text)) || !t.flags.Has(option.CaseSensitiveDelimiter)
	}
}

// Spaced returns the same name as n, a field's, for text with a space before each colon, as
// Jackson prints it. Such names guess each other, so neither layout pays for the other.
func (t *Table) Spaced(n *Name) *Name {
	if t.spaced.Load() == nil {
		t.spaced.CompareAndSwap(nil, new(t.chain(" :")))
	}
	return (*t.spaced.Load())[n.index]
}

// Hash gives the same value to names that differ only in ASCII case. A table's
// slots are fixed by the type, so no input can make it slow.
func Hash(name []byte) uint32 {
	const lower = 0x2020202020202020
	var head, tail uint64
	switch n := len(name); {
	case n >= 8:
		head, tail = mem.Load64(name, 0)|lower, mem.Load64(name, n-8)
		for i := 8; i < n-8; i += 8 {
			head = bits.RotateLeft64(head*0x9E3779B97F4A7C15, 29) ^ (mem.Load64(name, i) | lower)
		}
	case n >= 4:
		head, tail = uint64(mem.Load32(name, 0))|lower, uint64(mem.Load32(name, n-4))
	case n > 0:
		head, tail = uint64(name[0])|uint64(name[n>>1])<<8|lower, uint64(name[n-1])
	}
	hi, lo := bits.Mul64(head+uint64(len(name))^0x9E3779B97F4A7C15, tail|lower^0xD6E8FEB86659FD93)
	return uint32((hi ^ lo) >> 16)
}

// Exact returns the field that is spelled like name, whose Hash is given, or nil.
func (t *Table) Exact(name []byte, hash uint32) *Name {
	for slot := hash; ; slot++ {
		n := *mem.Index(t.slots, int(slot&uint32(len(t.slots)-1)))
		if n == nil || n.hash == hash && n.text == string(name) {
			return n
		}
	}
}

// Loose returns the field that name selects in another spelling, or nil, and whether there is more than one.
func (t *Table) Loose(name []byte, hash uint32) (found *Name, ambiguous bool) {
	if !t.folds {
		return nil, false
	}
	var few [4]*Name
	similar := few[:0]
	if t.foldsAll || !wire.IsASCII(name) {
		var folded [64]byte
		similar = t.foldedNames()[string(fields.AppendFolded(folded[:0], name))]
	} else {
		mask := uint32(len(t.slots) - 1)
		for slot := hash; t.slots[slot&mask] != nil; slot++ {
			if n := t.slots[slot&mask]; n.hash == hash {
				similar = append(similar, n)
			}
		}
	}
	for _, n := range similar {
		if f := &t.fields[n.index]; f.Matches(mem.String(name), t.flags) {
			ambiguous = found != nil
			if !ambiguous || f.Rank < t.fields[found.index].Rank {
				found = n
			}
		}
	}
	return found, ambiguous
}

// Find returns the field that name selects in any spelling, or nil.
func (t *Table) Find(name []byte) *Name {
	hash := Hash(name)
	n := t.Exact(name, hash)
	if n == nil {
		n, _ = t.Loose(name, hash)
	}
	return n
}

// foldedNames makes byFolded on first use, since few inputs need it.
func (t *Table) foldedNames() map[string][]*Name {
	if known := t.byFolded.Load(); known != nil {
		return *known
	}
	byFolded := make(map[string][]*Name, len(t.names))
	for _, n := range t.names {
		folded := string(fields.AppendFolded(nil, mem.Bytes(n.text)))
		byFolded[folded] = append(byFolded[folded], n)
	}
	t.byFolded.Store(&byFolded)
	return byFolded
}
