package stream_test

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/stream"
)

type numbered struct {
	N   int
	Pad string
}

// numberedLines has a few records that are larger than a worker's share.
func numberedLines(n int) []byte {
	var text []byte
	for i := range n {
		pad := i % 50
		if i%1000 > 996 {
			pad = 100000
		}
		text = fmt.Appendf(text, "{\"N\":%d,\"Pad\":%q}\n", i, strings.Repeat("x", pad))
	}
	return text
}

// The tests run in bubbles, which fail if a goroutine is left waiting.

func TestParallelKeepsOrder(t *testing.T) {
	const n = 12000
	text := numberedLines(n)
	for _, workers := range []int{0, 1, 2, 7} {
		synctest.Test(t, func(t *testing.T) {
			next := 0
			for rec, err := range stream.Lines[numbered](bytes.NewReader(text), stream.Parallel(t.Context(), workers)) {
				if err != nil || rec.Value.N != next || rec.Line != next+1 {
					t.Fatalf("%d workers: record %d is %d on line %d, %v", workers, next, rec.Value.N, rec.Line, err)
				}
				next++
			}
			if next != n {
				t.Errorf("%d workers: %d records", workers, next)
			}
		})
	}
}

func TestParallelStops(t *testing.T) {
	for _, workers := range []int{1, 4} {
		for _, stopAt := range []int{1, 512, 20000} {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				endless := func() rawSeq {
					return lines(testkit.Repeat("", "[1]\n", 1<<40, ""), stream.Parallel(ctx, workers), stream.ReadAhead())
				}
				seen := 0
				for _, err := range endless() {
					if seen++; seen == stopAt || err != nil {
						break
					}
				}
				seen = 0
				var last error
				for _, last = range endless() {
					if seen++; seen == stopAt {
						cancel()
					}
				}
				if last != context.Canceled || seen != stopAt+1 {
					t.Errorf("canceled at %d: %d turns, then %v", stopAt, seen, last)
				}
			})
		}
	}
}

type fragile struct{}

func (*fragile) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case `"panic"`:
		panic("broken")
	case `"exit"`:
		runtime.Goexit()
	}
	return nil
}

func TestParallelPassesOnPanics(t *testing.T) {
	for word, want := range map[string]any{"panic": "broken", "exit": nil} {
		synctest.Test(t, func(t *testing.T) {
			ended := make(chan any)
			go func() {
				defer func() { ended <- recover() }()
				r := testkit.Repeat("", "0\n", 5000, `"`+word+"\"\n1\n")
				for _, err := range stream.Lines[fragile](r, stream.Parallel(t.Context(), 3), stream.ReadAhead()) {
					if err != nil {
						t.Error(err)
					}
				}
				t.Errorf("%s: the loop ended normally", word)
			}()
			if got := <-ended; got != want {
				t.Errorf("%s: recovered %v", word, got)
			}
		})
	}
}
