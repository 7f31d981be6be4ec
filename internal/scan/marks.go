package scan

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/jink-json/jink/internal/mem"
)

// addMarked follows the names and braces that the kernel has listed from
// src[base] on. If it meets a duplicate it returns false, with s.start set.
func (s *names) addMarked(src []byte, base int) bool {
	starts, ends := s.marks.Starts(), s.marks.Ends()
	if s.pending && len(ends) > 0 {
		s.pending, s.escaped = false, true
		if !s.end(src, base+int(ends[0])) {
			return false
		}
		ends = ends[1:]
	} else if s.pending {
		s.escaped = true
	}
	// The last few marks may have no end yet, or too few bytes after them for hashAt.
	quick := len(ends)
	if s.marks.Escapes() || s.lenient || s.chunked {
		quick = 0
	}
	for quick > 0 && base+int(starts[quick-1])+9 > len(src) {
		quick--
	}
	for i := 0; i < len(starts); {
		n := min(quick-i, len(s.hashes))
		if n <= 0 {
			if !s.addMark(src, base, starts[i], ends[i:]) {
				return false
			}
			i++
			continue
		}
		s.keys = slices.Grow(s.keys, n)
		s.outer = slices.Grow(s.outer, wordLevels)
		hashMarks(s.hashes[:n], src[base:], starts[i:], ends[i:])
		for first := i; i < first+n; {
			i += s.addQuickly(src, base, s.hashes[i-first:n], starts[i:], ends[i:])
			if i < first+n {
				if !s.addMark(src, base, starts[i], ends[i:]) {
					return false
				}
				i++
			}
		}
	}
	return true
}

// addMark follows one mark. Its end, if it has one yet, is ends[0].
func (s *names) addMark(src []byte, base int, start uint16, ends []uint16) bool {
	switch i := base + int(start); {
	case src[i] == '{':
		s.open()
	case src[i] == '}':
		s.close()
	case len(ends) == 0:
		s.begin(i)
		s.pending, s.escaped = true, true
	default:
		end := base + int(ends[0])
		s.begin(i)
		s.escaped = s.marks.Escapes() && bytes.IndexByte(src[i:end], '\\') >= 0
		return s.end(src, end)
	}
	return true
}

// hashMarks is a loop of its own since, with no branch and no store to the
// filter in the way, the processor works on many names at once.
//
//go:noinline
func hashMarks(hashes []uint64, src []byte, starts, ends []uint16) {
	starts, ends = starts[:len(hashes)], ends[:len(hashes)]
	for i := range hashes {
		at := int(starts[i]) + 1
		size := int(ends[i]) - at
		hashes[i] = hashAt(src, at, size&^(size>>(bits.UintSize-1))) // a brace has size -1
	}
}

// addQuickly is addMark for a run of hashed marks, for which keys and outer have
// room. It makes no call, so that its variables stay in registers, and returns
// the index of the first mark that would need one.
func (s *names) addQuickly(src []byte, base int, hashes []uint64, starts, ends []uint16) (i int) {
	starts, ends = starts[:len(hashes)], ends[:len(hashes)]
	count, serial := len(s.keys), s.serial
	for ; i < len(hashes); i++ {
		at := base + int(starts[i])
		if size := int(ends[i]) - int(starts[i]); size != 0 {
			latest := &s.latest[filterSlot(hashes[i], len(s.outer))]
			if *latest >= serial {
				break
			}
			*latest, *mem.Index(s.keys, count) = serial, key{hashes[i], at + 1, size - 1}
			count++
		} else if depth := len(s.outer); mem.Load8(src, at) == '{' {
			s.serials++
			*mem.Index(s.outer, depth) = object{serial, s.first}
			s.outer, serial, s.first = s.outer[:depth+1], s.serials, count
		} else if s.extra.serial != serial {
			outer := s.outer[depth-1]
			s.outer, count, serial, s.first = s.outer[:depth-1], s.first, outer.serial, outer.first
		} else {
			break
		}
	}
	s.keys, s.serial = s.keys[:count], serial
	return i
}
