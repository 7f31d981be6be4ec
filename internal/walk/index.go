package walk

import (
	"math"
	"slices"

	"github.com/jink-json/jink/internal/mem"
)

// MaxIndexed is the length of the longest text that can be indexed.
const MaxIndexed = math.MaxInt32

// An Entry locates one value. An index lists them in document order, so the
// first child of entry i is entry i+1, and each child's Next is its sibling.
//
//	{"a":[1,2],"b":3}   entry  0  1  2  3  4
//	                    Start  0  5  6  8 15
//	                    Next   5  4  3  4  5
type Entry struct {
	Start, End uint32 // offsets of the value
	Name       uint32 // offset of the member's name; 0 outside an object
	Next       uint32 // the first entry after this value and all inside it
}

// Index lists every value of src, reusing the memory of index. It also returns
// the deepest nesting of containers.
//
// Its own loop is 1.6 to 2.4 times as fast as one on a Walker (BenchmarkIndex).
func Index(index []Entry, src []byte) (_ []Entry, height int) {
	index = index[:0]
	// While a container is open, its Next is the container around it and its
	// End is 1 if that is an object: the index is its own stack.
	var open, inObject uint32
	depth := 0
	i := skipSpace(src, 0)
	for {
		if len(index) == cap(index) {
			index = grow(index, i, len(src))
		}
		name := 0
		if inObject != 0 {
			name = i
			if i = asciiEnd(src, i+1) + 1; mem.Load8(src, i-1) != '"' {
				i = stringEnd(src, name, i-1)
			}
			if n := colonLen(src, i); n > 0 {
				i += n
			} else {
				i = afterColon(src, i)
			}
		}
		start := i
		switch c := mem.Load8(src, i); c {
		case '"':
			if i = asciiEnd(src, i+1) + 1; mem.Load8(src, i-1) != '"' {
				i = stringEnd(src, start, i-1)
			}
		case '{', '[':
			height = max(height, depth+1)
			if i = skipSpace(src, i+1); mem.Load8(src, i) == c+2 {
				i++
				break
			}
			index = append(index, Entry{uint32(start), inObject, uint32(name), open})
			open, inObject = uint32(len(index)-1), uint32(c>>5&1)
			depth++
			continue
		case 't', 'n':
			i += 4
		case 'f':
			i += 5
		default:
			i = numberEnd(src, i)
		}
		index = append(index, Entry{uint32(start), uint32(i), uint32(name), uint32(len(index) + 1)})
		for {
			if depth == 0 {
				return index, height
			}
			if i = skipSpace(src, i) + 1; mem.Load8(src, i-1) == ',' {
				break
			}
			e := &index[open]
			open, inObject = e.Next, e.End
			e.Next, e.End = uint32(len(index)), uint32(i)
			depth--
		}
		i = skipSpace(src, i)
	}
}

// grow makes room for the entries that the rest of the text should need, judged
// by the part read so far. Growing in append's small steps would copy a large
// index five times over.
func grow(index []Entry, read, size int) []Entry {
	expected := int64(len(index)) * int64(size-read) / int64(read+1)
	return slices.Grow(index, 64+int(min(expected+expected/8, 7*int64(len(index)))))
}
