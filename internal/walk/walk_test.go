package walk

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

// reference indexes the value at i, taking the extent of every name and value
// from the standard library, and checks the stepping functions on the way.
func reference(t *testing.T, index []Entry, src []byte, i, name int) (_ []Entry, height int) {
	endOf := func(i int) int {
		var raw json.RawMessage
		if err := json.NewDecoder(bytes.NewReader(src[i:])).Decode(&raw); err != nil {
			t.Fatalf("%q at %d: %v", src, i, err)
		}
		if got := ValueEnd(src, i); got != i+len(raw) {
			t.Fatalf("%q at %d: ValueEnd gives %d, want %d", src, i, got, i+len(raw))
		}
		return i + len(raw)
	}
	self := len(index)
	index = append(index, Entry{Start: uint32(i), End: uint32(endOf(i)), Name: uint32(name)})
	if src[i] == '{' || src[i] == '[' {
		height = 1
		for at, more := Next(src, i+1); more; at, more = Next(src, endOf(at)) {
			name, below := 0, 0
			if src[i] == '{' {
				name, at = at, AfterColon(src, endOf(at))
			}
			index, below = reference(t, index, src, at, name)
			height = max(height, below+1)
		}
	}
	index[self].Next = uint32(len(index))
	return index, height
}

func TestIndex(t *testing.T) {
	r := testkit.NewRand(1)
	page := testkit.GuardedBuffer(t, 1<<20)
	for i := range 2000 {
		r.Flawed = i%2 == 0
		text := r.JSON(i % 5)
		src := page[len(page)-len(text):]
		copy(src, text)
		want, wantHeight := reference(t, nil, src, SkipSpace(src, 0), 0)
		if got, height := Index(nil, src); !slices.Equal(got, want) || height != wantHeight {
			t.Fatalf("%q:\ngot  %v, height %d\nwant %v, height %d", src, got, height, want, wantHeight)
		}
	}
}
