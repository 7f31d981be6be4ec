package scan

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"sync"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// names finds duplicate member names, in three tiers. A filter on a cheap hash
// clears nearly every name with one load. A name that it does not clear is
// compared with the object's others. An object in which that gets expensive
// moves to a randomly seeded table, so no input makes the work quadratic.
type names struct {
	object          // the innermost
	outer  []object // those around it
	keys   []key    // the names of all open objects
	text   []byte   // the names that are not in the input as they are
	slots  []uint64 // the tables of all open objects: a hash above an ordinal

	extra  extra   // of the innermost object that has one
	extras []extra // of those around it

	// The name being scanned.
	start   int64  // index of its opening quote; negative if in an earlier chunk
	escaped bool   // it may differ from its decoded form
	head    []byte // its part in earlier chunks
	pending bool   // the kernel's last marks ended inside it

	lenient bool // names may hold invalid UTF-8, which compares as U+FFFD
	chunked bool // the input does not last, so every name is copied

	// latest holds, for each hash, the serial number of the last object that had
	// such a name. Serial numbers only grow, so it is never cleared.
	serials uint64
	latest  [1 << filterBits]uint64

	marks  kernel.Marks
	hashes [256]uint64 // of a run of marks
}

const (
	filterBits  = 10
	maxCompared = 256 // names in an object without a table
	maxClashes  = 8   // different names with equal hashes in such an object
	maxPooled   = 1 << 20
)

type object struct {
	serial uint64
	first  int // its first key
}

// An extra is the state of an object that has needed text or a table.
type extra struct {
	serial                            uint64
	textAt, slotsAt, indexed, clashes int
}

// A key is src[at:at+size] or, for a negative at, the same from ^at in text.
type key struct {
	hash     uint64
	at, size int
}

var (
	namesPool = sync.Pool{New: func() any { return new(names) }}
	nameSeed  = maphash.MakeSeed()
)

func newNames(mode Mode, chunked bool) *names {
	s := namesPool.Get().(*names)
	s.lenient, s.chunked, s.pending = mode&CheckUTF8 == 0, chunked, false
	return s
}

func (s *names) release() {
	if 24*cap(s.keys)+8*cap(s.slots)+cap(s.text)+cap(s.head) > maxPooled {
		return
	}
	s.outer, s.keys, s.text, s.slots = s.outer[:0], s.keys[:0], s.text[:0], s.slots[:0]
	s.extra, s.extras = extra{}, s.extras[:0]
	namesPool.Put(s)
}

func (s *names) open() {
	s.outer = append(s.outer, s.object)
	s.serials++
	s.object = object{serial: s.serials, first: len(s.keys)}
}

func (s *names) close() {
	if s.extra.serial == s.serial {
		s.text, s.slots = s.text[:s.extra.textAt], s.slots[:s.extra.slotsAt]
		s.extra, s.extras = s.extras[len(s.extras)-1], s.extras[:len(s.extras)-1]
	}
	s.pop()
}

func (s *names) pop() {
	s.keys = s.keys[:s.first]
	s.object = s.outer[len(s.outer)-1]
	s.outer = s.outer[:len(s.outer)-1]
}

// begin notes that a name starts with the quote at index i.
func (s *names) begin(i int) { s.start, s.escaped = int64(i), false }

// end adds the name that ends with the quote at src[i], and reports whether it is new.
func (s *names) end(src []byte, i int) bool {
	if s.start < 0 {
		s.head = append(s.head, src[:i+1]...)
		return s.addDecoded(src, s.head)
	}
	name := src[s.start+1 : i]
	if s.escaped || s.lenient && !isASCII(name) {
		return s.addDecoded(src, src[s.start:i+1])
	}
	at := i - len(name)
	hash := hashName(src, at, len(name))
	if s.chunked {
		s.useExtra()
		at = ^len(s.text)
		s.text = append(s.text, name...)
	}
	return s.add(src, key{hash, at, len(name)})
}

func isASCII(b []byte) bool {
	var all byte
	for _, c := range b {
		all |= c
	}
	return all < 0x80
}

