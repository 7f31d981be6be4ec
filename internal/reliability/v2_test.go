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
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json/v2"
)

var (
	sorted = json.Deterministic(true)
	v2APIs = []*api{{
		name:            "v2",
		marshal:         func(v any) ([]byte, error) { return json.Marshal(v, sorted) },
		unmarshal:       func(b []byte, v any) error { return json.Unmarshal(b, v) },
		write:           func(w io.Writer, v any) error { return json.MarshalWrite(w, v, sorted) },
		read:            func(r io.Reader, v any) error { return json.UnmarshalRead(r, v) },
		marshalString:   func(v any) (string, error) { return json.MarshalString(v, sorted) },
		unmarshalString: func(s string, v any) error { return json.UnmarshalString(s, v) },
		std: &api{
			marshal:   func(v any) ([]byte, error) { return std.Marshal(v, sorted) },
			unmarshal: func(b []byte, v any) error { return std.Unmarshal(b, v) },
			write:     func(w io.Writer, v any) error { return std.MarshalWrite(w, v, sorted) },
			read:      func(r io.Reader, v any) error { return std.UnmarshalRead(r, v) },
		},
	}}
)

// streamArray writes values and reads back as many elements of the given text,
// and fails if either way allocates limit bytes or is handed over.
func streamArray[T any](t *testing.T, values []T, element string, limit int64) {
	before := handover.Count()
	var w testkit.CountingWriter
	var err error
	writing := testkit.Allocated(func() { err = json.MarshalWrite(&w, values) })
	must(t, err)
	if want := int64(len(values))*int64(len(element)+1) + 1; w.Bytes != want {
		t.Errorf("wrote %d bytes, want %d", w.Bytes, want)
	}
	var back []struct{}
	r := testkit.Repeat("[", element+",", int64(len(values)-1), element+"]")
	reading := testkit.Allocated(func() { err = json.UnmarshalRead(r, &back) })
	must(t, err)
	if len(back) != len(values) {
		t.Errorf("read %d elements, want %d", len(back), len(values))
	}
	t.Logf("%d bytes: writing allocated %d, reading %d", w.Bytes, writing, reading)
	if writing >= limit || reading >= limit {
		t.Errorf("want under %d bytes each way", limit)
	}
	if handover.Count() != before {
		t.Error("the stream was handed to the standard library")
	}
}

func TestMillionEmptyObjectsStream(t *testing.T) {
	// The plans are built once for each type, and are not the stream's cost.
	must(t, json.MarshalWrite(io.Discard, []struct{}{{}}))
	must(t, json.Unmarshal([]byte("[{}]"), new([]struct{})))
	testkit.SettledHeap() // empty pools: the buffers count
	streamArray(t, make([]struct{}, scaled(1_000_000)), "{}", 64<<10)
}

func TestGigabyteStreamsInConstantMemory(t *testing.T) {
	type row struct{ Text string }
	text := strings.Repeat("x", 5000)
	streamArray(t, slices.Repeat([]row{{text}}, scaled(scaled(200_000))), `{"Text":"`+text+`"}`, 1<<20)
}

// Comparing each of a million names with each would take hours.
func TestMillionNamesAreCheckedForDuplicates(t *testing.T) {
	unique := floodOfKeys(scaled(1_000_000))
	repeated := slices.Concat(unique[:len(unique)-1], []byte(`,"\u006bey-7":0}`))
	for name, check := range map[string]func([]byte) error{
		"map":             func(b []byte) error { return json.Unmarshal(b, new(map[string]int8)) },
		"unknown members": func(b []byte) error { return json.Unmarshal(b, new(struct{ A int })) },
		"raw value":       func(b []byte) error { return json.Unmarshal(b, new(jsontext.Value)) },
		"reader":          func(b []byte) error { return json.UnmarshalRead(testkit.Chunked(b, 4096), new(struct{ A int })) },
		"marshaled":       func(b []byte) error { return second(json.Marshal(jsontext.Value(b))) },
	} {
		err := check(repeated)
		// The offset shows that none of the names before it was taken for a duplicate.
		if e, ok := errors.AsType[*jsontext.SyntacticError](err); !ok || e.Err != jsontext.ErrDuplicateName || e.ByteOffset != int64(len(unique)) {
			t.Errorf("%s: got %v, want a duplicate name at offset %d", name, err, len(unique))
		}
		testkit.CheckLinear(t, name, scaled(200_000), func(names int) func() {
			text := floodOfKeys(names)
			return func() { must(t, check(text)) }
		})
	}
}

type viaCoder int

func (v *viaCoder) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return dec.SkipValue() }

func TestSyntaxErrorLeavesCoderFieldsAlone(t *testing.T) {
	var target struct {
		Own    []int
		Coders []viaCoder
	}
	if err := apis[0].unmarshal([]byte(`{"Own":[],"Coders":[],}`), &target); err == nil || target.Own != nil || target.Coders != nil {
		t.Errorf("got %#v, %v; want an error and a zero target", target, err)
	}
}

type upper string

func (u *upper) UnmarshalJSON(b []byte) error { copy(b, bytes.ToUpper(b)); *u = upper(b); return nil }

