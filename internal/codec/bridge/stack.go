//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"math"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/wire"
)

// An entry is one level of a coder. Its low bits count the elements so far, or
// the names and values. The top level is an array without brackets.
type entry uint64

const (
	isObject entry = 1 << 63
	// unchecked says that whoever opened the object looks for duplicate names.
	unchecked entry = 1 << 62
	// broken refuses all further tokens. An unchecked object gets it when a call fails inside.
	broken entry = 1 << 61
)

// Each open object has an item in stack.names: the end of its current name in
// keptNames, or ^ the offset of that name in the buffer, or noName. The first
// kind never follows the others.
const noName = math.MinInt

// Position is where the engine stands within the innermost container.
type Position uint8

const (
	BeforeValue Position = iota // before the current element, or the value of the current member
	BeforeName                  // before the name of the current member
	AfterValue                  // between the current item and the next
)

// A Floor is the level of a coder on which the engine has begun a value. The
// levels up to there are not in the engine's trail.
type Floor struct {
	depth      int
	entry      entry
	names      int
	namespaces int
	object     int // the depth of the outermost object above the floor, while there is one
}

// Floor returns the level on which the coder stands.
func (s *stack) Floor() Floor {
	return Floor{depth: len(s.outer), entry: s.last, names: len(s.names), namespaces: len(s.namespaces)}
}

// Depth returns the number of containers that are open on f.
func (f *Floor) Depth() int { return f.depth }

// Passed reports whether the coder has gone over exactly one item since it stood on f.
func (s *stack) Passed(f *Floor) bool { return len(s.outer) == f.depth && s.last&^broken == f.entry+1 }

// Depth returns the number of open containers.
func (s *stack) Depth() int { return len(s.outer) }

// TakesValue reports whether any kind of value may come next.
func (s *stack) TakesValue() bool { return s.last&broken == 0 && !s.WantsName() }

// WantsName reports whether a member name comes next.
func (s *stack) WantsName() bool { return s.last&(isObject|1) == isObject }

// Delimiter returns the colon or the comma that comes before the next item, or 0.
func (s *stack) Delimiter() byte {
	switch {
	case s.last&(isObject|1) == isObject|1:
		return ':'
	case len(s.outer) > 0 && s.last&(broken-1) > 0:
		return ','
	}
	return 0
}

func (s *stack) reset() {
	s.outer, s.last, s.names, s.keptNames, s.namespaces = s.outer[:0], 0, s.names[:0], s.keptNames[:0], s.namespaces[:0]
}

// shrink closes all levels, and drops what one deep call may have piled up.
func (s *stack) shrink() {
	if s.reset(); cap(s.outer) > trail.MaxIdle || cap(s.keptNames) > 4<<10 {
		*s = stack{}
	}
}

// follow makes the coder's levels above f those of t. It starts at the deepest
// container that the coder has been shown already, since nothing outside that can have
// changed. It returns the depth of that container.
func (s *stack) follow(t *trail.Trail, f *Floor, at Position, uniqueNames bool) (from int) {
	from, names := t.Depth, f.names
	for from > f.depth && (t.Levels[from].Shown == 0 || from > len(s.outer)) {
		from--
	}
	if from > f.depth {
		names = t.Levels[from].Shown - 1
	}
	resize(&s.outer, t.Depth)
	for depth := from; ; depth++ {
		var e entry
		if depth == f.depth {
			if e = f.entry; depth < t.Depth || at == AfterValue {
				e++
			}
		} else if level := &t.Levels[depth]; level.Name == trail.Array {
			if level.Shown, e = names+1, entry(level.Count); depth < t.Depth || at == AfterValue {
				e++
			}
		} else {
			if level.Shown, e = names+1, entry(2*level.Count+2)|isObject|unchecked; depth == t.Depth {
				e -= [...]entry{BeforeValue: 1, BeforeName: 2, AfterValue: 0}[at]
			}
			if names == f.names {
				f.object = depth
			}
			if resize(&s.names, names+1); level.Name >= 0 {
				s.names[names] = ^level.Name
			} else if level.Name == trail.NoName {
				s.names[names] = noName
			}
			names++
		}
		if depth == t.Depth {
			s.last = e
			break
		}
		s.outer[depth] = e
	}
	if resize(&s.names, names); uniqueNames {
		resize(&s.namespaces, f.namespaces+names-f.names)
	}
	return from
}

// resize sets the length of *s. What it held beyond its length comes back.
func resize[T any](s *[]T, n int) {
	if n > cap(*s) {
		*s = append((*s)[:cap(*s)], make([]T, n-cap(*s))...)
	}
	*s = (*s)[:n]
}

// keepNames copies the current names out of buf, which may then change. Those
// of the levels of t from a depth on are no longer the trail's concern.
func (s *stack) keepNames(buf []byte, t *trail.Trail, from int) {
	first := len(s.names)
	for first > 0 && s.names[first-1] < 0 {
		first--
	}
	if s.keptNames = s.keptNames[:0]; first > 0 {
		s.keptNames = s.keptNames[:s.names[first-1]]
	}
	for k := first; k < len(s.names); k++ {
		if at := ^s.names[k]; at < len(buf) {
			buf[at] = '"' // a Decoder defaces the token that it has last returned
			s.keptNames = appendName(s.keptNames, buf[at:])
		}
		s.names[k] = len(s.keptNames)
	}
	for depth := from; depth <= t.Depth; depth++ {
		if level := &t.Levels[depth]; level.Name >= 0 {
			level.Name = trail.Kept
		}
	}
}

// appendName is wire.AppendUnquote, with no call for a short plain name.
func appendName(dst, quoted []byte) []byte {
	for i, c := range quoted[1:min(len(quoted), 24)] {
		if c == '"' {
			return append(dst, quoted[1:1+i]...)
		} else if c == '\\' || c >= utf8.RuneSelf {
			break
		}
	}
	dst, _, _ = wire.AppendUnquote(dst, quoted)
	return dst
}

// Broken reports whether a call that failed inside a method has ruled out the rest
// of an object above f. The standard library then fails even if the method does not.
func (s *stack) Broken(f *Floor) bool {
	if len(s.names) <= f.names || f.object > len(s.outer) {
		return false
	}
	if f.object == len(s.outer) {
		return s.last&broken != 0
	}
	return s.outer[f.object]&broken != 0
}

// breakUnchecked does what the standard library does to a coder when a call fails.
func (s *stack) breakUnchecked() {
	for k, e := range s.outer {
		s.outer[k] |= e & unchecked >> 1
	}
	s.last |= s.last & unchecked >> 1
}
