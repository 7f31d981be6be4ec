package testkit

import (
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"runtime/debug"
	"testing"
	"unicode/utf8"
)

func TestDocuments(t *testing.T) {
	docs := Documents(t)
	if len(docs) != 6 {
		t.Errorf("got %d documents, want 6", len(docs))
	}
	for _, d := range docs {
		if len(d.Data) < 10000 || !json.Valid(d.Data) {
			t.Errorf("%s: %d bytes, valid: %v", d.Name, len(d.Data), json.Valid(d.Data))
		}
	}
}

// Reading all that has arrived after each 4 KiB is among the cheapest ways to be quadratic.
func TestOnlyLinearWorkPasses(t *testing.T) {
	if !hasCPUTime {
		t.Skip("the CPU time of a process is not known here")
	}
	scanning := func(step int) func(size int) func() {
		return func(size int) func() {
			text := bytes.Repeat([]byte("x"), size)
			return func() {
				for end := size; end > 0; end -= step {
					if bytes.Count(text[:end], []byte("x")) != end {
						t.Fatal("the text has changed")
					}
				}
			}
		}
	}
	const size = 8 << 20
	CheckLinear(t, "one scan", size, scanning(size))
	if superlinearity(size, scanning(4096)) == nil {
		t.Error("quadratic work passes as linear")
	}
}

func TestGeneratedText(t *testing.T) {
	const n = 2000
	broken := 0
	for seed := range uint64(n) {
		r := NewRand(seed)
		r.Flawed = seed%2 == 0
		text := r.JSON(4)
		if !json.Valid(text) || !r.Flawed && !utf8.Valid(text) {
			t.Fatalf("seed %d: invalid text %q", seed, text)
		}
		if !json.Valid(r.Damage(text)) {
			broken++
		}
	}
	if broken < n/2 {
		t.Errorf("Damage broke %d of %d texts, want most", broken, n)
	}
}

func TestGuardedIsReadOnly(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip("no guard pages here")
	}
	b := Guarded(t, []byte("abc"))
	if string(b) != "abc" || cap(b) != 3 {
		t.Fatalf("got %q with capacity %d", b, cap(b))
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() == nil {
			t.Error("a write went unnoticed")
		}
	}()
	b[2] = 0
}

func TestReaders(t *testing.T) {
	r := &ChunkReader{R: Repeat("[", "1,", 3, "2]"), Sizes: []int{1}}
	if got, err := io.ReadAll(r); string(got) != "[1,1,1,2]" || err != nil || r.Reads < 9 {
		t.Errorf("Repeat gave %q, %v in %d reads", got, err, r.Reads)
	}
	if got, err := io.ReadAll(FailAfter([]byte("abc"), 2)); string(got) != "ab" || err != ErrInjected {
		t.Errorf("FailAfter gave %q, %v", got, err)
	}
}
