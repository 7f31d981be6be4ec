package scan

import (
	"bytes"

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
	careful := s.marks.Escapes() || s.lenient || s.chunked
	for len(starts) > 0 {
		if !careful {
			if starts, ends = s.addQuickly(src, base, starts, ends); len(starts) == 0 {
				break
			}
		}
		i := base + int(starts[0])
		switch starts = starts[1:]; {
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
			if ends = ends[1:]; !s.end(src, end) {
				return false
			}
		}
	}
	return true
}

// addQuickly is the loop of addMarked for names without escapes. It makes no
// call, so that its variables stay in registers, and returns at the first mark
// that would need one.
func (s *names) addQuickly(src []byte, base int, starts, ends []uint16) (_, _ []uint16) {
	text := src[base:]
	i, j := 0, 0
	for ; i < len(starts); i++ {
		at := int(starts[i])
		if c := mem.Load8(text, at); c == '"' {
			n := len(s.keys)
			if j >= len(ends) || n >= cap(s.keys) || at+9 > len(text) {
				break
			}
			end := int(ends[j])
			size := end - at - 1
			first := mem.Load64(text, at+1) & firstBytes[min(size, 8)&15]
			last := mem.Load64(text, max(end-8, at+1)) & firstBytes[min(size, 8)&15]
			hash := hashEdges(first, last, size)
			latest := &s.latest[filterSlot(hash, len(s.outer))]
			if *latest >= s.serial {
				break
			}
			*latest = s.serial
			s.keys = s.keys[:n+1]
			s.keys[n] = key{hash, base + at + 1, size}
			j++
		} else if c == '{' {
			if len(s.outer) >= cap(s.outer) {
				break
			}
			s.open()
		} else {
			s.close()
		}
	}
	return starts[i:], ends[j:]
}

var firstBytes = [16]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}
