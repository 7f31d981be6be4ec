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

	marks kernel.Marks
}

const (
	filterBits  = 10
	maxCompared = 256 // names in an object without a table
	maxClashes  = 8   // different names with equal hashes in such an object
	maxPooled   = 1 << 20
)

type object struct {
	serial  uint64
	first   int // its first key
	extras  bool
	clashes uint8
	// These are set with extras, when it first needs text or a table.
	textAt, slotsAt, indexed int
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
	namesPool.Put(s)
}

func (s *names) open() {
	s.outer = append(s.outer, s.object)
	s.serials++
	s.object = object{serial: s.serials, first: len(s.keys)}
}

func (s *names) close() {
	if s.extras {
		s.text, s.slots = s.text[:s.textAt], s.slots[:s.slotsAt]
	}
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
	if s.chunked {
		s.useExtras()
		at = ^len(s.text)
		s.text = append(s.text, name...)
	}
	return s.add(src, key{hashName(name), at, len(name)})
}

func isASCII(b []byte) bool {
	var all byte
	for _, c := range b {
		all |= c
	}
	return all < 0x80
}

func (s *names) useExtras() {
	if !s.extras {
		s.extras, s.textAt, s.slotsAt = true, len(s.text), len(s.slots)
	}
}

func (s *names) addDecoded(src, token []byte) bool {
	s.useExtras()
	at := len(s.text)
	s.text, _, _ = wire.AppendUnquote(s.text, token)
	return s.add(src, key{hashName(s.text[at:]), ^at, len(s.text) - at})
}

// hashName mixes a name's length and its first and last eight bytes.
func hashName(name []byte) uint64 {
	n := len(name)
	if n >= 8 {
		return hashEdges(mem.Load64(name, 0), mem.Load64(name, n-8), n)
	}
	var w uint64
	if cap(name) >= 8 {
		w = mem.Load64(name[:8], 0) & (1<<(8*uint(n)&63) - 1)
	} else {
		for i, c := range name {
			w |= uint64(c) << (8 * i)
		}
	}
	return hashEdges(w, w, n)
}

func hashEdges(first, last uint64, size int) uint64 {
	return (first + uint64(size) + bits.RotateLeft64(last, 29)) * 0x9e3779b97f4a7c15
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
	if len(keys) > maxCompared || s.clashes >= maxClashes {
		return s.index(src, keys)
	}
	last := keys[len(keys)-1]
	for i := range keys[:len(keys)-1] {
		if keys[i].hash == last.hash {
			if bytes.Equal(s.bytes(src, keys[i]), s.bytes(src, last)) {
				return false
			}
			s.clashes++
		}
	}
	return true
}

// index brings the object's table up to date, and reports whether its keys all differ.
func (s *names) index(src []byte, keys []key) bool {
	s.useExtras()
	if len(s.slots)-s.slotsAt < 2*len(keys) {
		s.slots = append(s.slots[:s.slotsAt], make([]uint64, 4<<bits.Len(uint(len(keys))))...)
		s.indexed = 0
	}
	table := s.slots[s.slotsAt:]
	const ordinalBits = 40
	for ; s.indexed < len(keys); s.indexed++ {
		name := s.bytes(src, keys[s.indexed])
		hash := maphash.Bytes(nameSeed, name)
		i := int(hash) & (len(table) - 1)
		for ; table[i] != 0; i = (i + 1) & (len(table) - 1) {
			if (table[i]^hash)>>ordinalBits == 0 && bytes.Equal(name, s.bytes(src, keys[table[i]%(1<<ordinalBits)-1])) {
				return false
			}
		}
		table[i] = hash>>ordinalBits<<ordinalBits | uint64(s.indexed+1)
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
