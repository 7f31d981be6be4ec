package reliability

import (
	"bytes"
	std "encoding/json"
	"errors"
	"io"
	"testing"

	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// An api is what json, json/v2 and their originals have in common. Maps are written sorted.
type api struct {
	name            string
	marshal         func(any) ([]byte, error)
	unmarshal       func([]byte, any) error
	write           func(io.Writer, any) error
	read            func(io.Reader, any) error
	marshalString   func(any) (string, error)
	unmarshalString func(string, any) error
	std             *api
}

var apis = append([]*api{{
	name:            "json",
	marshal:         json.Marshal,
	unmarshal:       json.Unmarshal,
	write:           func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) },
	read:            func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
	marshalString:   json.MarshalString,
	unmarshalString: json.UnmarshalString,
	std: &api{
		marshal:   std.Marshal,
		unmarshal: std.Unmarshal,
		write:     func(w io.Writer, v any) error { return std.NewEncoder(w).Encode(v) },
		read:      func(r io.Reader, v any) error { return std.NewDecoder(r).Decode(v) },
	},
}}, v2APIs...)

func eachAPI(t *testing.T, test func(*testing.T, *api)) {
	for _, a := range apis {
		t.Run(a.name, func(t *testing.T) { test(t, a) })
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%.300v", err)
	}
}

// scaled returns n, or a small part of it under -short.
func scaled(n int) int {
	if testing.Short() {
		return n / 20
	}
	return n
}

func (a *api) compareMarshal(c *difftest.Case, v any) {
	c.Compare(difftest.Trial{Call: "Marshal", Subject: func() any { return v }, Run: func(side difftest.Side, o *difftest.Outcome) {
		out, err := difftest.Of(side, a.std, a).marshal(v)
		o.Error("error", err)
		o.Output("output", out)
	}})
}

func (a *api) compareUnmarshal(c *difftest.Case, input string, target func() any) {
	c.Compare(difftest.Trial{Call: "Unmarshal", Input: []byte(input), Subject: target, Run: func(side difftest.Side, o *difftest.Outcome) {
		v := target()
		o.Lend([]byte(input), func(b []byte) { o.Error("error", difftest.Of(side, a.std, a).unmarshal(b, v)) })
		o.Fact("target", difftest.Dump(v))
	}})
}

func zero[T any]() any { return new(T) }

// A record has a field for each kind of result that could alias its input.
type record struct {
	Text   string
	Number json.Number
	Bytes  []byte
	Raw    json.RawMessage
	Pieces []json.RawMessage
	Table  map[string]string
	Any    any
	Ints   []int64
	Float  float64
	On     bool
}

const recordText = `{"Text":"añ€😀\n\ud83d\ude00","Number":-12.5e+3,"Bytes":"AQIDBA==","Raw":{"a":[1,"b"]},"Pieces":["x",[true]],"Table":{"é":"v"},` +
	`"Any":[{"k":"s"},1.5,null],"unknown": [ {"x":"y"}, false ],"Ints":[1,1234567890123],"Float":0.1234567890123456,"On":true}`

// A consumer is one way to read a whole JSON text. Exactly one of its functions is set.
type consumer struct {
	name       string
	fromBytes  func([]byte) error
	fromReader func(io.Reader) error
}

var errInvalid = errors.New("not valid")

func verdict(valid bool) error {
	if !valid {
		return errInvalid
	}
	return nil
}

func second[T any](_ T, err error) error { return err }

// consumers lists the entry points that take any valid text. Each must reject an invalid one.
func consumers() []consumer {
	all := []consumer{
		{name: "json.Valid", fromBytes: func(b []byte) error { return verdict(json.Valid(b)) }},
		{name: "json.Compact", fromBytes: func(b []byte) error { return json.Compact(new(bytes.Buffer), b) }},
		{name: "json.Indent", fromBytes: func(b []byte) error { return json.Indent(new(bytes.Buffer), b, "", "") }},
		{name: "rawjson.Valid", fromBytes: func(b []byte) error { return verdict(rawjson.Valid(b)) }},
		{name: "rawjson.Validate(Strict)", fromBytes: func(b []byte) error { return rawjson.Validate(b, rawjson.Strict()) }},
		{name: "rawjson.AppendCompact", fromBytes: func(b []byte) error { return second(rawjson.AppendCompact(nil, b)) }},
		{name: "rawjson.AppendIndent", fromBytes: func(b []byte) error { return second(rawjson.AppendIndent(nil, b, "", "")) }},
		{name: "rawjson.ValidateReader(Strict)", fromReader: func(r io.Reader) error { return rawjson.ValidateReader(r, rawjson.Strict()) }},
		{name: "rawjson.CompactTo", fromReader: func(r io.Reader) error { return rawjson.CompactTo(io.Discard, r) }},
		{name: "rawjson.IndentTo", fromReader: func(r io.Reader) error { return rawjson.IndentTo(io.Discard, r, "", "") }},
	}
	for _, a := range apis {
		all = append(all,
			consumer{name: a.name + ".Unmarshal(any)", fromBytes: func(b []byte) error { return a.unmarshal(b, new(any)) }},
			consumer{name: a.name + ".Unmarshal(raw)", fromBytes: func(b []byte) error { return a.unmarshal(b, new(json.RawMessage)) }},
			consumer{name: a.name + ".read(any)", fromReader: func(r io.Reader) error { return a.read(r, new(any)) }},
			consumer{name: a.name + ".read(raw)", fromReader: func(r io.Reader) error { return a.read(r, new(json.RawMessage)) }},
		)
	}
	return all
}

func (c consumer) consume(text []byte) error {
	if c.fromReader != nil {
		return c.fromReader(bytes.NewReader(text))
	}
	return c.fromBytes(text)
}
