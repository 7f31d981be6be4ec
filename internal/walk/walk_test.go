package walk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

// indexByWalker is what Index would be without a loop of its own.
func indexByWalker(index []Entry, src []byte) (_ []Entry, height int) {
	index = index[:0]
	var open []int
	closeTo := func(depth, i int) {
		for ; len(open) > depth; open = open[:len(open)-1] {
			for i++; src[i-1]|0x20 != '}'; i++ {
			}
			e := &index[open[len(open)-1]]
			e.End, e.Next = uint32(i), uint32(len(index))
		}
	}
	w, name, last := Walker{Src: src}, 0, 0
	for ; w.Step(len(src)); last = w.End {
		closeTo(len(w.Levels), last)
		if w.IsName {
			name = w.Start
			continue
		}
		if src[w.Start]|0x20 == '{' {
			open = append(open, len(index))
			height = max(height, len(open))
		}
		index, name = append(index, Entry{uint32(w.Start), uint32(w.End), uint32(name), uint32(len(index) + 1)}), 0
	}
	closeTo(0, last)
	return index, height
}

// eachDocument calls f with random texts that end just before an unreadable page.
func eachDocument(t *testing.T, f func(r *testkit.Rand, src []byte)) {
	r := testkit.NewRand(1)
	page := testkit.GuardedBuffer(t, 1<<20)
	for i := range 2000 {
		r.Flawed = i%2 == 0
		text := r.JSON(i % 5)
		src := page[len(page)-len(text):]
		copy(src, text)
		f(r, src)
	}
}

func TestIndexAndWalkerAgreeWithTheStandardLibrary(t *testing.T) {
	eachDocument(t, func(_ *testkit.Rand, src []byte) {
		index, height := Index(nil, src)
		if walked, walkedHeight := indexByWalker(nil, src); !slices.Equal(index, walked) || height != walkedHeight {
			t.Fatalf("%q:\nindexed %v, height %d\nwalked  %v, height %d", src, index, height, walked, walkedHeight)
		}
		for _, e := range index {
			var raw json.RawMessage
			err := json.NewDecoder(bytes.NewReader(src[e.Start:])).Decode(&raw)
			if end := int(e.Start) + len(raw); err != nil || end != int(e.End) || end != ValueEnd(src, int(e.Start)) {
				t.Fatalf("%q: %v ends at %d, %v", src, e, end, err)
			}
		}
	})
}

func TestFindAndPointerAt(t *testing.T) {
	escaper := strings.NewReplacer("~", "~0", "/", "~1")
	eachDocument(t, func(r *testkit.Rand, src []byte) {
		index, _ := Index(nil, src)
		pointers := make([]string, len(src)+1)
		var visit func(i uint32, tokens []string, pointer string, visible bool)
		visit = func(i uint32, tokens []string, pointer string, visible bool) {
			e := index[i]
			for at := cmp.Or(e.Name, e.Start); at < e.End; at++ {
				pointers[at] = pointer
			}
			if got := Find(src, tokens); visible && (got.Start != int(e.Start) || got.End != int(e.End) || got.Unresolved != 0) {
				t.Fatalf("%q: %q leads to %v, not %v", src, tokens, got, e)
			}
			if got := Find(src, append(slices.Clip(tokens), "\x00none", "0")); visible && (got.Start != int(e.Start) || got.Unresolved != 2) {
				t.Fatalf("%q: past %q lies %v", src, tokens, got)
			}
			var names []string
			for child := i + 1; child < e.Next; child = index[child].Next {
				name := strconv.Itoa(len(names))
				if at := int(index[child].Name); at > 0 {
					name, _ = Unquote(src, at)
				}
				names = append(names, name)
			}
			for n, child := 0, i+1; child < e.Next; n, child = n+1, index[child].Next {
				visit(child, append(tokens, names[n]), pointer+"/"+escaper.Replace(names[n]), visible && !slices.Contains(names[n+1:], names[n]))
			}
		}
		visit(0, nil, "", true)
		for range 50 {
			if at := r.IntN(len(pointers)); PointerAt(src, at) != pointers[at] {
				t.Fatalf("%q at %d: got %q, want %q", src, at, PointerAt(src, at), pointers[at])
			}
		}
	})
}

func TestWalkerStaysInsideInvalidText(t *testing.T) {
	page := testkit.GuardedBuffer(t, 1<<20)
	eachDocument(t, func(r *testkit.Rand, text []byte) {
		text = r.Damage(bytes.Clone(text[:r.IntN(len(text))+1]))
		src := page[len(page)-len(text):]
		copy(src, text)
		for w, last := (Walker{Src: src}), 0; w.Step(len(src)); last = w.End {
			if r.OneIn(3) {
				w.Skip()
			}
			if w.Pointer(len(w.Levels)); w.Start < last || w.End <= w.Start || w.End > len(src) {
				t.Fatalf("%q: a token from %d to %d", src, w.Start, w.End)
			}
		}
	})
}

func BenchmarkIndex(b *testing.B) {
	for _, doc := range testkit.Documents(b) {
		for name, f := range map[string]func([]Entry, []byte) ([]Entry, int){"own": Index, "walker": indexByWalker} {
			b.Run(doc.Name+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(doc.Data)))
				var index []Entry
				for b.Loop() {
					index, _ = f(index, doc.Data)
				}
			})
		}
	}
}
