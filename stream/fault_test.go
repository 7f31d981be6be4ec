package stream_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

var faults = []string{
	`[NaN, 1.5]`, `{“a”: 1}`, `{'name': 'x'}`, `[1, undefined, 3]`, `[1 true]`, `[01]`, `[1, word]`, `[-Infinity]`,
	`[1,]`, `[}`, `{"a":}`, `["é\x"]`, "[\"\xff\"]", `[1, 2`, `[1] 2`, `[<a>]`, `{"a":[1 /* c */]}`,
}

// However the reads fall, a streamed document must get the error of the whole text.
func sameFault(t *testing.T, text string, size int) {
	want, ok := rawjson.Validate(text).(*rawjson.Error)
	if !ok {
		return
	}
	read := func() io.Reader { return testkit.Chunked([]byte(text), size) }
	errs := []error{rawjson.ValidateReader(read(), rawjson.ReadPastFault())}
	for _, pointer := range []string{"", "/a"} {
		var last error
		for _, err := range stream.Elements[stream.Raw](read(), pointer, stream.ReadPastFault()) {
			last = err
		}
		errs = append(errs, last)
	}
	for i, err := range errs {
		got, ok := err.(*rawjson.Error)
		if !ok {
			t.Fatalf("reader %d, %.60q: %v", i, text, err)
		}
		got.Pointer = want.Pointer
		if got.Error() != want.Error() || got.Mistake != want.Mistake || got.Excerpt() != want.Excerpt() {
			t.Fatalf("reader %d, %.60q in reads of %d:\n got %v\n%s\nwant %v\n%s", i, text, size, got, got.Excerpt(), want, want.Excerpt())
		}
	}
}

func TestFaultsDoNotDependOnReads(t *testing.T) {
	for _, fault := range append(faults, "[\x00]\x00", "{\x00\x00\x00}\x00\x00\x00", "\x1f\x8b") {
		for size := 1; size < 12; size++ {
			sameFault(t, fault+"\n", size)
		}
	}
	for _, fault := range faults {
		for _, block := range []int{1 << 10, 4 << 10, 32 << 10} {
			for before := block - 14; before < block+2; before++ {
				sameFault(t, `["`+strings.Repeat("1", before-4)+`",`+fault+strings.Repeat(", 0", 30)+"]", 1<<20)
			}
		}
	}
	// The start of a long value that is only passed over is gone when the fault is found.
	for _, fault := range []string{`[1,]`, `{"a":}`, `[01]`, `[1 // c`, `{a}`} {
		sameFault(t, `{"b":["`+strings.Repeat("1", 200<<10)+`",`+fault+"]}", 1000)
	}
}

func FuzzStreamedFaults(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault, uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		// An encoding is guessed at the start of each value, and only Elements skips a mark.
		if len(text) < 100 && !strings.ContainsAny(text, "\x00\x04\x1f(BP\ufeff\ufffd") {
			sameFault(t, text, int(size)+1)
		}
	})
}

// A log is read again and again from the last End while it is being written.
func TestResumingWhileWritten(t *testing.T) {
	const log = "{\"id\":1}\r\n \ufeff\n\ufeff  {\"id\":2,\"é\":0}\nbad\n{\"id\":0,\"long\":\"more than the limit\"}\n{\"id\":3}\n"
	for _, workers := range []int{1, 3} {
		for step := 1; step < len(log); step++ {
			var checkpoint stream.Position
			var ids, badLines []int
			for written := step; written < len(log)+step; written += step {
				r := strings.NewReader(log[checkpoint.Offset:min(written, len(log))])
				for rec, err := range stream.Lines[struct{ ID int }](r, stream.ResumeAt(checkpoint), stream.MaxRecordBytes(24), stream.Parallel(t.Context(), workers)) {
					if err == nil {
						ids = append(ids, rec.Value.ID)
					} else if rec.End.Offset > rec.Offset {
						badLines = append(badLines, rec.Line)
					}
					checkpoint = rec.End
				}
			}
			if !slices.Equal(ids, []int{1, 2, 3}) || !slices.Equal(badLines, []int{2, 4, 5}) {
				t.Fatalf("in steps of %d: records %v, bad lines %v", step, ids, badLines)
			}
		}
	}
}