func (s *names) useExtra() {
	if s.extra.serial != s.serial {
		s.extras = append(s.extras, s.extra)
		s.extra = extra{serial: s.serial, textAt: len(s.text), slotsAt: len(s.slots)}
	}
}

func (s *names) addDecoded(src, token []byte) bool {
	s.useExtra()
	at := len(s.text)
	s.text, _, _ = wire.AppendUnquote(s.text, token)
	return s.add(src, key{hashName(s.text, at, len(s.text)-at), ^at, len(s.text) - at})
}

// hashAt mixes the length and the first and last eight bytes of the name
// src[at:at+size], with no branch. src must have eight bytes from at on.
func hashAt(src []byte, at, size int) uint64 {
	mask := uint64(1)<<(8*uint64(size)) - 1
	last := mem.Load64(src, at+(size-8)&int(int64(mask)>>63)) & mask
	return (mem.Load64(src, at)&mask + uint64(size) + bits.RotateLeft64(last, 29)) * 0x9e3779b97f4a7c15
}

// hashName is hashAt for a name that may be too near the end of src.
func hashName(src []byte, at, size int) uint64 {
	if at+8 > len(src) {
		var padded [8]byte
		copy(padded[:], src[at:])
		return hashAt(padded[:], 0, size)
	}
	return hashAt(src, at, size)
}

// filterSlot spreads the levels apart, since nested objects often share names.
func filterSlot(hash uint64, depth int) uint64 {
	return (hash>>(64-filterBits) + uint64(depth)) % (1 << filterBits)
}

func (s *names) add(src []byte, k key) bool {
	s.keys = append(s.keys, k)
	latest := &s.latest[filterSlot(k.hash, len(s.outer))]
	if *latest >= s.serial {
		return s.lastIsNew(src)
	}
	*latest = s.serial
	return true
}

func (s *names) bytes(src []byte, k key) []byte {
	if k.at < 0 {
		return s.text[^k.at:][:k.size]
	}
	return src[k.at:][:k.size]
}

// lastIsNew reports whether the last key differs from the others of its object.
func (s *names) lastIsNew(src []byte) bool {
	keys := s.keys[s.first:]
	if len(keys) > maxCompared || s.extra.serial == s.serial && s.extra.clashes >= maxClashes {
		return s.index(src, keys)
	}
	last := keys[len(keys)-1]
	for i := range keys[:len(keys)-1] {
		if keys[i].hash == last.hash {
			if bytes.Equal(s.bytes(src, keys[i]), s.bytes(src, last)) {
				return false
			}
			s.useExtra()
			s.extra.clashes++
		}
	}
	return true
}

// index brings the object's table up to date, and reports whether its keys all differ.
func (s *names) index(src []byte, keys []key) bool {
	s.useExtra()
	if len(s.slots)-s.extra.slotsAt < 2*len(keys) {
		s.slots = append(s.slots[:s.extra.slotsAt], make([]uint64, 4<<bits.Len(uint(len(keys))))...)
		s.extra.indexed = 0
	}
	table := s.slots[s.extra.slotsAt:]
	const ordinalBits = 40
	for ; s.extra.indexed < len(keys); s.extra.indexed++ {
		name := s.bytes(src, keys[s.extra.indexed])
		hash := maphash.Bytes(nameSeed, name)
		i := int(hash) & (len(table) - 1)
		for ; table[i] != 0; i = (i + 1) & (len(table) - 1) {
			if (table[i]^hash)>>ordinalBits == 0 && bytes.Equal(name, s.bytes(src, keys[table[i]%(1<<ordinalBits)-1])) {
				return false
			}
		}
		table[i] = hash>>ordinalBits<<ordinalBits | uint64(s.extra.indexed+1)
	}
	return true
}

// carry saves the part of an unfinished name that is in chunk.
func (s *names) carry(chunk []byte) {
	if s.start >= 0 {
		s.head = s.head[:0]
	}
	s.head = append(s.head, chunk[max(s.start, 0):]...)
	s.start -= int64(len(chunk))
}
