package rawjson_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/jink-json/jink/rawjson"
)

var faults = []struct {
	src     string
	offset  int64
	pointer string
	cause   string
}{
	{`[1,2, ]`, 6, "/2", "trailing comma"},
	{`{"a":{"b":1,}}`, 12, "/a", "trailing comma"},
	{`{"a":1 // one`, 7, "", "comments"},
	{`/* x */ 1`, 0, "", "comments"},
	{`{'a':1}`, 1, "", "single quotes"},
	{`{"a~/":['x']}`, 8, "/a~0~1/0", "single quotes"},
	{`{“a”:1}`, 1, "", "curly quotes"},
	{`[{"a":1},{b:2}]`, 10, "/1", "unquoted name"},
	{`{"a":b}`, 5, "/a", "unquoted string"},
	{`{"\u0061":NaN}`, 10, "/a", "NaN"},
	{`[nan]`, 2, "/0", "NaN"},
	{`[0,-Infinity]`, 4, "/1", "Infinity"},
	{`[True]`, 1, "/0", "lower case"},
	{"\ufeff{}", 0, "", "byte-order mark"},
	{"\xff\xfe{\x00}\x00", 0, "", "UTF-16LE"},
	{"\xfe\xff\x00{\x00}", 0, "", "UTF-16BE"},
	{"{\x00}\x00", 1, "", "UTF-16LE"},
	{"\"\x00a\x00\"\x00", 1, "", "UTF-16LE"},
	{"\x00[\x00]", 0, "", "UTF-16BE"},
	{"1\x00\x00\x00", 1, "", "UTF-32LE"},
	{"\x00\x00\x001", 0, "", "UTF-32BE"},
	{"\x1f\x8b\x08", 0, "", "gzip"},
	{"<html>", 0, "", "HTML"},
	{" ", 1, "", "empty"},
	{`{"a":[1,{"b":"x`, 15, "/a/1/b", "truncated"},
	{`{"a":{"b`, 8, "/a", "truncated"},
	{`{"a":[`, 6, "/a/0", "truncated"},
	{`{"a":[[],{}`, 11, "/a", "truncated"},
	{"{}\n{}", 3, "", "second top-level value"},
	{`{"a":[1 2]}`, 8, "/a", "missing comma"},
	{`{"a" 1}`, 5, "/a", "missing colon"},
	{`[[1}`, 3, "/0", "unmatched bracket"},
	{`[01]`, 2, "", "leading zero"},
	{`[.5]`, 1, "/0", "starts with a digit"},
	{"[\"a\nb\"]", 3, "/0", "line break"},
	{"[\"a\tb\"]", 3, "/0", "control character"},
	{`{"p":"C:\x"}`, 9, "/p", "unknown escape"},
	{"[{\"a\xff\":1}]", 4, "/0", "invalid UTF-8"},
	{`{"a":"\ud800"}`, 6, "/a", "surrogate"},
	{`[{"a":1,"a":2}]`, 8, "/0/a", "duplicate"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		e, ok := rawjson.Validate(c.src, rawjson.Strict()).(*rawjson.Error)
		if !ok || e.Offset != c.offset || e.Pointer != c.pointer || !strings.Contains(e.Cause, c.cause) || e.Found == "" || e.Expected == "" {
			t.Errorf("%q: got %#v, want offset %d, pointer %q, cause %q", c.src, e, c.offset, c.pointer, c.cause)
			continue
		}
		e.Pointer = ""
		if got, ok := rawjson.ValidateReader(strings.NewReader(c.src), rawjson.Strict()).(*rawjson.Error); !ok || *got != *e {
			t.Errorf("%q from a reader: got %#v, want %#v", c.src, got, e)
		}
	}
}

func TestExcerpt(t *testing.T) {
	for src, want := range map[string]string{
		"[\r\n\t1,\r\n\t2 3\r\n]": `\t2 3` + "\n    ^",
		"[\"é日本\" \x1b[0m\xff":    `["é日本" \x1b[0m\xff` + "\n         ^",
		"[1,\n":                   "\n^",
		"[" + strings.Repeat("1,", 500) + "?" + strings.Repeat(",1", 500): "..." + strings.Repeat("1,", 18) + strings.Repeat("?,", 1) +
			strings.Repeat("1,", 17) + "...\n" + strings.Repeat(" ", 39) + "^",
	} {
		if got := rawjson.Validate(src).(*rawjson.Error).Excerpt(); got != want {
			t.Errorf("%.30q: got\n%s\nwant\n%s", src, got, want)
		}
	}
}

