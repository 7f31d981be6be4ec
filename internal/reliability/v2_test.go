//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package reliability

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/testkit"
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
