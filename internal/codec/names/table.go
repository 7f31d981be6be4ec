package names

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A Table has the names of one struct type under one set of flags.
type Table[F any] struct {
	Start Name[F]   // its Next is the guess for the first member
	Names []Name[F] // one for each field, in order

	fields []fields.Field
	flags  option.Flags
	slots  []*Name[F] // open addressing by Hash
	none   Name[F]    // the guess where there is none

	folds bool // some field matches without regard to case
	// foldsAll is set where names can match although their hashes differ: outside
	// ASCII, or where dashes and underscores are ignored.
	foldsAll bool
	byFolded func() map[string][]*Name[F] // by fields.AppendFolded

	spaced  func() []Name[F]
	ignored atomic.Pointer[ignoredNames[F]]
}

// New returns the table for list. The caller fills in each Plan before any other use.
func New[F any](list []fields.Field, flags option.Flags) *Table[F] {
	t := &Table[F]{fields: list, flags: flags, slots: make([]*Name[F], 4<<bits.Len(uint(len(list))))}
	t.none.matchNothing()
	t.Names = t.chain(":")
	t.Start.next.Store(&t.none)
	if len(list) > 0 {
		t.Start.next.Store(&t.Names[0])
	}
	for k := range t.Names {
		t.add(&t.Names[k])
	}
	t.byFolded = sync.OnceValue(t.foldNames)
	t.spaced = sync.OnceValue(t.spaceNames)
	return t
}

// chain returns a Name for each field, with a key that ends in colon. Each guesses the next one.
func (t *Table[F]) chain(colon string) []Name[F] {
	all, next := make([]Name[F], len(t.fields)), &t.none
	for k := len(all) - 1; k >= 0; k-- {
		all[k].setKey(t.fields[k].Name, colon)
		all[k].index = k
		all[k].next.Store(next)
		next = &all[k]
	}
	return all
}

func (t *Table[F]) add(n *Name[F]) {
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
func (t *Table[F]) Spaced(n *Name[F]) *Name[F] { return &t.spaced()[n.index] }

func (t *Table[F]) spaceNames() []Name[F] {
	all := t.chain(" :")
	for k := range all {
		all[k].Plan = t.Names[k].Plan
	}
	return all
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
func (t *Table[F]) Exact(name []byte, hash uint32) *Name[F] {
	for slot := hash; ; slot++ {
		n := *mem.Index(t.slots, int(slot&uint32(len(t.slots)-1)))
		if n == nil || n.hash == hash && n.text == string(name) {
			return n
		}
	}
}

// Loose returns the field that name selects in another spelling, or nil, and whether there is more than one.
func (t *Table[F]) Loose(name []byte, hash uint32) (found *Name[F], ambiguous bool) {
	if !t.folds {
		return nil, false
	}
	var few [4]*Name[F]
	similar := few[:0]
	if t.foldsAll || !wire.IsASCII(name) {
		var folded [64]byte
		similar = t.byFolded()[string(fields.AppendFolded(folded[:0], name))]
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
func (t *Table[F]) Find(name []byte) *Name[F] {
	hash := Hash(name)
	n := t.Exact(name, hash)
	if n == nil {
		n, _ = t.Loose(name, hash)
	}
	return n
}

func (t *Table[F]) foldNames() map[string][]*Name[F] {
	byFolded := make(map[string][]*Name[F], len(t.Names))
	for k := range t.Names {
		n := &t.Names[k]
		folded := string(fields.AppendFolded(nil, mem.Bytes(n.text)))
		byFolded[folded] = append(byFolded[folded], n)
	}
	return byFolded
}
