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
	// Every name must be whole, have room in keys and have eight bytes to load.
	whole := ends[:min(len(ends), cap(s.keys)-len(s.keys))]
	for len(whole) > 0 && base+int(whole[len(whole)-1])+8 > len(src) {
		whole = whole[:len(whole)-1]
	}
	i, j := 0, 0
marks:
	for ; i < len(starts); i++ {
		at := base + int(starts[i])
		switch c := mem.Load8(src, at); {
		case c == '"':
			if uint(j) >= uint(len(whole)) {
				break marks
			}
			at++
			size := base + int(whole[j]) - at
			hash := hashAt(src, at, size)
			latest := &s.latest[filterSlot(hash, len(s.outer))]
			if *latest >= s.serial {
				break marks
			}
			*latest = s.serial
			n := len(s.keys)
			s.keys = s.keys[:n+1]
			s.keys[n] = key{hash, at, size}
			j++
		case c == '}':
			if s.extra.serial == s.serial {
				break marks
			}
			s.pop()
		case len(s.outer) < cap(s.outer):
			s.serials++
			s.outer = s.outer[:len(s.outer)+1]
			s.outer[len(s.outer)-1], s.object = s.object, object{s.serials, len(s.keys)}
		default:
			break marks
		}
	}
	return starts[i:], ends[j:]
}
