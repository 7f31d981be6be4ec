package stream_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func isRecordError(err error) bool {
	_, ok := err.(*stream.RecordError)
	return ok
}

func TestWriter(t *testing.T) {
	for format, want := range map[stream.Format][2]string{
		stream.NDJSON: {"", "{\"a\":1}\n[1,\"b c\"]\n"},
		stream.Array:  {"[]\n", "[{\"a\":1},[1,\"b c\"]]\n"},
	} {
		var out strings.Builder
		if err := stream.NewWriter(&out, format).Close(); err != nil || out.String() != want[0] {
			t.Errorf("no records: got %q, %v", out.String(), err)
		}
		out.Reset()
		w := stream.NewWriter(&out, format)
		bad1 := w.Write([]float64{1, math.NaN()})
		good1 := w.Write(map[string]int{"a": 1})
		bad2 := w.WriteRaw([]byte("1,2"))
		good2 := w.WriteRaw([]byte(" [1,\n\"b c\"]\n"))
		if err := errors.Join(good1, good2, w.Close(), w.Close()); err != nil || out.String() != want[1] {
			t.Errorf("got %q, %v; want %q", out.String(), err, want[1])
		}
		if !isRecordError(bad1) || !isRecordError(bad2) || w.Write(1) == nil {
			t.Errorf("bad records gave %v and %v, or a closed writer took one", bad1, bad2)
		}
	}
}

func TestWriteErrorIsPassedOn(t *testing.T) {
	for _, limit := range []int{0, 1, 70000, 400001} {
		w := stream.NewWriter(&testkit.FailingWriter{Limit: limit}, stream.Array)
		for range 100000 {
			if err := w.WriteRaw([]byte("123")); err != nil && err != testkit.ErrInjected {
				t.Fatal(err)
			}
		}
		if err := w.Close(); err != testkit.ErrInjected {
			t.Errorf("failing at %d: Close gave %v", limit, err)
		}
	}
}

// TestBatcher compares batches with a plain model, while sending fails at random.
func TestBatcher(t *testing.T) {
	for seed := range uint64(300) {
		r := testkit.NewRand(seed)
		format := testkit.Pick(r, stream.NDJSON, stream.Array)
		limits := stream.BatchLimits{Bytes: 1 + r.IntN(200), Records: r.IntN(6)}
		join := func(records ...string) string {
			if format == stream.Array {
				return "[" + strings.Join(records, ",") + "]"
			}
			return strings.Join(records, "\n") + "\n"
		}
		var waiting []string
		sent := false
		b := stream.NewBatcher(format, limits, func(batch []byte, n int) error {
			if string(batch) != join(waiting...) || n != len(waiting) {
				t.Fatalf("seed %d: sent %q (%d), want %q", seed, batch, n, waiting)
			}
			if r.OneIn(4) {
				return testkit.ErrInjected
			}
			waiting, sent = nil, true
			return nil
		})
		for range 40 {
			record := r.JSON(2)
			if r.OneIn(4) {
				record = r.Damage(record)
			}
			var compact bytes.Buffer
			bad := stdjson.Compact(&compact, record) != nil || !valid(record) || len(join(compact.String())) > limits.Bytes
			full := !bad && (len(join(append(slices.Clip(waiting), compact.String())...)) > limits.Bytes ||
				limits.Records > 0 && len(waiting) == limits.Records)
			sent = false
			err := b.Add(record)
			if err == nil {
				waiting = append(waiting, compact.String())
			}
			if isRecordError(err) != bad || (sent || err == testkit.ErrInjected) != full || b.Len() != len(waiting) {
				t.Fatalf("seed %d: Add(%q) = %v, sent %t, holding %d", seed, record, err, sent, b.Len())
			}
		}
		for b.Flush() != nil {
		}
		if len(waiting) > 0 {
			t.Fatalf("seed %d: %q never sent", seed, waiting)
		}
	}
}

func TestBatchCanBeReadBack(t *testing.T) {
	b := stream.NewBatcher(stream.Array, stream.BatchLimits{}, func(batch []byte, _ int) error {
		return rawjson.Validate(batch)
	})
	if err := b.Add(testkit.Nested(10000, false)); !errors.Is(err, rawjson.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
	if err := errors.Join(b.Add(testkit.Nested(9999, false)), b.Flush()); err != nil {
		t.Error(err)
	}
}

func TestBatcherDoesNotAllocate(t *testing.T) {
	record := []byte(`{ "level": "info", "n": [1, 2, 3] }`)
	for _, format := range []stream.Format{stream.NDJSON, stream.Array} {
		b := stream.NewBatcher(format, stream.BatchLimits{Bytes: 1000}, func([]byte, int) error { return nil })
		allocs := testing.AllocsPerRun(10, func() {
			for range 200 {
				if err := b.Add(record); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocs > 0 {
			t.Errorf("format %d: %v allocations", format, allocs)
		}
	}
}
