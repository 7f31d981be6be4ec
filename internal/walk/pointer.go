package walk

import "strconv"

// A Place is the value that a JSON Pointer leads to, as far as it resolves.
type Place struct {
	Start, End int
	Unresolved int // the tokens left over
}

// Find follows the unescaped tokens of a JSON Pointer through valid text. Of
// several members with one name the last counts.
//
// It passes siblings in a loop of its own. On a Walker, jsonptr's BenchmarkRaw
// takes 1.4 times as long for a small object and 1.5 times for a list of numbers.
func Find(src []byte, tokens []string) Place {
	found, _ := descend(src, skipSpace(src, 0), tokens)
	return found
}

// descend follows tokens from the value at start, and also returns that value's end.
//
// A later member may shadow the one that matches, so every object on the way is
// read to its end. Descending at once, and going on from where the descent
// stopped, reads each byte one time whatever the depth.
func descend(src []byte, start int, tokens []string) (found Place, end int) {
	if len(tokens) == 0 || src[start]|0x20 != '{' {
		end = ValueEnd(src, start)
		return Place{start, end, len(tokens)}, end
	}
	index := -1
	if src[start] == '[' {
		index = ArrayIndex(tokens[0])
	}
	i := skipSpace(src, start+1)
	for n := 0; src[i]|0x20 != '}'; n++ {
		match := n == index
		if src[start] == '{' {
			name, colon := Unquote(src, i)
			match, i = name == tokens[0], afterColon(src, colon)
		}
		if match {
			found, i = descend(src, i, tokens[1:])
		} else {
			i = ValueEnd(src, i)
		}
		if i = skipSpace(src, i); src[i] == ',' {
			i = skipSpace(src, i+1)
		}
	}
	if found.End == 0 {
		found = Place{start, i + 1, len(tokens)}
	}
	return found, i + 1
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
	if inMember || onToken || offset < len(src) && src[offset]|0x20 == '}' { // the step has passed a closing bracket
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
