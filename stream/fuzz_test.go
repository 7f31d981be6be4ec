package stream_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func FuzzCutStreams(f *testing.F) {
	for i, s := range samples {
		f.Add([]byte(s.text), uint64(i))
	}
	f.Add([]byte(`[[1,2],{"a":[3]},"x"]`), uint64(7))
	f.Fuzz(checkStream)
}

func TestGeneratedStreams(t *testing.T) {
	rounds := uint64(1500)
	if testing.Short() {
		rounds = 300
	}
	for seed := range rounds {
		r := testkit.NewRand(seed)
		r.Flawed = r.OneIn(4)
		var items [][]byte
		for range r.IntN(5) {
			items = append(items, r.JSON(3))
		}
		shape := testkit.Pick(r, [3]string{"", "\n", ""}, [3]string{"[", ",", "]"}, [3]string{`{"b":[0],"a":[`, ",", `],"c":{}}`})
		data := slices.Concat([]byte(shape[0]), bytes.Join(items, []byte(shape[1])), []byte(shape[2]))
		if r.OneIn(2) {
			data = r.Damage(data)
		}
		checkStream(t, data, seed)
	}
}

// checkStream compares the iterators with the standard library on whole input,
// and with themselves on input that is cut at random points.
func checkStream(t *testing.T, data []byte, seed uint64) {
	r := testkit.NewRand(seed)
	for _, open := range []opener{lines, values, elementsAt(""), elementsAt("/a"), elementsAt("/0")} {
		opts := testkit.Pick(r, nil, []stream.Option{stream.MaxRecordBytes(r.IntN(40))}, []stream.Option{stream.Strict()})
		want := transcript(open(bytes.NewReader(data), opts...))
		if r.OneIn(3) {
			opts = append(opts, twoWorkers())
		}
		got := transcript(open(testkit.Chunked(data, 1+r.IntN(3), 1+r.IntN(70), 1+r.IntN(9)), opts...))
		if !slices.Equal(got, want) {
			t.Fatalf("%q:\n  cut %q\nwhole %q", data, got, want)
		}
	}
	checkLines(t, data, r.Int64N(int64(len(data))+1))
	checkValues(t, data)
	checkElements(t, data)
}

// texts returns the records, with "" for each error, and checks their positions.
func texts(t *testing.T, data []byte, seq rawSeq) (out []string) {
	for rec, err := range seq {
		if err == nil && !bytes.HasPrefix(data[rec.Offset:], rec.Value) {
			t.Fatalf("%q: %q is not at offset %d", data, rec.Value, rec.Offset)
		}
		out = append(out, string(rec.Value))
	}
	return out
}

func valid(text []byte) bool { return stdjson.Valid(text) && utf8.Valid(text) }

func checkLines(t *testing.T, data []byte, cut int64) {
	var want []string
	for line := range strings.Lines(string(data)) {
		if line = strings.Trim(strings.TrimPrefix(line, "\ufeff"), " \t\r\n"); valid([]byte(line)) {
			want = append(want, line)
		} else if line != "" {
			want = append(want, "")
		}
	}
	r := bytes.NewReader(data)
	ranges := append(texts(t, data, stream.LinesInRange[stream.Raw](r, 0, cut)),
		texts(t, data, stream.LinesInRange[stream.Raw](r, cut, r.Size()))...)
	if got := texts(t, data, lines(r)); !slices.Equal(got, want) || !slices.Equal(ranges, want) {
		t.Fatalf("%q: lines %q, cut at %d %q, want %q", data, got, cut, ranges, want)
	}
}

func checkValues(t *testing.T, data []byte) {
	if bytes.Contains(data, []byte("\ufeff")) {
		return // the standard library does not skip it
	}
	dec := stdjson.NewDecoder(bytes.NewReader(data))
	for _, got := range texts(t, data, values(bytes.NewReader(data))) {
		var want stdjson.RawMessage
		err := dec.Decode(&want)
		if got == "" && (err != nil || !valid(want) || strings.ContainsRune("-0123456789", rune(want[0]))) {
			return // a number is also refused for what touches it
		}
		if got != string(want) {
			t.Fatalf("%q: value %q, want %q (%v)", data, got, want, err)
		}
	}
	if rest := bytes.Trim(data[dec.InputOffset():], " \t\r\n"); len(rest) > 0 {
		t.Fatalf("%q: %q was not read", data, rest)
	}
}

func checkElements(t *testing.T, data []byte) {
	data = bytes.ReplaceAll(data, []byte("\ufeff"), []byte("?"))
	for _, pointer := range []string{"", "/a"} {
		err := lastError(elementsAt(pointer)(bytes.NewReader(data)))
		if errors.Is(err, rawjson.ErrDuplicateName) {
			continue
		}
		if fault, ok := errors.AsType[*rawjson.Error](rawjson.Validate(data)); ok {
			got, ok := errors.AsType[*rawjson.Error](err)
			if !ok || got.Offset != fault.Offset || got.Line != fault.Line || got.Column != fault.Column {
				t.Fatalf("%q at %q: got %v, want %v", data, pointer, err, fault)
			}
			continue
		}
		array := stdjson.RawMessage(data)
		if pointer != "" {
			var members map[string]stdjson.RawMessage
			_ = stdjson.Unmarshal(data, &members) // anything but an object has no members
			array = members["a"]
		}
		var want []stdjson.RawMessage
		if stdjson.Unmarshal(array, &want) != nil || want == nil {
			if !errors.Is(err, stream.ErrNoArray) {
				t.Fatalf("%q at %q: got %v, want ErrNoArray", data, pointer, err)
			}
			continue
		}
		got := texts(t, data, elementsAt(pointer)(bytes.NewReader(data)))
		if !slices.EqualFunc(got, want, func(a string, b stdjson.RawMessage) bool { return a == string(b) }) {
			t.Fatalf("%q at %q: got %q, want %q", data, pointer, got, want)
		}
	}
}