func TestErrorKeepsNoInput(t *testing.T) {
	src := []byte(`{"a":{"b":1,"b":2}}`)
	e := rawjson.Validate(src, rawjson.Strict()).(*rawjson.Error)
	want := e.Error() + e.Excerpt()
	clear(src)
	if got := e.Error() + e.Excerpt(); got != want {
		t.Errorf("got %q after clearing the input, want %q", got, want)
	}
}

type record struct {
	A    int8
	M    map[int]int
	Q    int `json:",string"`
	Any  any
	Pair [2]int
	Rows []record
	Own  nested
}

type nested struct{}

func (*nested) UnmarshalJSON([]byte) error { return errors.New("refused") }

func TestExplain(t *testing.T) {
	for src, want := range map[string]string{
		"\n\n\n\n\n\n {\"A\":  \"x\" }":      `line 7, column 9, in /A: found the string "x", expected a value for Go type int8`,
		`{"A": 300}`:                         `line 1, column 7, in /A: found 300, expected a value for Go type int8`,
		`{"A":[[1]]}`:                        `line 1, column 6, in /A: found an array, expected a value for Go type int8`,
		`{"Rows":[{},[[]]]}`:                 `line 1, column 13, in /Rows/1: found an array, expected a value for Go type rawjson_test.record`,
		`{"Rows":[{},{"A":true}]}`:           `line 1, column 18, in /Rows/1/A: found true, expected a value for Go type int8`,
		`{"M": {"1": 1, "x": 2}}`:            `line 1, column 16, in /M/x: found the name "x", expected a value for Go type int`,
		`{"Q": "1.5"}`:                       `line 1, column 7, in /Q: found the string "1.5", expected a value for Go type int`,
		`{"Any": [1e999,2]}`:                 `line 1, column 10, in /Any/0: found 1e999, expected a value for Go type float64`,
		`{"Rows":[{"A":1,"z":1},{"z":2}]}`:   `line 1, column 17, in /Rows/0/z: found the name "z": the Go type has no such field`,
		`{"Any":{"z":1},"Rows":[{"z":2}]}`:   "",
		`{"Own":1}`:                          "",
		`{"A":1,}`:                           `line 1, column 8: found '}', expected a name in double quotes: trailing comma`,
		`{"A":`:                              `line 1, column 6, in /A: found the end of the input, expected a value: the input is truncated`,
		"{}\n{\"A\":1}\n{\"Rows\":[{},?]}\n": `line 3, column 13, in /Rows/1: found '?', expected a value`,
	} {
		d := json.NewDecoder(strings.NewReader(src))
		d.DisallowUnknownFields()
		var err error
		for err == nil {
			err = d.Decode(new(record))
		}
		got := ""
		if e := rawjson.Explain(fmt.Errorf("wrapped: %w", err), src); e != nil {
			if got = e.Error(); !errors.Is(e, err) {
				t.Errorf("%s: %v does not wrap %v", src, e, err)
			}
		}
		if got != want {
			t.Errorf("%s: %#v\n got %s\nwant %s", src, err, got, want)
		}
	}

	own := rawjson.Validate("?")
	if rawjson.Explain(nil, "?") != nil || rawjson.Explain(io.EOF, "{} {}") != nil || rawjson.Explain(own, "") != own {
		t.Error("Explain made up a position")
	}
	if e := rawjson.Explain(json.Unmarshal([]byte("[1"), new(any)), "[1"); !errors.Is(e, io.ErrUnexpectedEOF) {
		t.Errorf("%v is not io.ErrUnexpectedEOF", e)
	}
}

func TestMistakes(t *testing.T) {
	for src, want := range map[string]rawjson.Mistake{
		"[1 // x\n]":          rawjson.MistakeComment,
		"[1 # x\n]":           rawjson.MistakeOther,
		`{"a":1,}`:            rawjson.MistakeTrailingComma,
		"{}\n{}":              rawjson.MistakeSecondValue,
		"\x1e{}":              rawjson.MistakeRecordSeparator,
		"{}\ufeff{}":          rawjson.MistakeByteOrderMark,
		"```json\n{}":         rawjson.MistakeCodeFence,
		"\"caf\xe9\"":         rawjson.MistakeInvalidUTF8,
		"[\x00]\x00":          rawjson.MistakeEncoding,
		"\x28\xb5\x2f\xfd...": rawjson.MistakeCompressed,
	} {
		if e := rawjson.Validate(src).(*rawjson.Error); e.Mistake != want || e.Cause == "" {
			t.Errorf("%q: mistake %d in %v", src, e.Mistake, e)
		}
	}
}
