package datacmd

import (
	"io"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

var faults = []string{
	`[NaN, 1.5]`, `{“a”: 1}`, `{'name': 'x'}`, `[1, undefined, 3]`, `[1 true]`, `[01]`, `[1, word]`, `[-Infinity]`,
	`[1,]`, `[}`, `{"a":}`, `["é\x"]`, "[\"\xff\"]", `[1, 2`, `[1] 2`, `[<a>]`,
}

// However the reads fall, a streamed document must get the error of the whole text.
func sameFault(t *testing.T, text string, sizes ...int) {
	want, ok := rawjson.Validate(text).(*rawjson.Error)
	if !ok {
		return
	}
	validated := (&input{Reader: testkit.Chunked([]byte(text), sizes...)}).streamed(func(r io.Reader) error { return rawjson.ValidateReader(r) })
	split := new(app).streamedElements(&input{Reader: testkit.Chunked([]byte(text), sizes...)}, func(r io.Reader) error {
		for _, err := range stream.Elements[stream.Raw](r, "") {
			if err != nil {
				return err
			}
		}
		return nil
	})
	for _, err := range []error{validated, split} {
		got, ok := err.(*rawjson.Error)
		if !ok || got.Line != want.Line || got.Column != want.Column || cause(got) != cause(want) || got.Excerpt() != want.Excerpt() {
			t.Fatalf("%.60q in reads of %v:\n got %v\n%s\nwant %v\n%s", text, sizes, err, got.Excerpt(), want, want.Excerpt())
		}
	}
}

func TestFaultsDoNotDependOnReads(t *testing.T) {
	for _, fault := range faults {
		for size := 1; size < 12; size++ {
			sameFault(t, fault+"\n", size)
		}
		for _, block := range []int{4 << 10, 16 << 10, 32 << 10, 32<<10 + 288} {
			for before := block - 14; before < block+2; before++ {
				sameFault(t, `["`+strings.Repeat("1", before-4)+`",`+fault+strings.Repeat(", 0", 30)+"]", 1<<20)
			}
		}
	}
}

func FuzzStreamedFaults(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault, uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		// Encodings are dealt with before this point, and long words are not held back.
		if len(text) < 32 && !strings.ContainsAny(text, "\x00\x1f\ufeff") && !strings.Contains(text, "\xfe") {
			sameFault(t, text, int(size)+1)
		}
	})
}

// A sequence without separators is what stream.Values reads; with them, each section is.
func FuzzSequence(f *testing.F) {
	f.Add("{}[1]\n\"é\" true\x1e[2,\x1e\x1e3\n", uint8(0))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		in := &input{Reader: testkit.Chunked([]byte(text), int(size)+1)}
		for rec, err := range readSequence[stream.Raw](in, nil) {
			if err != nil {
				continue
			}
			if !rawjson.Valid(rec.Value) || text[rec.Offset:rec.End.Offset] != string(rec.Value) || rec.Line != 1+strings.Count(text[:rec.Offset], "\n") {
				t.Fatalf("%q gave %q at %v", text, rec.Value, rec.Position)
			}
		}
	})
}

func TestQueryHints(t *testing.T) {
	for query, want := range map[string]string{
		`$.headers.content-type`: `['content-type']`,
		`$.first name`:           `['first name']`,
		`$.@timestamp`:           `['@timestamp']`,
		`$.$ref`:                 `['$ref']`,
		`$.2fa`:                  `['2fa']`,
		`$[?@.user-id == 1]`:     `['user-id']`,
		`$."a b"`:                `['a b']`,
		`$.items.0.id`:           `[0] for an index`,
		`$.items[]`:              `[*]`,
		`$.items[name]`:          `['name']`,
		`$.items.[0]`:            `leave out the dot`,
		`.items[0]`:              `write $.items[0]`,
		`.[0]`:                   `write $[0]`,
		`.`:                      `is $`,
		`/items/0`:               `JSON Pointer`,
		`@.a == 1`:               `jink filter`,
		`$.a | length`:           `no pipes`,
		`$[@.a == 1]`:            `starts with '?'`,
		`$[?@.a and @.b]`:        `&&`,
		`$[?@.a == “x”]`:         `straight quotes`,
		`$[?search(@, "\d")]`:    `[0-9]`,
		`$.a.length()`:           `length(@.tags)`,
	} {
		_, err := jsonpath.Parse(query)
		if first, _, _ := strings.Cut(queryError("query", query, 0, err).Error(), "\n"); !strings.Contains(first, want) {
			t.Errorf("%s: %s", query, first)
		}
	}
	for condition, want := range map[string]string{
		`.level == "error"`: "column 1: ",
		`.a`:                "write @.a",
		`?@.a`:              "leave out the '?'",
		`@.a ==`:            "found the end",
		`@.a or @.b`:        "column 5: expected an operator",
		`select(@.a)`:       "only the condition",
	} {
		if _, err := parseFilter(condition); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", condition, err)
		}
	}
}

func TestArgumentsMustBeUTF8(t *testing.T) {
	if _, err := new(app).parseValue("caf\xe9", true); err == nil {
		t.Error("a value in Latin-1 was accepted")
	}
	if checkPointer("/caf\xe9") == nil {
		t.Error("a pointer in Latin-1 was accepted")
	}
}
