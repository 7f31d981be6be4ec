package reliability

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// The inputs are read-only and touch an unreadable page, so a stray load or store crashes the test.
func TestDecodingStaysInsideItsInput(t *testing.T) {
	var texts [][]byte
	for n := range len(recordText) + 1 {
		texts = append(texts, []byte(recordText[:n]))
	}
	for n := range 140 {
		for _, form := range []string{`%s`, `-0.%s`, `"%s"`, `"%s`, `"%s\`, `"%s\ud83d\u`, "\"%s\xf0\x9f", `{"%s`, `{"Bytes":"%s"}`, `{"Ints":[%s`} {
			texts = append(texts, fmt.Appendf(nil, form, strings.Repeat("1", n)))
		}
		texts = append(texts, []byte("{"+strings.Repeat(" ", n)))
	}
	r := testkit.NewRand(1)
	for range scaled(300) {
		texts = append(texts, r.JSON(4), r.Damage(r.JSON(3)))
	}
	all := consumers()
	for _, text := range texts {
		for _, guarded := range [][]byte{testkit.Guarded(t, text), testkit.GuardedStart(t, text)} {
			for _, c := range all {
				if c.fromBytes != nil && (c.fromBytes(guarded) == nil) != (c.fromBytes(text) == nil) {
					t.Fatalf("%s: the verdict on %q depends on where it is stored", c.name, text)
				}
			}
			for _, a := range apis {
				for _, target := range []func() any{zero[record], zero[uint64], zero[float32], zero[string], zero[[]byte], zero[json.Number]} {
					_ = a.unmarshal(guarded, target())
					_ = a.unmarshalString(mem.String(guarded), target())
				}
			}
			_, _ = rawjson.AppendUnquote(nil, guarded)
			json.HTMLEscape(new(bytes.Buffer), guarded)
		}
	}
}

// Short inputs are decoded from a copy. A long one is read in place, by fast paths that must
// stop short of its end, so each kind of value is cut off at each byte after a long lead.
func TestFastPathsStayInsideLongInput(t *testing.T) {
	type kinds struct {
		S, Name0123456789012345678901234567890123456789012345678901234 string

		N, Q  int64
		Quote uint64 `json:",string"`
		F     float64
		B     bool
		T     time.Time
		P     *kinds
		Ints  []int64
		Pair  [2]float32
		Texts []string
		Map   map[string]string
		Any   any
	}
	long, digits := strings.Repeat("x", 70), "1234567890123456789"
	text := `{"S":"` + long + `","Name0123456789012345678901234567890123456789012345678901234":"` + long[:60] + `","N":` + digits +
		`,"Quote":"` + digits + `","F":0.` + digits + `e-5,"B":false,"T":"2026-01-02T03:04:05.123456789+07:00","P":null,` + "\n" + strings.Repeat(" ", 40) +
		`"Ints":[1,` + digits + `, -` + digits + `],"Pair":[1.5,2.` + digits + `],"Texts":["a","` + long + `"],"Map":{"k":"` + long + `"},` +
		`"unknown":{"a":[1,true,"` + long[:40] + `"],"` + long[:9] + `":"` + long + `"},"Any":{"` + long + `":[1,"é` + long + `"]},"Q":1}`
	lead := strings.Repeat(" ", 5000)
	page := testkit.GuardedBuffer(t, len(lead)+len(text))
	eachAPI(t, func(t *testing.T, a *api) {
		for n := range len(text) + 1 {
			input := page[len(text)-n:]
			copy(input, lead+text[:n])
			var got, want kinds
			gotErr, wantErr := a.unmarshal(input, &got), a.std.unmarshal(input, &want)
			if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
				t.Fatalf("cut after %q: got %+v, %v; want %+v, %v", text[:n], got, gotErr, want, wantErr)
			}
		}
	})
}

func TestEncodingStaysInsideItsInput(t *testing.T) {
	compareEach(t, func(c *difftest.Case, a *api) {
		for n := range 140 {
			for _, end := range []string{"", "\n", "é", "\xe2\x80"} {
				text := testkit.Guarded(t, []byte(strings.Repeat("1", n)+end))
				s := mem.String(text)
				for _, v := range []any{
					s, text, json.RawMessage(text), json.Number(s), struct{ S string }{s},
					map[string]int{s: 1, "1": 2}, map[string]any{s: s}, map[string]string{s: s},
				} {
					a.compareMarshal(c, v)
				}
				if got, want := rawjson.AppendQuote(nil, text), rawjson.AppendQuote(nil, bytes.Clone(text)); !bytes.Equal(got, want) {
					t.Fatalf("AppendQuote gave %q, want %q", got, want)
				}
			}
		}
	})
}

