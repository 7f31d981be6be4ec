package input

import (
	"math/bits"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

const ones = 0x0101010101010101

// Space returns the first position from i that is not white space.
func (t *Text) Space(i int) int {
	for {
		for uint(i) < uint(len(t.Buf)) {
			c := t.Buf[i]
			if !wire.IsSpace(c) {
				return i
			}
			if c == ' ' || c == '\t' {
				t.pad = uint64(c) * ones
			}
			i = t.Indent(i + 1)
		}
		if t.Mode != Streaming || i == Failed {
			return t.Fail(i)
		}
		var ok bool
		if i, ok = t.Refill(i); !ok {
			return t.Fail(i)
		}
	}
}

// SpaceInBuffer is Space without reading on.
func (t *Text) SpaceInBuffer(i int) int {
	for wire.IsSpace(t.At(i)) {
		i = t.Indent(i + 1)
	}
	return i
}

// Indent passes a run of the byte that the text indents with, or some of it. From i <= Safe,
// the result is at most a word into the margin.
func (t *Text) Indent(i int) int {
	for ; i < t.Safe; i += 8 {
		if w := mem.Load64(t.Buf, i) ^ t.pad; w != 0 {
			return i + bits.TrailingZeros64(w)>>3
		}
	}
	return i
}

// Gap passes the usual white space at i, within the margin: a space or a line break, and the indentation after it.
func (t *Text) Gap(i int) int {
	if mem.Load16(t.Buf, i) == '\r'|'\n'<<8 {
		i++
	} else if c := mem.Load8(t.Buf, i); c != '\n' && c != ' ' {
		return i
	}
	return t.Indent(i + 1)
}

// LastTokenEnd goes back from position i over white space and one comma or colon.
func (t *Text) LastTokenEnd(i int) int {
	i = t.spaceBefore(i)
	if i > 0 && (t.Buf[i-1] == ',' || t.Buf[i-1] == ':') {
		return t.spaceBefore(i - 1)
	}
	return i
}

func (t *Text) spaceBefore(i int) int {
	for i > 0 && wire.IsSpace(t.Buf[i-1]) {
		i--
	}
	return i
}

// Depth returns the number of open containers.
func (t *Text) Depth() int { return t.Trail.Depth }

// Top returns the innermost container. The result goes stale when another one opens.
func (t *Text) Top() *trail.Level { return t.Trail.Top() }

// MayNest reports whether one more container may open.
func (t *Text) MayNest() bool { return t.Trail.Depth < t.MaxDepth }

// CanEnter makes room for one more container, unless that would nest too deeply.
func (t *Text) CanEnter() bool { return t.Trail.Depth+1 < len(t.Trail.Levels) || t.growTrail() }

//go:noinline
func (t *Text) growTrail() bool { return t.Trail.Grow(t.MaxDepth) }

// EnterArray opens an array, after CanEnter.
func (t *Text) EnterArray() {
	t.Trail.Depth++
	*t.Trail.Top() = trail.Level{Name: trail.Array}
}

// EnterObject opens an object, after CanEnter. Its count starts at -1, since NoteName adds to it.
func (t *Text) EnterObject() {
	t.Trail.Depth++
	*t.Trail.Top() = trail.Level{Name: trail.NoName, Count: -1}
}

// Leave closes the innermost container.
func (t *Text) Leave() { t.Trail.Depth-- }

// NoteName records that the name of the next member starts at i.
func (t *Text) NoteName(i int) {
	level := t.Trail.Top()
	level.Name = i
	level.Count++
}

// First goes from an opening bracket to the first item, or past the closing one.
func (t *Text) First(i int, closer byte) (_ int, more bool) {
	i++
	c := t.At(i)
	if c == '\n' {
		i = t.Indent(i + 1)
		c = t.At(i)
	}
	if c <= ' ' {
		i = t.Space(i)
		c = t.At(i)
	}
	if c == closer {
		t.Leave()
		return i + 1, false
	}
	return i, true
}

// Next goes from the end of an item to the next one, or past the closing
// bracket. If neither follows, the next item is Failed: the standard library
// also makes room for it before it fails.
func (t *Text) Next(i int, closer byte) (_ int, more bool) {
	if i >= t.Safe {
		return t.nextSlow(i, closer)
	}
	j, c := i, mem.Load8(t.Buf, i)
	if c == ',' {
		j++
		if c := mem.Load8(t.Buf, j); c == '\n' || c == ' ' {
			j = t.Indent(j + 1)
		}
		if mem.Load8(t.Buf, j) > ' ' {
			return j, true
		}
		return t.nextSlow(i, closer)
	}
	if c == '\n' {
		j = t.Indent(j + 1)
		c = mem.Load8(t.Buf, j)
	}
	if c == closer {
		t.Leave()
		return j + 1, false
	}
	return t.nextSlow(i, closer)
}

func (t *Text) nextSlow(i int, closer byte) (_ int, more bool) {
	if t.At(i) <= ' ' {
		i = t.Space(i)
	}
	switch t.At(i) {
	case ',':
		if t.At(i+1) <= ' ' {
			return t.Space(i + 1), true
		}
		return i + 1, true
	case closer:
		t.Leave()
		return i + 1, false
	}
	return t.Fail(i), true
}

// IsBareComma reports whether i is at a comma with the next item right after it. That spares a call of Next.
func (t *Text) IsBareComma(i int) bool {
	return i < t.Safe && mem.Load8(t.Buf, i) == ',' && mem.Load8(t.Buf, i+1) > ' '
}

// Colon goes from the end of a name to its value.
func (t *Text) Colon(i int) int {
	if t.At(i) != ':' {
		i = t.Space(i)
		if t.At(i) != ':' {
			return t.Fail(i)
		}
	}
	i++
	if t.At(i) == ' ' {
		i++
	}
	if t.At(i) <= ' ' {
		return t.Space(i)
	}
	return i
}

// StartAtDepth begins inside so many containers, of which the trail knows nothing.
func (t *Text) StartAtDepth(depth int) {
	t.Trail.Depth = depth
	if depth >= len(t.Trail.Levels) {
		t.Trail.Grow(t.MaxDepth + 1)
		t.Trail.Levels = t.Trail.Levels[:min(len(t.Trail.Levels), t.MaxDepth+1)]
	}
}
