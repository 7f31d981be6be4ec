//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package reliability

import (
	"bytes"
	stdv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/json/v2"
)

func TestCallersCoderGetsNoPooledBuffer(t *testing.T) {
	steadyPools(t)
	type message struct{ Body string }
	huge, usual := &message{strings.Repeat("x", 8<<20)}, &message{strings.Repeat("x", 100_000)}
	before := testkit.SettledHeap()
	must(t, second(json.Marshal(huge)))
	enc := jsontext.NewEncoder(io.Discard)
	must(t, json.MarshalEncode(enc, usual))
	if held := testkit.SettledHeap() - before; held > 400_000 {
		t.Errorf("the coder holds %d bytes", held)
	}
	runtime.KeepAlive([]any{enc, huge, usual})
}

// joiner adds a function to its caller's at each level.
type joiner struct{ Next *joiner }

func (j *joiner) MarshalJSONTo(enc *jsontext.Encoder) error {
	type plain joiner
	callers, _ := json.GetOption(enc.Options(), json.WithMarshalers)
	own := json.MarshalToFunc(func(*jsontext.Encoder, int) error { return errors.ErrUnsupported })
	return json.MarshalEncode(enc, (*plain)(j), json.WithMarshalers(json.JoinMarshalers(own, callers)))
}

func (j *joiner) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	type plain joiner
	callers, _ := json.GetOption(dec.Options(), json.WithUnmarshalers)
	own := json.UnmarshalFunc(func([]byte, *int) error { return nil })
	return json.UnmarshalDecode(dec, (*plain)(j), json.WithUnmarshalers(json.JoinUnmarshalers(callers, own)))
}

func TestJoinedFunctionsLeaveLittleBehind(t *testing.T) {
	const depth = 500
	text := strings.Repeat(`{"Next":`, depth) + "null" + strings.Repeat("}", depth)
	before := testkit.SettledHeap()
	var v joiner
	must(t, json.Unmarshal([]byte(text), &v))
	if got, err := json.Marshal(&v); string(got) != text {
		t.Errorf("got %.80q, %v", got, err)
	}
	if left := testkit.SettledHeap() - before; left > 1<<20 {
		t.Errorf("%d bytes are left", left)
	}
}

// streamer runs a function as its coder method.
type streamer func(*jsontext.Encoder) error

func (s streamer) MarshalJSONTo(enc *jsontext.Encoder) error { return s(enc) }

func TestStreamKeepsNoValueOfAnEarlierEvent(t *testing.T) {
	type file struct{ Name string }
	for _, sorted := range []bool{false, true} {
		must(t, json.MarshalWrite(io.Discard, streamer(func(enc *jsontext.Encoder) error {
			must(t, enc.WriteToken(jsontext.BeginArray))
			sent := new(file)
			watched := weak.Make(sent)
			must(t, json.MarshalEncode(enc, map[string]*file{"a": sent}))
			runtime.GC()
			if watched.Value() != nil {
				t.Errorf("sorted %t: the value of a finished event is still held", sorted)
			}
			return enc.WriteToken(jsontext.EndArray)
		}), json.Deterministic(sorted)))
	}
}

// The tests below matter most with -tags jinknobridge.

// sideEffect is a value whose method runs a function.
type sideEffect func()

func (f sideEffect) MarshalJSON() ([]byte, error) { f(); return []byte("0"), nil }

// witness writes where its coder stands.
type witness struct{}

func (witness) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.String(fmt.Sprint(enc.StackDepth(), enc.StackPointer(), enc.OutputOffset())))
}

func TestInterfacesAreHandedOverOnlyForCoderMethods(t *testing.T) {
	type envelope struct {
		Data   any
		Absent *witness
	}
	for _, count := range []int{1, 30_000} {
		calls := 0
		v := envelope{Data: map[string]any{"list": slices.Repeat([]any{1.5, "text"}, count), "method": sideEffect(func() { calls++ })}}
		before := handover.Count()
		must(t, second(json.Marshal(v)))
		must(t, json.MarshalWrite(io.Discard, v))
		if calls != 2 || handover.Count() != before {
			t.Errorf("%d elements: the method ran %d times in two calls, with %d hand-overs", count, calls, handover.Count()-before)
		}
	}
}

func TestLateValueIsWrittenAsByTheStandardLibrary(t *testing.T) {
	type run func(io.Writer, any, ...json.Options) error
	lateValues := []any{witness{}, math.NaN(), make(chan int), "\xff", map[string]int{"\xff": 1}, jsontext.Value("[1,"), map[float64]int{0: 1}}
	for _, opts := range [][]json.Options{{sorted}, {sorted, jsontext.WithIndent("  ")}, {stdv1.DefaultOptionsV1()}} {
		for _, count := range []int{0, 3, 30_000} {
			for _, late := range lateValues {
				for _, setByMethod := range []bool{false, true} {
					outcome := func(write run) string {
						calls, slot := 0, []any{1, late}
						if setByMethod {
							slot[1] = nil
						}
						method := sideEffect(func() { calls, slot[1] = calls+1, late })
						var out bytes.Buffer
						list := append(slices.Repeat([]any{"filler"}, count), map[string]any{"": 1, "c/d": &slot})
						if err := write(&out, map[string]any{"a": method, "b": list}, opts...); err != nil {
							return fmt.Sprintf("%d %T %v", calls, err, err)
						}
						return fmt.Sprint(calls, out.String())
					}
					got, want := outcome(json.MarshalWrite), outcome(std.MarshalWrite)
					if got != want {
						t.Errorf("%T after %d elements: got …%s, want …%s", late, count, got[max(len(got)-150, 0):], want[max(len(want)-150, 0):])
					}
				}
			}
		}
	}
}

func TestInterfacesStreamInConstantMemory(t *testing.T) {
	values := slices.Repeat([]any{map[string]any{"text": strings.Repeat("x", 1000)}}, 20_000)
	if got := testkit.Allocated(func() { must(t, json.MarshalWrite(io.Discard, values)) }); got > 512<<10 {
		t.Errorf("allocated %d bytes", got)
	}
}