func TestResultsSurviveLaterCalls(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		input := []byte(recordText)
		var got, streamed, want record
		must(t, a.std.unmarshal(input, &want))
		must(t, a.unmarshal(input, &got))
		must(t, a.read(bytes.NewBuffer(input), &streamed))
		text, err := a.marshal(got)
		must(t, err)
		str, err := a.marshalString(got)
		must(t, err)
		wantText := string(text)

		clear(input)
		other := strings.NewReplacer("a", "z", "1", "9", `"v"`, `"w"`, `"s"`, `"t"`, "false", "false", "Table", "Table", "Float", "Float", "Raw", "Raw").Replace(recordText)
		for range 20 {
			var scratch record
			must(t, a.unmarshal([]byte(other), &scratch))
			must(t, a.read(strings.NewReader(other), new(record)))
			must(t, second(a.marshal(scratch)))
			must(t, second(a.marshalString(scratch)))
			must(t, a.write(io.Discard, scratch))
			for _, piece := range got.Pieces {
				must(t, a.unmarshal(piece, new(any)))
			}
		}
		// Results that share a block must not reach one another through their spare capacity.
		for _, b := range [][]byte{got.Bytes, got.Raw, got.Pieces[0], got.Pieces[1], text} {
			clear(b[len(b):cap(b)])
		}
		clear(got.Ints[len(got.Ints):cap(got.Ints)])
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(streamed, want) {
			t.Errorf("decoded values changed:\n%+v\n%+v\nwant\n%+v", got, streamed, want)
		}
		if string(text) != wantText || str != wantText {
			t.Errorf("outputs changed:\n%s\n%s\nwant\n%s", text, str, wantText)
		}
	})
}

type scribbler struct{}

func (*scribbler) UnmarshalJSON(b []byte) error { clear(b[1 : len(b)-1]); return nil }

type textScribbler struct{}

func (*textScribbler) UnmarshalText(b []byte) error { clear(b); return nil }

func TestUnmarshalStringLendsCopies(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		input := mem.String(testkit.Guarded(t, []byte(`{"J":"json","T":"text","M":{"key":1}}`)))
		must(t, a.unmarshalString(input, new(struct {
			J scribbler
			T textScribbler
			M map[textScribbler]int
		})))
	})
}

func TestInputIsNotKeptAlive(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		for name, decode := range map[string]func([]byte, any) error{
			"Unmarshal":       a.unmarshal,
			"UnmarshalString": func(b []byte, v any) error { return a.unmarshalString(mem.String(b), v) },
			"read":            func(b []byte, v any) error { return a.read(bytes.NewBuffer(b), v) },
		} {
			input, result := bytes.Clone([]byte(recordText)), new(record)
			watch := weak.Make(&input[0])
			must(t, decode(input, result))
			runtime.GC() // one collection only, so that a pool that holds the input shows
			if watch.Value() != nil {
				t.Errorf("%s keeps its input alive", name)
			}
			runtime.KeepAlive(result)
		}
	})
}

func TestKeptStringsPinLittle(t *testing.T) {
	doc := []byte(`{"Keep":"short","Rest":[` + strings.Repeat(`"`+strings.Repeat("filler", 10)+`",`, 1600) + `""]}`)
	eachAPI(t, func(t *testing.T, a *api) {
		for name, keep := range map[string]func([]byte) string{
			"struct": func(b []byte) string {
				var v struct {
					Keep string
					Rest []string
				}
				must(t, a.unmarshal(b, &v))
				return v.Keep
			},
			"any": func(b []byte) string {
				var v any
				must(t, a.unmarshal(b, &v))
				return v.(map[string]any)["Keep"].(string)
			},
		} {
			kept := make([]string, scaled(1000))
			before := testkit.SettledHeap()
			for i := range kept {
				input := bytes.Clone(doc)
				copy(input[len(`{"Keep":"`):], fmt.Sprintf("%05d", i))
				kept[i] = keep(input)
			}
			held := testkit.SettledHeap() - before
			t.Logf("%s: %d strings hold %d bytes", name, len(kept), held)
			if limit := max(int64(scaled(4<<20)), 1<<20); held > limit || kept[7] != "00007" {
				t.Errorf("%s: want at most %d bytes, and %q to be 00007", name, limit, kept[7])
			}
		}
	})
}

func TestPoolsShrinkAfterAHugeCall(t *testing.T) {
	// Each part grows a different kind of scratch space.
	type document struct {
		Escaped string
		Table   map[string]int8
		Items   []string
	}
	build := func(size int) (v document) {
		v.Escaped = strings.Repeat(strings.Repeat("x", 99)+"\n", size/200)
		v.Items = slices.Repeat([]string{strings.Repeat("y", 150)}, size/330)
		v.Table = map[string]int8{}
		for i := range size / 400 {
			v.Table[fmt.Sprint("key-", i)] = 1
		}
		return v
	}
	eachAPI(t, func(t *testing.T, a *api) {
		calls := func(size int) {
			v := build(size)
			text, err := a.marshal(v)
			must(t, err)
			must(t, a.write(io.Discard, v))
			must(t, a.unmarshal(text, new(document)))
			must(t, a.read(bytes.NewReader(text), new(any)))
			must(t, rawjson.Validate(text, rawjson.Strict()))
			must(t, rawjson.CompactTo(io.Discard, bytes.NewReader(text), rawjson.Strict()))
		}
		before := testkit.SettledHeap()
		calls(scaled(100e6))
		// The small calls keep whatever is pooled in use, so collections alone cannot free it.
		for range 3 {
			for range 20 {
				calls(1000)
			}
			runtime.GC()
		}
		calls(1000)
		if held := testkit.LiveHeap() - before; held >= 4<<20 {
			t.Errorf("pools hold %d bytes, want under 4 MiB", held)
		}
	})
}
