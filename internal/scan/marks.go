package scan

import (
	"bytes"
	"slices"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

// maxFiltered bounds the room that one call of the kernel needs for keys.
const maxFiltered = 256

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
	// The last few marks may have no end yet, or too few bytes after them for a hash.
	quick := len(ends)
	if s.marks.Escapes() || s.lenient || s.chunked {
		quick = 0
	}
	for quick > 0 && base+int(starts[quick-1])+9 > len(src) {
		quick--
	}
	for i := 0; i < len(starts); {
		if n := min(quick-i, maxFiltered); n > 0 {
			s.keys, s.outer = slices.Grow(s.keys, n), slices.Grow(s.outer, wordLevels)
			s.Keys, s.Depth, s.Held = len(s.keys), len(s.outer), s.extra.serial
			done := kernel.FilterNames(&s.Filter, mem.Index(s.keys, 0), mem.Index(s.outer, 0), &src[0], base, &starts[i], &ends[i], n)
			s.keys, s.outer = s.keys[:s.Keys], s.outer[:s.Depth]
			if i += done; done == n {
				continue
			}
		}
		if !s.addMark(src, base, starts[i], ends[i:]) {
			return false
		}
		i++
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
