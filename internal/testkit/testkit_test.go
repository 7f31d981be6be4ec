package testkit

import (
	"encoding/json"
	"io"
	"runtime"
	"runtime/debug"
	"testing"
	"unicode/utf8"
)

func TestDocuments(t *testing.T) {
	for _, d := range Documents(t) {
		if len(d.Data) < 10000 || !json.Valid(d.Data) {
			t.Errorf("%s: %d bytes, valid: %v", d.Name, len(d.Data), json.Valid(d.Data))
		}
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
