package jsonpath

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/jsonptr"
)

// A Location is the place of a match in its document. The zero Location is the
// root. One found in bytes refers to them, and is spelled out only when asked.
type Location struct{ last *step }

type step struct {
	parent *step
	name   string
	index  int // -1 for a member
}

func (l Location) steps() []*step {
	var steps []*step
	for s := l.last; s != nil; s = s.parent {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

// String returns the normalized path of RFC 9535, such as $['book'][0].
func (l Location) String() string {
	out := []byte("$")
	for _, s := range l.steps() {
		if s.index >= 0 {
			out = append(strconv.AppendInt(append(out, '['), int64(s.index), 10), ']')
			continue
		}
		out = append(out, "['"...)
		for _, c := range []byte(s.name) {
			if i := strings.IndexByte("\b\f\n\r\t'\\", c); i >= 0 {
				out = append(out, '\\', `bfnrt'\`[i])
			} else if c < ' ' {
				out = fmt.Appendf(out, `\u%04x`, c)
			} else {
				out = append(out, c)
			}
		}
		out = append(out, "']"...)
	}
	return string(out)
}

// MarshalText returns the normalized path.
func (l Location) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// Pointer returns the JSON Pointer (RFC 6901), such as /book/0, with which
// packages jsonptr and tree can edit the match.
func (l Location) Pointer() string {
	var tokens []string
	for _, s := range l.steps() {
		if s.index >= 0 {
			tokens = append(tokens, strconv.Itoa(s.index))
		} else {
			tokens = append(tokens, s.name)
		}
	}
	return jsonptr.Join(tokens...)
}