func TestMethodMayEditItsBytes(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		var v struct {
			A upper
			B viaCoder
			C int
		}
		if err := a.unmarshal([]byte(`{"A":true,"B":1,"C":2}`), &v); err != nil || v.A != "TRUE" || v.C != 2 {
			t.Errorf("got %v, error %v", v, err)
		}
	})
}

type toCoder struct{}

func (toCoder) MarshalJSONTo(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.True) }

func TestDeepCoderMethodsCostLittle(t *testing.T) {
	type node struct {
		P    []int
		T    toCoder
		Next *node
	}
	var list *node
	for range 3000 {
		list = &node{P: []int{1}, Next: list}
	}
	eachAPI(t, func(t *testing.T, a *api) {
		if size := testkit.Allocated(func() { must(t, second(a.marshal(list))) }); size > 4<<20 {
			t.Errorf("3000 levels allocate %d bytes", size)
		}
	})
}

// meddler keeps the coders that it is given, and resets or misuses them when told to.
type meddler struct {
	reset bool
	enc   *jsontext.Encoder
	dec   *jsontext.Decoder
}

func (m *meddler) MarshalJSONTo(enc *jsontext.Encoder) error {
	if m.enc = enc; m.reset {
		enc.Reset(io.Discard)
	}
	return enc.WriteToken(jsontext.Null)
}

func (m *meddler) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if m.dec = dec; m.reset {
		dec.Reset(strings.NewReader("1"))
	}
	return dec.SkipValue()
}

func TestKeptOrResetCoderLeavesLaterCallsSound(t *testing.T) {
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, reset := range []bool{false, true, false} {
			c.Compare(difftest.Trial{Call: fmt.Sprint("a method that keeps its coder; resets it: ", reset), Subject: zero[meddler], Run: func(side difftest.Side, o *difftest.Outcome) {
				use, v := difftest.Of(side, a.std, a), struct{ A, B meddler }{B: meddler{reset: reset}}
				o.Error("decoding", use.unmarshal([]byte(`{"A":[1],"B":2}`), &v))
				text, err := use.marshal(&v)
				o.Error("encoding", err)
				o.Output("output", text)
				_ = v.A.enc.WriteToken(jsontext.BeginArray)
				_, _ = v.A.dec.ReadToken()
			}})
		}
	})
}

type stoppingReader struct{}

func (stoppingReader) Read([]byte) (int, error) { panic("no more") }

func TestPanickingReaderLeavesEarlierElements(t *testing.T) {
	for range 50 { // single lists in between change how the next are decoded
		var list, single []struct{ X int }
		must(t, json.Unmarshal([]byte(`[{}]`), &single))
		func() {
			defer func() { _ = recover() }()
			_ = json.UnmarshalRead(io.MultiReader(strings.NewReader(`[{"X":1},{"X":2},{`), stoppingReader{}), &list)
		}()
		if len(list) < 2 || list[0].X != 1 || list[1].X != 2 {
			t.Fatalf("got %v", list)
		}
	}
}

func TestWrongLengthComesBeforeErrorsOfElements(t *testing.T) {
	opts := json.JoinOptions(stdv1.DefaultOptionsV1(), stdv1.UnmarshalArrayFromAnyLength(false))
	for _, text := range []string{`[["a"]]`, `[[1,"a",3]]`, `["a",["b"]]`} {
		var got, want [][2]int
		gotErr, wantErr := json.Unmarshal([]byte(text), &got, opts), std.Unmarshal([]byte(text), &want, opts)
		if difftest.DescribeError(gotErr) != difftest.DescribeError(wantErr) || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v, %v", text, got, gotErr, want, wantErr)
		}
	}
}

type readCounter struct {
	io.Reader
	calls int
}

func (r *readCounter) Read(p []byte) (int, error) {
	r.calls++
	return r.Reader.Read(p)
}

// Each read may be a system call, which costs more than decoding a short record.
func TestStreamsOfShortValuesTakeFewReads(t *testing.T) {
	type record struct {
		Name string
		ID   int
	}
	type unmarshalDecode = func(*jsontext.Decoder, any, ...json.Options) error
	for name, drain := range map[string]func(io.Reader, openDecoder, unmarshalDecode){
		"UnmarshalDecode": func(r io.Reader, _ openDecoder, next unmarshalDecode) {
			for dec := jsontext.NewDecoder(r); next(dec, new(record)) == nil; {
			}
		},
		"Decode": func(r io.Reader, open openDecoder, _ unmarshalDecode) {
			for dec := open(r); dec.Decode(new(record)) == nil; {
			}
		},
		"Token": func(r io.Reader, open openDecoder, _ unmarshalDecode) {
			for dec := open(r); second(dec.Token()) == nil; {
			}
		},
	} {
		for _, lines := range []int{30, 300, 30_000} {
			text := strings.Repeat(`{"Name":"a short record","ID":12345}`+"\n", lines)
			got, want := &readCounter{Reader: strings.NewReader(text)}, &readCounter{Reader: strings.NewReader(text)}
			drain(got, openJink, json.UnmarshalDecode)
			drain(want, openStd, std.UnmarshalDecode)
			if got.calls > 2*want.calls {
				t.Errorf("%s of %d lines: %d reads, and %d with the standard library", name, lines, got.calls, want.calls)
			}
		}
	}
}
