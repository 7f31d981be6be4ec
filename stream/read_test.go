package stream_test

import (
	"bytes"
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

type rawSeq = iter.Seq2[stream.Record[stream.Raw], error]

// An opener makes an iterator of one kind.
type opener func(io.Reader, ...stream.Option) rawSeq

var (
	lines  opener = stream.Lines[stream.Raw]
	values opener = stream.Values[stream.Raw]
)

func elementsAt(pointer string) opener {
	return func(r io.Reader, opts ...stream.Option) rawSeq {
		return stream.Elements[stream.Raw](r, pointer, opts...)
	}
}

func twoWorkers() stream.Option { return stream.Parallel(context.Background(), 2) }

// transcript gives "line:column text" for a record, "line:column bad" for a
// RecordError and "line:column fatal" for malformed text that ends the stream.
func transcript(seq rawSeq) []string {
	var out []string
	for rec, err := range seq {
		text, line, column := string(rec.Value), rec.Line, rec.Column
		if e, ok := errors.AsType[*rawjson.Error](err); ok {
			text, line, column = "fatal", e.Line, e.Column
		} else if err != nil {
			text = err.Error()
		}
		if _, ok := err.(*stream.RecordError); ok {
			text = "bad"
		}
		out = append(out, fmt.Sprintf("%d:%d %s", line, column, text))
	}
	return out
}

func lastError(seq rawSeq) (last error) {
	for _, err := range seq {
		last = err
	}
	return last
}

func TestRecords(t *testing.T) {
	limit, strict := []stream.Option{stream.MaxRecordBytes(4)}, []stream.Option{stream.Strict()}
	const missing, other = `: there is no such value`, `: the value there is of another kind`
	tests := []struct {
		open opener
		in   string
		opts []stream.Option
		want string
	}{
		{lines, "", nil, ""},
		{lines, "\ufeff{\"a\": 1}\r\n\r\n \t\n  \"é😀\" \n\ufeff3", nil, `1:1 {"a": 1}|4:3 "é😀"|5:1 3`},
		{lines, "1\n{\"a\":}\n 2 3\n[\n4\n", nil, "1:1 1|2:6 bad|3:4 bad|4:2 bad|5:1 4"},
		{lines, "1234\r\n12345\n123456789\n7\n123456", limit, "1:1 1234|2:1 bad|3:1 bad|4:1 7|5:1 bad"},
		{lines, "\"\xff\"", nil, "1:2 bad"},
		{lines, "\"\xff\"", []stream.Option{stream.AllowInvalidUTF8()}, "1:1 \"\xff\""},
		{lines, `{"a":1,"a":2}`, strict, "1:8 bad"},
		{values, "\ufeff1 [\n2]{}\"a\"true null -0.5", nil, "1:1 1|1:3 [\n2]|2:3 {}|2:5 \"a\"|2:8 true|2:13 null|2:18 -0.5"},
		{values, `"ééééé😀" 1 ?`, nil, `1:1 "ééééé😀"|1:10 1|1:12 fatal`},
		{values, "[1,2,3] 4", limit, "1:1 bad|1:9 4"},
		{values, "1\n {\"a\":,} 2", nil, "1:1 1|2:7 fatal"},
		{values, "[] 007", nil, "1:1 []|1:5 fatal"},
		{values, "[] [", nil, "1:1 []|1:5 fatal"},
		{elementsAt(""), " [ ] ", nil, ""},
		{elementsAt(""), "\ufeff[1,\r\n [2] ,{}]\n", nil, "1:2 1|2:2 [2]|2:7 {}"},
		{elementsAt(""), `["long",1]`, limit, "1:2 bad|1:9 1"},
		{elementsAt(""), "[1,]", nil, "1:2 1|1:4 fatal"},
		{elementsAt(""), "[1,23", nil, "1:2 1|1:6 fatal"},
		{elementsAt(""), "[1] 2", nil, "1:2 1|1:5 fatal"},
		{elementsAt(""), "", nil, "1:1 fatal"},
		{elementsAt("/a~1b/1/~0"), `{"x":[9],"\u0061/b":[[8],{"~":[1,2]},7],"y":0}`, nil, "1:32 1|1:34 2"},
		{elementsAt("/a"), `{"a":[1],"b":tru}`, nil, "1:7 1|1:17 fatal"},
		{elementsAt("/a"), `{"a":[1],"a":[2]}`, nil, "1:7 1|1:10 fatal"},
		{elementsAt("/a"), `{"a":0,"a":[2]}`, nil, "1:13 2"},
		{elementsAt("/a"), `{"b":0,"b":0,"a":[]}`, strict, "1:8 fatal"},
		{elementsAt("/a"), `{"a":{}}`, nil, `0:0 stream: no array at "/a"` + other},
		{elementsAt("/01"), `[[],[]]`, nil, `0:0 stream: no array at "/01"` + missing},
	}
	for _, tt := range tests {
		data := []byte(tt.in)
		readers := func(yield func(io.Reader) bool) {
			yield(iotest.DataErrReader(testkit.Chunked(data, 1)))
			for cut := range len(data) + 1 {
				yield(testkit.CutAt(data, cut))
			}
		}
		for _, opts := range [][]stream.Option{tt.opts, append(slices.Clip(tt.opts), twoWorkers())} {
			for r := range readers {
				if got := strings.Join(transcript(tt.open(r, opts...)), "|"); got != tt.want {
					t.Fatalf("%q:\n got %q\nwant %q", tt.in, got, tt.want)
				}
			}
		}
	}
}

func TestErrorKinds(t *testing.T) {
	text := func(s string) io.Reader { return strings.NewReader(s) }
	longString := func(tail string) io.Reader { return testkit.Repeat(`{"x":["`, "a", 1<<20, tail) }
	for name, tt := range map[string]struct {
		seq  rawSeq
		want error
	}{
		"long line":      {lines(text("12345"), stream.MaxRecordBytes(4)), rawjson.ErrTooLarge},
		"cut line":       {lines(text(`{"a":`)), io.ErrUnexpectedEOF},
		"cut skipped":    {elementsAt("/a")(longString("")), io.ErrUnexpectedEOF},
		"deep skipped":   {elementsAt("/a")(longString(`",` + strings.Repeat("[", 9999))), rawjson.ErrTooDeep},
		"no array":       {elementsAt("/a")(text("{}")), stream.ErrNoArray},
		"shadowed array": {elementsAt("/a")(text(`{"a":[],"a":[]}`)), rawjson.ErrDuplicateName},
		"idle reader":    {lines(readerFunc(func([]byte) (int, error) { return 0, nil })), io.ErrNoProgress},
	} {
		if err := lastError(tt.seq); !errors.Is(err, tt.want) {
			t.Errorf("%s: got %v, want %v", name, err, tt.want)
		}
	}
	for want, seq := range map[string]rawSeq{
		"carriage return": lines(text("{}\r{}\r")),
		"trailing comma":  elementsAt("")(text("[1,]")),
		"comment":         elementsAt("/a")(text("{// note\n}")),
		"Pointer":         elementsAt("a")(text("{}")),
		"byte range":      stream.LinesInRange[stream.Raw](strings.NewReader("1"), 2, 1),
	} {
		if err := lastError(seq); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want mention of %q", err, want)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

var samples = []struct {
	open opener
	text string
}{
	{lines, "\ufeff123\n\"é\"\r\n\n {\"a\":[true]}\n"},
	{values, "\ufeff123 \"é\"\n\n {\"a\":\n[true]}"},
	{elementsAt("/a"), "\ufeff{\"z\":[0],\"a\":[123,\"é\"\n,\n {\"a\":\n[true]}],\"b\":1}"},
}

func TestReadErrorIsPassedOn(t *testing.T) {
	for _, s := range samples {
		whole := transcript(s.open(strings.NewReader(s.text)))
		for n := range len(s.text) + 1 {
			for _, opts := range [][]stream.Option{nil, {twoWorkers(), stream.ReadAhead()}} {
				got := transcript(s.open(testkit.FailAfter([]byte(s.text), n), opts...))
				want := append(slices.Clone(whole[:len(got)-1]), "0:0 "+testkit.ErrInjected.Error())
				if !slices.Equal(got, want) {
					t.Fatalf("%q failing at %d: got %q, want %q", s.text, n, got, want)
				}
			}
		}
	}
}

func TestResume(t *testing.T) {
	for _, s := range samples {
		whole := transcript(s.open(strings.NewReader(s.text)))
		for rec, err := range s.open(strings.NewReader(s.text)) {
			if err != nil {
				t.Fatal(err)
			}
			for skipped, p := range []stream.Position{rec.Position, rec.End} {
				got := transcript(s.open(strings.NewReader(s.text[p.Offset:]), stream.ResumeAt(p)))
				if !slices.Equal(got, whole[skipped:]) {
					t.Errorf("%q from %+v: got %q, want %q", s.text, p, got, whole[skipped:])
				}
			}
			whole = whole[1:]
		}
	}
}

func TestRangesSeeEveryLineOnce(t *testing.T) {
	const text = "\ufeff1\n\n22\r\n  333\nbad\n\"much too long\"\n\n\n4"
	collect := func(dst []string, seq rawSeq) []string {
		for rec, err := range seq {
			dst = append(dst, fmt.Sprint(rec.Offset, rec.End.Offset, " "+string(rec.Value), err != nil))
		}
		return dst
	}
	limit := stream.MaxRecordBytes(8)
	want := collect(nil, lines(strings.NewReader(text), limit))
	const size = int64(len(text)) + 2
	for a := range size {
		for b := a; b < size; b++ {
			var got []string
			for _, r := range [][2]int64{{0, a}, {a, b}, {b, size}} {
				got = collect(got, stream.LinesInRange[stream.Raw](strings.NewReader(text), r[0], r[1], limit))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("cut at %d and %d: got %q, want %q", a, b, got, want)
			}
		}
	}
}

func TestRecordComesBeforeNextRead(t *testing.T) {
	for _, tt := range []struct {
		open   opener
		pieces []string
	}{
		{lines, []string{"1\n", "{}\r\n", "2\n"}},
		{values, []string{"{}", "true", `"a"`}},
		{elementsAt(""), []string{"[{}", ",1,", "null"}},
	} {
		for _, opts := range [][]stream.Option{nil, {twoWorkers()}} {
			sent, got := 0, 0
			r := readerFunc(func(p []byte) (int, error) {
				if got != sent {
					t.Fatalf("read again with %d of %d records yielded", got, sent)
				}
				sent++
				return copy(p, tt.pieces[sent-1]), nil
			})
			for _, err := range tt.open(r, opts...) {
				if err != nil {
					t.Fatal(err)
				}
				if got++; got == 3 {
					break
				}
			}
		}
	}
}

func TestTypedRecords(t *testing.T) {
	type event struct {
		ID   int
		Tags map[string]int
		Rest stdjson.RawMessage
	}
	const text = `{"ID":1,"Tags":{"a":1},"Rest":[1]}` + "\n" + `{"Tags":{"x":1}, "ID":"two"}` + "\n" +
		"{\"Tags\":{\"caf\xe9\":1}}\n" + `{"Tags":{"b":2}}`
	want := []event{{1, map[string]int{"a": 1}, []byte("[1]")}, {}, {}, {0, map[string]int{"b": 2}, nil}}
	for _, opts := range [][]stream.Option{nil, {twoWorkers()}, {stream.DecodeWith(stdjson.Unmarshal)}} {
		var got []event
		var errs []error
		for rec, err := range stream.Lines[event](testkit.Chunked([]byte(text), 7), opts...) {
			got, errs = append(got, rec.Value), append(errs, err)
		}
		if !reflect.DeepEqual(got, want) || errs[2] == nil {
			t.Fatalf("got %v, %v", got, errs)
		}
		placed, _ := errors.AsType[*rawjson.Error](errs[1])
		_, mistyped := errors.AsType[*stdjson.UnmarshalTypeError](errs[1])
		if !mistyped || placed.Line != 2 || placed.Column != 23 || placed.Offset != 57 || placed.Pointer != "/ID" {
			t.Errorf("got %#v", placed)
		}
		if got := string(errs[1].(*stream.RecordError).Text); got != strings.Split(text, "\n")[1] {
			t.Errorf("Text = %q", got)
		}
	}
}

func TestBadByteIsFoundAnywhere(t *testing.T) {
	for _, n := range []int{1, 29, 30, 31, 62, 63, 100, 600} {
		for at := range n {
			text := `"` + strings.Repeat("a", at) + "?" + strings.Repeat("a", n-at-1) + "\"\n"
			text = strings.Replace(text, "?", "é", 1) + strings.Replace(text, "?", "\xe9", 1)
			for rec, err := range stream.Lines[string](strings.NewReader(text)) {
				if (err != nil) != (rec.Line == 2) {
					t.Fatalf("byte %d of %d, line %d: %v", at, n, rec.Line, err)
				}
			}
		}
	}
}

func TestDepthLimit(t *testing.T) {
	for _, open := range []opener{lines, values, elementsAt(""), elementsAt(strings.Repeat("/0", 9999))} {
		if err := lastError(open(bytes.NewReader(testkit.Nested(10000, false)))); err != nil {
			t.Errorf("10,000 deep: %v", err)
		}
		if err := lastError(open(bytes.NewReader(testkit.Nested(10001, false)))); !errors.Is(err, rawjson.ErrTooDeep) {
			t.Errorf("10,001 deep: %v", err)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	const n = 16 << 20
	limit := stream.MaxRecordBytes(1 << 10)
	record := `{"a":"` + strings.Repeat("x", 119) + `"}`
	for name, tt := range map[string]struct {
		seq  rawSeq
		want int
	}{
		"many lines":    {lines(testkit.Repeat("", record+"\n", n/128, "")), n / 128},
		"in parallel":   {lines(testkit.Repeat("", record+"\n", n/128, ""), twoWorkers(), stream.ReadAhead()), n / 128},
		"many elements": {elementsAt("")(testkit.Repeat("[", record+",", n/128, "0]")), n/128 + 1},
		"long line":     {lines(testkit.Repeat(`"`, "xxxxxxxx", n/8, "\"\n1"), limit), 1},
		"long value":    {values(testkit.Repeat(`"`, "xxxxxxxx", n/8, `" 1`), limit), 1},
		"long sibling":  {elementsAt("/a")(testkit.Repeat(`{"z":"`, "xxxxxxxx", n/8, `","a":[1]}`)), 1},
		"long name":     {elementsAt("/a")(testkit.Repeat(`{"`, "xxxxxxxx", n/8, `":0,"a":[1]}`)), 1},
	} {
		good := 0
		allocated := testkit.Allocated(func() {
			for _, err := range tt.seq {
				if err == nil {
					good++
				}
			}
		})
		if good != tt.want || allocated > 3<<20 {
			t.Errorf("%s: %d records, want %d; %d bytes allocated", name, good, tt.want, allocated)
		}
	}
}
