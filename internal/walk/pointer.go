package walk

import (
	"strconv"

	"github.com/jink-json/jink/internal/wire"
)

// A Place is the value that a JSON Pointer leads to, as far as it resolves.
type Place struct {
	Start, End int
	Unresolved int // the tokens left over
	// Shadowed lists, in order, the members that a later one of the same name hides
	// on the way. Each reaches up to the next member.
	Shadowed []Span
}

// A Span is the stretch of a text from Start up to End.
type Span struct{ Start, End int }

// Find follows the unescaped tokens of a JSON Pointer through valid text. Of
// several members with one name the last counts. It leaves Shadowed empty.
//
// It passes siblings in a loop of its own. On a Walker, jsonptr's BenchmarkRaw
// takes 1.4 times as long for a small object and 1.5 times for a list of numbers.
func Find(src []byte, tokens []string) Place {
	f := finder{src: src}
	f.descend(skipSpace(src, 0), tokens)
	return f.found
}

// FindShadowed is Find that also lists the shadowed members.
func FindShadowed(src []byte, tokens []string) Place {
	f := finder{src: src, listShadowed: true}
	f.descend(skipSpace(src, 0), tokens)
	return f.found
}

type finder struct {
	src          []byte
	listShadowed bool
	found        Place
}

// descend follows tokens from the value at start, and returns that value's end.
//
// A later member may shadow the one that matches, so every object on the way is
// read to its end. Descending at once, and going on from where the descent
// stopped, reads each byte one time whatever the depth.
func (f *finder) descend(start int, tokens []string) (end int) {
	src := f.src
	if len(tokens) == 0 || !wire.IsOpener(src[start]) {
		end = ValueEnd(src, start)
		f.found.Start, f.found.End, f.found.Unresolved = start, end, len(tokens)
		return end
	}
	index := -1
	if src[start] == '[' {
		index = ArrayIndex(tokens[0])
	}
	var matched Span // the latest child that did
	listed := 0      // the length of Shadowed before the descent into that child
	i := skipSpace(src, start+1)
	for n := 0; !wire.IsCloser(src[i]); n++ {
		child, match := i, n == index
		if src[start] == '{' {
			name, colon := Unquote(src, i)
			match, i = name == tokens[0], afterColon(src, colon)
		}
		if match {
			if f.listShadowed && matched.End > 0 {
				f.found.Shadowed = append(f.found.Shadowed[:listed], matched)
			}
			listed = len(f.found.Shadowed)
			i = f.descend(i, tokens[1:])
		} else {
			i = ValueEnd(src, i)
		}
		i = skipSpace(src, i)
		if src[i] == ',' {
			i = skipSpace(src, i+1)
		}
		if match {
			matched = Span{child, i}
		}
	}
	if matched.End == 0 {
		f.found.Start, f.found.End, f.found.Unresolved = start, i+1, len(tokens)
	}
	return i + 1
}

// PointerAt returns the JSON Pointer of the innermost value of valid text that
// holds the byte at offset. A member's name and colon count as part of its value.
func PointerAt(src []byte, offset int) string {
	offset = min(max(offset, 0), len(src))
	w := To(src, offset)
	if offset < w.End {
		return w.Pointer(len(w.Levels))
	}
	inMember := w.IsName
	w.Enter()
	onToken := w.Step(min(offset+1, len(src)))
	if inMember || onToken || offset < len(src) && wire.IsCloser(src[offset]) { // the step has passed a closing bracket
		return w.Pointer(len(w.Levels))
	}
	return w.Pointer(len(w.Levels) - 1)
}

// ArrayIndex reads a JSON Pointer token as an array index: digits with no
// leading zero. For any other token, or one too large, it returns -1.
func ArrayIndex(token string) int {
	if token == "" || token[0] < '0' || token[0] > '9' || token[0] == '0' && len(token) > 1 {
		return -1
	}
	i, err := strconv.Atoi(token)
	if err != nil {
		return -1
	}
	return i
}
