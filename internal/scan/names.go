package scan

import (
	"bytes"
	"sync"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/wire"
)

// names finds duplicate member names, in three tiers. A filter on a cheap hash
// clears nearly every name with one load. A name that it does not clear is
// compared with the object's others. An object in which that gets expensive
// moves to a nameset.Set, so no input makes the work quadratic.
//
// With a Set for every object, BenchmarkDocuments/ValidStrict takes over twice as long.
type names struct {
	outer []kernel.Object // those around the innermost
	keys  []kernel.Key    // the names of all open objects; a negative At stands for ^At in text
	text  []byte          // the names that are not in the input as they are
	sets  nameset.Pool

	extra  extra   // of the innermost object that has one
	extras []extra // of those around it

	// The name being scanned.
	start   int64  // index of its opening quote; negative if in an earlier chunk
	escaped bool   // it may differ from its decoded form
	head    []byte // its part in earlier chunks
	pending bool   // the kernel's last marks ended inside it

	lenient bool // names may hold invalid UTF-8, which compares as U+FFFD
	chunked bool // the input does not last, so every name is copied

	kernel.Filter
	marks kernel.Marks
}

const (
	maxCompared = 256 // names in an object without a set
	maxClashes  = 8   // different names with equal hashes in such an object
	maxPooled   = 1 << 20
)

// An extra is the state of an object that has needed text or a set.
type extra struct {
	serial                   uint64
	textAt, indexed, clashes int
	set                      *nameset.Set
}

var namesPool = sync.Pool{New: func() any { return new(names) }}

func newNames(mode Mode, chunked bool) *names {
	s := namesPool.Get().(*names)
	s.lenient, s.chunked, s.pending = mode&CheckUTF8 == 0, chunked, false
	return s
}

func (s *names) release() {
	if 24*cap(s.keys)+cap(s.text)+cap(s.head) > maxPooled {
		return
	}
	s.outer, s.keys, s.text = s.outer[:0], s.keys[:0], s.text[:0]
	clear(s.extras)
	s.extra, s.extras = extra{}, s.extras[:0]
	namesPool.Put(s)
}

func (s *names) open() {
	s.outer = append(s.outer, kernel.Object{Serial: s.Serial, First: s.First})
	s.Serials++
	s.Serial, s.First = s.Serials, len(s.keys)
}

func (s *names) close() {
	if s.extra.serial == s.Serial {
		s.sets.Return(s.extra.set)
		s.text = s.text[:s.extra.textAt]
		last := len(s.extras) - 1
		s.extra, s.extras[last].set, s.extras = s.extras[last], nil, s.extras[:last]
	}
	outer := s.outer[len(s.outer)-1]
	s.keys, s.outer = s.keys[:s.First], s.outer[:len(s.outer)-1]
	s.Serial, s.First = outer.Serial, outer.First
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
	if s.escaped || s.lenient && !wire.IsASCII(name) {
		return s.addDecoded(src, src[s.start:i+1])
	}
	at := i - len(name)
	hash := hashName(src, at, len(name))
	if s.chunked {
		s.useExtra()
		at = ^len(s.text)
		s.text = append(s.text, name...)
	}
	return s.add(src, kernel.Key{Hash: hash, At: at, Size: len(name)})
}

//go:noinline
func (s *names) useExtra() {
	if s.extra.serial != s.Serial {
		s.extras = append(s.extras, s.extra)
		s.extra = extra{serial: s.Serial, textAt: len(s.text)}
	}
}

func (s *names) addDecoded(src, token []byte) bool {
	s.useExtra()
	at := len(s.text)
	s.text, _, _ = wire.AppendUnquote(s.text, token)
	return s.add(src, kernel.Key{Hash: hashName(s.text, at, len(s.text)-at), At: ^at, Size: len(s.text) - at})
}

// hashName is kernel.HashName for a name that may be too near the end of src.
func hashName(src []byte, at, size int) uint64 {
	if at+8 > len(src) {
		var padded [8]byte
		copy(padded[:], src[at:])
		return kernel.HashName(padded[:], 0, size)
	}
	return kernel.HashName(src, at, size)
}

func (s *names) add(src []byte, k kernel.Key) bool {
	s.keys = append(s.keys, k)
	return s.Add(k.Hash, len(s.outer)) || s.lastIsNew(src)
}

//go:noinline
func (s *names) bytes(src []byte, k kernel.Key) []byte {
	if k.At < 0 {
		return s.text[^k.At:][:k.Size]
	}
	return src[k.At:][:k.Size]
}

// lastIsNew reports whether the last key differs from the others of its object.
func (s *names) lastIsNew(src []byte) bool {
	keys := s.keys[s.First:]
	if len(keys) > maxCompared || s.extra.serial == s.Serial && s.extra.clashes >= maxClashes {
		return s.index(src, keys)
	}
	last := keys[len(keys)-1]
	for i := range keys[:len(keys)-1] {
		if keys[i].Hash == last.Hash {
			if bytes.Equal(s.bytes(src, keys[i]), s.bytes(src, last)) {
				return false
			}
			s.useExtra()
			s.extra.clashes++
		}
	}
	return true
}

// index brings the object's set up to date, and reports whether its keys all differ.
func (s *names) index(src []byte, keys []kernel.Key) bool {
	if s.useExtra(); s.extra.set == nil {
		s.extra.set = s.sets.Take()
	}
	for ; s.extra.indexed < len(keys); s.extra.indexed++ {
		if !s.extra.set.Add(s.bytes(src, keys[s.extra.indexed])) {
			return false
		}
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

// NameBytes returns the length of the names that s holds for CheckNames, with
// their quotes and colons. Its memory is proportional to that.
func (s *Scanner) NameBytes() int {
	m := &s.machine
	if m.names == nil {
		return 0
	}
	n := len(m.names.text) + len(`"":`)*len(m.names.keys)
	if m.inName {
		n += len(m.names.head)
	}
	return n
}

// StopCheckingNames turns CheckNames off for the rest of the value.
func (s *Scanner) StopCheckingNames() {
	s.machine.mode &^= CheckNames
	s.end(s.status)
}
