package reliability

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/json"
)

// steadyPools makes the pools repeatable for one test: there is one of each, and nothing empties it.
func steadyPools(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector makes pools drop things at random")
	}
	procs, percent := runtime.GOMAXPROCS(1), debug.SetGCPercent(-1)
	t.Cleanup(func() {
		runtime.GOMAXPROCS(procs)
		debug.SetGCPercent(percent)
	})
}

// stalledWriter waits in each Write until resume is closed.
type stalledWriter struct {
	arrived chan struct{}
	resume  chan struct{}
}

func (w stalledWriter) Write(p []byte) (int, error) {
	select {
	case w.arrived <- struct{}{}:
		<-w.resume
	case <-w.resume:
	}
	return len(p), nil
}

func TestWaitingWriteHoldsOnlyItsOwnText(t *testing.T) {
	steadyPools(t)
	type message struct {
		Table map[string]any
		Lines []string
	}
	build := func(size int) *message {
		m := &message{Table: map[string]any{}, Lines: slices.Repeat([]string{strings.Repeat("x", 97)}, size/100)}
		for i := range size / 2000 {
			m.Table[fmt.Sprint("key-", i)] = i
		}
		return m
	}
	others := []*message{build(60_000), build(4 << 20)}
	others[1].Lines[0] = strings.Repeat("x", 2<<20)
	eachAPI(t, func(t *testing.T, a *api) {
		for _, size := range []int{100, 100_000} {
			const streams = 4
			own := build(size)
			w := stalledWriter{make(chan struct{}), make(chan struct{})}
			before := testkit.SettledHeap()
			var all sync.WaitGroup
			for range streams {
				for _, other := range others {
					must(t, second(a.marshal(other)))
					must(t, a.write(io.Discard, other))
				}
				all.Go(func() { _ = a.write(w, own) }) // the writer does not fail
				<-w.arrived
			}
			held := (testkit.SettledHeap() - before) / streams
			close(w.resume)
			all.Wait()
			if limit := int64(4*size + 12<<10); held > limit {
				t.Errorf("a Write of %d bytes holds %d, want at most %d", size, held, limit)
			}
		}
	})
}

func TestLargeAndSmallCallsInTurnAllocateOnlyResults(t *testing.T) {
	steadyPools(t)
	table := map[int]bool{}
	for i := range 20_000 {
		table[i] = true
	}
	pairs := [][2]any{
		{make([]int, 1<<20), []int{1}},
		{strings.Repeat("a\x01\n", 300_000), "\n"},
		{table, map[int]bool{1: true}},
	}
	eachAPI(t, func(t *testing.T, a *api) {
		for _, pair := range pairs {
			size := 0
			round := func() {
				large, err := a.marshal(pair[0])
				must(t, err)
				size = len(large)
				must(t, second(a.marshal(pair[1])))
			}
			round()
			round()
			if got := testkit.Allocated(round); got > int64(size+size/10) {
				t.Errorf("%T: allocated %d bytes for a result of %d", pair[0], got, size)
			}
			testkit.SettledHeap()
			if got := testkit.Allocated(func() { must(t, second(a.marshal(pair[1]))) }); got > 16<<10 {
				t.Errorf("%T: a small call after large ones allocated %d bytes", pair[1], got)
			}
		}
	})
}

type panicsInMethod struct{}

func (panicsInMethod) MarshalJSON() ([]byte, error) { panic("in a method") }

func TestEncodingKeepsNoValueAlive(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		for _, last := range []any{1, func() {}, panicsInMethod{}} {
			kept := new([64]int)
			watch := weak.Make(kept)
			func() {
				defer func() { _ = recover() }()
				v := map[string]any{"a": map[int]any{1: kept, 2: map[string]any{"k": kept, "z": last}}}
				v["A"] = []map[string]*[64]int{{"a": kept, "b": kept}, {"a": kept}}
				_, _ = a.marshal(v) // the last value decides how the call ends
				_ = a.write(io.Discard, v)
			}()
			runtime.GC() // one collection leaves the pools alive
			if watch.Value() != nil {
				t.Errorf("after a call that ended with a %T, its value is still alive", last)
			}
		}
	})
}

// keepingWriter breaks the contract of Write, as a writer that panics half way through may.
type keepingWriter struct{ kept *[]byte }

func (w keepingWriter) Write(p []byte) (int, error) {
	*w.kept = p
	panic("in Write")
}

func TestBufferIsDroppedAfterAPanicInWrite(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		for _, count := range []int{1, 300, 100_000} {
			var kept []byte
			func() {
				defer func() { _ = recover() }()
				_ = a.write(keepingWriter{&kept}, slices.Repeat([]string{"a"}, count)) // it panics
			}()
			want := bytes.Clone(kept)
			must(t, a.write(io.Discard, slices.Repeat([]string{"b"}, count)))
			if len(kept) == 0 || !bytes.Equal(kept, want) {
				t.Errorf("%d elements: a later call has written to the buffer", count)
			}
		}
	})
}

