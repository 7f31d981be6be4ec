package scan

import (
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/wire"
)

// Nesting describes the containers that are open at some point of a text.
type Nesting uint64

// TopLevel is the Nesting outside all containers.
const TopLevel Nesting = 1

// MaxNesting is how many containers a Nesting can hold.
const MaxNesting = 32

// Inside returns n with one more container open.
func (n Nesting) Inside(object bool) Nesting {
	if object {
		return n<<1 | 1
	}
	return n << 1
}

// SkipRest is Skip for the rest of a value, from a point within open containers where an
// element or a member's value comes next. It checks only the grammar. maxDepth counts the
// open containers, and is above MaxNesting.
//
// If padded is set, a zero follows src within kernel.MinRun bytes of spare capacity, which saves a copy.
func SkipRest(src []byte, open Nesting, maxDepth int, padded bool) (n int, ok bool) {
	var m machine
	m.reset(0, maxDepth)
	m.stack = uint64(open)
	if len(src) >= minVector && kernel.Vector() {
		var v kernel.Validator
		v.Start(m.stack, m.limit, kernel.AfterSeparator, 0)
		outcome := kernel.Running
		for outcome == kernel.Running {
			var read int
			if padded && n < len(src) {
				read, _, outcome = v.Run(nil, src[n:len(src)+kernel.MinRun-1], nil)
			} else if len(src)-n > kernel.MaxLast {
				read, _, outcome = v.Run(nil, src[n:], nil)
			} else {
				read, _, outcome = v.RunLast(nil, src[min(n, len(src)):], nil)
			}
			n += read
		}
		if outcome != kernel.Deep {
			return n, outcome == kernel.Closed
		}
	}
	n, st := m.run(src, 0, nil, nil)
	if st == needSpill {
		n, st = m.runDeep(src, n, nil)
	}
	return n, st == Done
}

// LooksCut reports whether text, which starts with a bracket, is unlikely to end
// where its value does. It reads little of it, backwards, and can err both ways.
func LooksCut(text []byte) bool {
	start, end := skipSpace(text, 0), len(text)-1
	for end > start && text[end] <= ' ' {
		end--
	}
	if end <= start || text[end] != text[start]+2 { // each closing bracket is two after its opening one
		return true
	}
	// The last bracket belongs to an inner container if its partner is near.
	depth, inString := 0, false
	for i := end; i > start && i > end-len(text)/512; i-- {
		switch c := text[i]; {
		case c == '"' && text[i-1] != '\\':
			inString = !inString
		case inString:
		case wire.IsCloser(c):
			depth++
		case wire.IsOpener(c):
			if depth--; depth == 0 {
				return true
			}
		}
	}
	return false
}
