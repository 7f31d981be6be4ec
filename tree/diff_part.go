package tree

import (
	"hash/maphash"
	"slices"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
)

// A flatDocument is a document as text and index alone. Diff reads that form,
// because nodes for every value would take several times the memory.
type flatDocument struct {
	src    *source
	hashes map[uint32]uint64 // of some containers, by entry
}

// A part is one value of a flatDocument.
type part struct {
	*flatDocument
	entry uint32
}

func flatten(v *value) (part, error) {
	if v.edited || v.src.index == nil {
		text := v.appendCompact(nil)
		if len(text) > walk.MaxIndexed {
			return part{}, errTooLarge
		}
		v = load(text, nil).v
	}
	return part{&flatDocument{src: v.src}, v.entry}, nil
}

func (p part) place() walk.Entry { return p.src.index[p.entry] }
func (p part) text() []byte      { return p.src.text[p.place().Start:p.place().End] }
func (p part) size() int64       { return int64(p.place().End - p.place().Start) }
func (p part) kind() Kind        { return kindOf[p.src.text[p.place().Start]] }
func (p part) firstChild() part  { return part{p.flatDocument, p.entry + 1} }
func (p part) next() part        { return part{p.flatDocument, p.place().Next} }

// nameToken returns a member's name as it is written.
func (p part) nameToken() []byte {
	start := int(p.place().Name)
	return p.src.text[start:walk.ValueEnd(p.src.text, start)]
}

func (p part) name() string {
	name, _ := walk.Unquote(p.src.text, int(p.place().Name))
	return name
}

// children yields elements or members, shadowed ones included.
func (p part) children(yield func(int, part) bool) {
	end := p.place().Next
	for i, child := 0, p.firstChild(); child.entry < end && yield(i, child); i, child = i+1, child.next() {
	}
}

func (p part) count() (n int) {
	for range p.children {
		n++
	}
	return n
}

// fits reports whether p nests at most room containers.
func (p part) fits(room int) bool {
	if p.kind() < Array || p.size() <= 2*int64(room) {
		return true
	}
	for _, child := range p.children {
		if room == 0 || !child.fits(room-1) {
			return false
		}
	}
	return room > 0
}

var hashSeed = maphash.MakeSeed()

// rememberEvery is the number of levels between remembered hashes. It bounds the
// times that a byte is hashed, and spares ordinary rows an entry each.
const rememberEvery = 4

// hash is the same for equal values, unless they have shadowed members. It also
// returns the levels of containers that it had to go through.
func (p part) hash() (h uint64, levels int) {
	kind := p.kind()
	switch kind {
	case Null, Bool:
		return maphash.Bytes(hashSeed, p.text()) + 1, 0
	case Number:
		return maphash.Comparable(hashSeed, decimal.Parse(mem.String(p.text()))), 0
	case String:
		text, _ := walk.Unquote(p.text(), 0)
		return maphash.String(hashSeed, text), 0
	}
	if h, ok := p.hashes[p.entry]; ok {
		return h, 0
	}
	h = uint64(kind)
	for i, child := range p.children {
		key := uint64(i)
		if kind == Object {
			key = maphash.String(hashSeed, child.name())
		}
		value, below := child.hash()
		h, levels = h+maphash.Comparable(hashSeed, [2]uint64{key, value}), max(levels, below)
	}
	if levels++; levels < rememberEvery {
		return h, levels
	}
	if p.hashes == nil {
		p.hashes = map[uint32]uint64{}
	}
	p.hashes[p.entry] = h
	return h, 0
}

func (p part) elementHashes() []uint32 {
	hashes := make([]uint32, p.count())
	for i, element := range p.children {
		h, _ := element.hash()
		hashes[i] = uint32(h)
	}
	return hashes
}

// A memberTable finds an object's members by name, in eight bytes each.
type memberTable struct {
	object part
	keys   []uint64 // a hash of the name above the inverted entry, so that the last of a name sorts first
}

func nameKey(name string) uint64 { return maphash.String(hashSeed, name) << 32 }

func (p part) members() memberTable {
	keys := make([]uint64, p.count())
	for i, member := range p.children {
		keys[i] = nameKey(member.name()) | uint64(^member.entry)
	}
	slices.Sort(keys)
	return memberTable{p, keys}
}

func (t memberTable) find(name string) (part, bool) {
	key := nameKey(name)
	for i, _ := slices.BinarySearch(t.keys, key); i < len(t.keys) && t.keys[i]>>32 == key>>32; i++ {
		if member := (part{t.object.flatDocument, ^uint32(t.keys[i])}); member.name() == name {
			return member, true
		}
	}
	return part{}, false
}

// visible yields the members that are not shadowed, in order.
func (t memberTable) visible(yield func(string, part) bool) {
	for _, member := range t.object.children {
		name := member.name()
		if last, _ := t.find(name); last == member && !yield(name, member) {
			return
		}
	}
}
