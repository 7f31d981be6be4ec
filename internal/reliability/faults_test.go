package reliability

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/rawjson"
)

func TestCutInputIsAnError(t *testing.T) {
	all := consumers()
	for _, a := range apis {
		all = append(all,
			consumer{name: a.name + ".Unmarshal(struct)", fromBytes: func(b []byte) error { return a.unmarshal(b, new(record)) }},
			consumer{name: a.name + ".read(struct)", fromReader: func(r io.Reader) error { return a.read(r, new(record)) }})
	}
	for _, c := range all {
		must(t, c.consume([]byte(recordText)))
		for n := range len(recordText) {
			if c.consume([]byte(recordText[:n])) == nil {
				t.Errorf("%s accepts %s", c.name, recordText[:n])
			}
		}
	}
}

func TestReadsMayEndAnywhere(t *testing.T) {
	text := []byte(recordText)
	compareEach(t, func(c *difftest.Case, a *api) {
		for n := range len(text) + 1 {
			for kind, open := range map[string]func([]byte, int) io.Reader{"is cut": testkit.CutAt, "fails": testkit.FailAfter} {
				for _, target := range []func() any{zero[record], zero[any]} {
					c.Compare(difftest.Trial{Call: fmt.Sprintf("reading from a reader that %s at %d", kind, n), Input: text, Subject: target, Traits: difftest.FromReader, Run: func(side difftest.Side, o *difftest.Outcome) {
						v := target()
						o.Error("error", difftest.Of(side, a.std, a).read(open(text, n), v))
						o.Fact("target", difftest.Dump(v))
					}})
				}
			}
		}
	})
}

// Padding moves the record across the sizes at which a buffer is likely to end.
func TestBuffersMayEndAnywhere(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		var want record
		must(t, a.std.unmarshal([]byte(recordText), &want))
		for size := 512; size <= scaled(64<<10); size *= 2 {
			for shift := range len(recordText) {
				var got record
				must(t, a.read(strings.NewReader("{"+strings.Repeat(" ", size-shift)+recordText[1:]), &got))
				if difftest.Dump(got) != difftest.Dump(want) {
					t.Fatalf("after %d spaces: got %+v", size-shift, got)
				}
			}
		}
	})
}

// offsets returns every offset in a short text, and a spread of them in a long one.
func offsets(size int) (all []int) {
	for n := 0; n < size; n += 1 + size/500*31 {
		all = append(all, n)
	}
	return append(all, size-1)
}

var faultTexts = [][]byte{[]byte(recordText), repeated("[", recordText+",", "0]")(longText)}

// longText is several times any block that a reader or writer moves at once.
const longText = 200_000

func TestReaderErrorsArePassedOn(t *testing.T) {
	for _, c := range consumers() {
		for _, text := range faultTexts {
			for _, n := range offsets(len(text)) {
				if c.fromReader == nil {
					break
				}
				if err := c.fromReader(testkit.FailAfter(text, n)); !errors.Is(err, testkit.ErrInjected) {
					t.Fatalf("%s, failing at %d: %v", c.name, n, err)
				}
			}
		}
	}
}

func TestWriterErrorsArePassedOn(t *testing.T) {
	for _, text := range faultTexts {
		producers := map[string]func(io.Writer) error{
			"rawjson.CompactTo": func(w io.Writer) error { return rawjson.CompactTo(w, bytes.NewReader(text)) },
			"rawjson.IndentTo":  func(w io.Writer) error { return rawjson.IndentTo(w, bytes.NewReader(text), "", " ") },
		}
		for _, a := range apis {
			var v any
			must(t, a.std.unmarshal(text, &v))
			producers[a.name] = func(w io.Writer) error { return a.write(w, v) }
		}
		for name, produce := range producers {
			var whole bytes.Buffer
			must(t, produce(&whole))
			for _, n := range offsets(whole.Len()) {
				w := &testkit.FailingWriter{Limit: n}
				if err := produce(w); !errors.Is(err, testkit.ErrInjected) || !bytes.Equal(w.Data, whole.Bytes()[:n]) {
					t.Fatalf("%s, failing at %d: wrote %d bytes and returned %v", name, n, len(w.Data), err)
				}
			}
		}
	}
}

// A hook runs a function in the middle of a call.
type hook struct{ run func() }

func (h hook) MarshalJSON() ([]byte, error) { h.run(); return []byte(`"hook"`), nil }

func (h *hook) UnmarshalJSON(b []byte) error {
	before := slices.Clone(b)
	h.run()
	if !bytes.Equal(b, before) {
		return fmt.Errorf("the argument changed from %q to %q", before, b)
	}
	return nil
}

// A hooked value leaves containers open, and scratch space in use, when its hook runs.
type hooked struct {
	Before record
	Inner  struct {
		Table map[string]any `json:",omitempty"`
		Hook  hook
	}
	After record
}

const hookedText = `{"Before":` + recordText + `,"Inner":{"Hook":"hook"},"After":` + recordText + `}`

// hookedCalls returns the four kinds of call, each of which runs the hook once.
func hookedCalls(a *api, run func()) []func() (string, error) {
	target := func() *hooked {
		v := new(hooked)
		v.Inner.Hook.run = run
		return v
	}
	value := target()
	value.Before.Table = map[string]string{"b": "1", "a": "2"}
	value.Inner.Table = map[string]any{"z": []any{1, "y"}, "x": nil}
	decoded := func(decode func(any) error) (string, error) {
		v := target()
		err := decode(v)
		return difftest.Dump(v), err
	}
	return []func() (string, error){
		func() (string, error) {
			b, err := a.marshal(map[string]any{"m": value, "n": 1})
			return string(b), err
		},
		func() (string, error) {
			var w strings.Builder
			err := a.write(&w, []any{value})
			return w.String(), err
		},
		func() (string, error) {
			return decoded(func(v any) error { return a.unmarshal([]byte(hookedText), v) })
		},
		func() (string, error) {
			return decoded(func(v any) error { return a.read(strings.NewReader(hookedText), v) })
		},
	}
}

// checkHooked makes each kind of call with the hook, and expects the standard library's results.
func checkHooked(t *testing.T, a *api, run func()) {
	t.Helper()
	originals := hookedCalls(a.std, func() {})
	for i, call := range hookedCalls(a, run) {
		want, _ := originals[i]()
		if got, err := call(); got != want || err != nil {
			t.Errorf("call %d gave %s, %v\nwant %s", i, got, err, want)
		}
	}
}

func TestPanicLeavesLaterCallsSound(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		for _, call := range hookedCalls(a, func() { panic(difftest.UserPanic) }) {
			func() {
				defer func() {
					if p := recover(); p != difftest.UserPanic {
						t.Errorf("recovered %v, want the method's own panic", p)
					}
				}()
				_, _ = call()
			}()
			checkHooked(t, a, func() {})
		}
	})
}

func TestMethodsMayCallBack(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		for _, inner := range apis {
			checkHooked(t, a, func() {
				checkHooked(t, inner, func() {
					if a.unmarshal([]byte(recordText[:90]), new(record)) == nil || second(a.marshal([]any{1, func() {}})) == nil {
						t.Error("a bad inner call succeeded")
					}
				})
			})
		}
	})
}