// A stale pointer into an arena, or foreign code, can make a bool of any byte.
func TestDamagedBoolIsTrue(t *testing.T) {
	for truth := range 256 {
		on := mem.At[bool](mem.Addr(new(byte(truth))))
		fields := struct {
			A bool
			B *bool
			C bool `json:",omitempty"`
			D bool `json:",string"`
			E [1]bool
			F any
		}{B: on}
		for _, p := range []*bool{&fields.A, &fields.C, &fields.D, &fields.E[0]} {
			*mem.At[byte](mem.Addr(p)) = byte(truth)
		}
		fields.F = mem.Box(mem.Unbox(true).Type, mem.Addr(on))
		want := `[true,{"A":true,"B":true,"C":true,"D":"true","E":[true],"F":true}]`
		if truth == 0 {
			want = `[false,{"A":false,"B":false,"D":"false","E":[false],"F":false}]`
		}
		if got, err := json.Marshal([]any{on, &fields}); string(got) != want {
			t.Fatalf("byte %d: got %q, %v", truth, got, err)
		}
	}
}

// Long strings are escaped in pieces, which must not cut a character.
func TestLongEscapedStrings(t *testing.T) {
	for _, unit := range []string{"é", "\u2028", "😀", "\xf0\x9f\x98", "\x80", "<"} {
		for shift := range 4 {
			s := "\n" + strings.Repeat("x", shift) + strings.Repeat(unit, 20_000)
			got, err := json.Marshal(s)
			must(t, err)
			if want, _ := std.Marshal(s); !bytes.Equal(got, want) {
				t.Errorf("%q after %d bytes is written differently", unit, shift)
			}
		}
	}
}

// Short lists and small maps have steps of their own, which give up near the end of a buffer.
func TestShortListsAndSmallMaps(t *testing.T) {
	r := testkit.NewRand(1)
	integer := func() int64 {
		return testkit.Pick(r, int64(r.IntN(2400)-1200), math.MinInt64, math.MaxInt64, int64(r.Uint64()))
	}
	text := func() string {
		return strings.Repeat(testkit.Pick(r, "a", "b", "é", "<", "\n"), r.IntN(testkit.Pick(r, 3, 70, 400)))
	}
	type record struct {
		Arcs    [][][]int64
		Pairs   [][2]int8
		Wide    [][]uint64
		Tags    []string
		Labels  map[string]string
		Counts  map[string]int
		Ratios  map[string]float64
		Flags   map[string]bool
		Headers map[string][]string
		Small   int16   `json:",omitempty"`
		Rough   float32 `json:",omitempty"`
		Exact   float64 `json:",omitempty"`
	}
	texts := func() []string { return someOf(r, text) }
	zeroOrOne := func() float64 { return testkit.Pick(r, 0, math.Copysign(0, -1), 1) }
	build := func() record {
		return record{
			Arcs:    someOf(r, func() [][]int64 { return someOf(r, func() []int64 { return someOf(r, integer) }) }),
			Pairs:   someOf(r, func() [2]int8 { return [2]int8{int8(integer()), math.MinInt8} }),
			Wide:    someOf(r, func() []uint64 { return someOf(r, r.Uint64) }),
			Tags:    texts(),
			Labels:  mapOf(texts(), text),
			Counts:  mapOf(texts(), func() int { return int(integer()) }),
			Ratios:  mapOf(texts(), r.Float64),
			Flags:   mapOf(texts(), func() bool { return r.IntN(2) == 0 }),
			Headers: mapOf(texts(), texts),
			Small:   int16(r.IntN(2) << 8), Rough: float32(zeroOrOne()), Exact: zeroOrOne(),
		}
	}
	eachAPI(t, func(t *testing.T, a *api) {
		for range 40 {
			v := someOf(r, build)
			var got, want bytes.Buffer
			must(t, a.write(&got, v))
			must(t, a.std.write(&want, v))
			if !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Fatalf("got %.300s, want %.300s", &got, &want)
			}
		}
	})
}

// someOf returns a list that is nil, empty, short or, rarely, too long for a shortcut.
func someOf[T any](r *testkit.Rand, next func() T) []T {
	if r.IntN(8) == 0 {
		return nil
	}
	list := make([]T, r.IntN(testkit.Pick(r, 2, 3, 4, 6, 40)))
	for i := range list {
		list[i] = next()
	}
	return list
}

func mapOf[V any](names []string, next func() V) map[string]V {
	if names == nil {
		return nil
	}
	m := map[string]V{}
	for _, name := range names {
		m[name] = next()
	}
	return m
}
