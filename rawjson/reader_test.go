package rawjson_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
)

var sample = []byte(` {"é": [1.5e+3, "a\"\ud83d\ude00€😀 ", {}, [ ], true], "n": null} `)

func TestEverySplit(t *testing.T) {
	for n := range len(sample) + 1 {
		var compact, indent bytes.Buffer
		err := errors.Join(
			rawjson.CompactTo(&compact, testkit.CutAt(sample, n), rawjson.Strict()),
			rawjson.IndentTo(&indent, iotest.DataErrReader(testkit.CutAt(sample, n)), "\t", " "))
		if err != nil || !bytes.Equal(compact.Bytes(), compacted(sample)) || !bytes.Equal(indent.Bytes(), indented(sample)) {
			t.Fatalf("cut at %d: %q, %q, %v", n, &compact, &indent, err)
		}
		if n < len(sample)-1 {
			checkEntries(t, sample[:n], false)
		}
	}
}

type emptyReader struct{}

func (emptyReader) Read([]byte) (int, error) { return 0, nil }

type shortWriter struct{}

func (shortWriter) Write(p []byte) (int, error) { return len(p) - 1, nil }

func TestFailingStreams(t *testing.T) {
	for n := range len(sample) + 1 {
		if err := rawjson.ValidateReader(testkit.FailAfter(sample, n)); err != testkit.ErrInjected {
			t.Fatalf("reader failing at %d: %v", n, err)
		}
	}
	for n := range len(compacted(sample)) {
		if err := rawjson.CompactTo(&testkit.FailingWriter{Limit: n}, testkit.Chunked(sample, 5)); err != testkit.ErrInjected {
			t.Fatalf("writer failing at %d: %v", n, err)
		}
	}
	if err := rawjson.ValidateReader(emptyReader{}); err != io.ErrNoProgress {
		t.Errorf("reader that gives nothing: %v", err)
	}
	if err := rawjson.CompactTo(shortWriter{}, bytes.NewReader(sample)); err != io.ErrShortWrite {
		t.Errorf("short writer: %v", err)
	}
}

func TestFaultFarIntoReader(t *testing.T) {
	for _, row := range []string{`"日本語のテキスト",`, "\"é\",\n"} {
		src := []byte("[" + strings.Repeat(row, 20000) + "]")
		want := rawjson.Validate(src).(*rawjson.Error)
		want.Pointer = ""
		checkPosition(t, want, src)
		for _, size := range []int{1, 1000, 1 << 20} {
			if got := rawjson.ValidateReader(testkit.Chunked(src, size)).(*rawjson.Error); *got != *want {
				t.Errorf("reads of %d:\n got %#v\nwant %#v", size, got, want)
			}
		}
	}
	name := `"` + strings.Repeat("x", 100000) + `"`
	checkEntries(t, []byte("{"+name+":1,\n"+name+":2}"), false, rawjson.Strict())
}

func TestMaxBytesStopsReading(t *testing.T) {
	r := strings.NewReader(`"` + strings.Repeat("x", 1<<20) + `"`)
	err := rawjson.ValidateReader(r, rawjson.MaxBytes(100000))
	if read := r.Size() - int64(r.Len()); !errors.Is(err, rawjson.ErrTooLarge) || read != 100001 {
		t.Errorf("read %d bytes, error %v", read, err)
	}
}

func TestConstantMemory(t *testing.T) {
	const n = 1 << 20 // at least 15 MB of input or output in each case
	for name, call := range map[string]func() error{
		"string": func() error { return rawjson.ValidateReader(testkit.Repeat(`"`, `text é\n and so on`, n, `"`)) },
		"number": func() error { return rawjson.CompactTo(io.Discard, testkit.Repeat("1", "1234567890123456", n, "")) },
		"array": func() error {
			return rawjson.IndentTo(io.Discard, testkit.Repeat("[", `{"a":"bcdefg"},`, n, "0]"), "", "  ")
		},
		"depth": func() error {
			return rawjson.IndentTo(io.Discard, bytes.NewReader(testkit.Nested(10000, false)), "", " ")
		},
	} {
		var err error
		if used := testkit.Allocated(func() { err = call() }); used > 8<<20 || err != nil {
			t.Errorf("%s: allocated %d bytes, error %v", name, used, err)
		}
	}
}

// A readerFunc sees the buffers that it is lent.
type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestShortTextWaitsInSmallBuffers(t *testing.T) {
	if err := rawjson.IndentTo(io.Discard, testkit.Repeat("[", "[1],", 1<<16, "0]"), "", "  "); err != nil {
		t.Fatal(err)
	}
	largest, source := 0, testkit.Chunked(sample, 9)
	r := readerFunc(func(p []byte) (int, error) {
		largest = max(largest, cap(p))
		return source.Read(p)
	})
	w := writerFunc(func(p []byte) (int, error) {
		largest = max(largest, cap(p))
		return len(p), nil
	})
	if err := rawjson.IndentTo(w, r, "", "  "); err != nil || largest > 1<<10 {
		t.Errorf("a buffer of %d bytes, error %v", largest, err)
	}
}

func TestBufferOfAFailedReadIsNotLentAgain(t *testing.T) {
	for _, fail := range []func() error{func() error { return testkit.ErrInjected }, func() error { panic("in Read") }} {
		var kept *byte
		func() {
			defer func() { _ = recover() }()
			_ = rawjson.ValidateReader(readerFunc(func(p []byte) (int, error) {
				kept = &p[0]
				return 0, fail()
			}))
		}()
		_ = rawjson.ValidateReader(readerFunc(func(p []byte) (int, error) {
			if &p[0] == kept {
				t.Error("the next call has the same buffer")
			}
			return 0, io.EOF
		}))
	}
}
