package datacmd

import (
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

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
		`$.headers.content-type`: `write $.headers['content-type']`,
		`$..content-type`:        `write $..['content-type']`,
		`$.first name`:           `write $['first name']`,
		`$.@timestamp`:           `write $['@timestamp']`,
		`$.$ref`:                 `write $['$ref']`,
		`$.2fa`:                  `write $['2fa']`,
		`$[?@.user-id == 1]`:     `write $[?@['user-id'] == 1]`,
		`$."a b"`:                `write $['a b']`,
		`$.items.0.id`:           `write $.items[0].id`,
		`.pods[].name`:           `write $.pods[*].name`,
		`items[name]`:            `write $.items['name']`,
		`.[0].[1]`:               `write $[0][1]`,
		`$[@.a == 1]`:            `write $[?@.a == 1]`,
		`.`:                      `is $`,
		`/items/0`:               `JSON Pointer`,
		`@.a == 1`:               `jink filter`,
		`.a | length`:            `--count`,
		`length($.a)`:            `--count`,
		`.a | keys`:              `--paths`,
		`.a | map(.b)`:           `no pipes`,
		`$[?@.a and @.b]`:        `&&`,
		`$[?@.a == “x”]`:         `straight quotes`,
		`$[?search(@, "\d")]`:    `[0-9]`,
		`$.a.length()`:           `length(@.tags)`,
	} {
		if got := queryGrammar.hint(query); !strings.Contains(got, want) {
			t.Errorf("%s: %s", query, got)
		}
	}
	for condition, want := range map[string]string{
		`.level == "error"`: `write @.level == "error"`,
		`?@.a`:              "write @.a",
		`select(.a && .b)`:  "write @.a && @.b",
		`@.a ==`:            "found the end",
		`@.a or @.b`:        "column 5: expected an operator",
	} {
		if err := conditionGrammar.explain(condition, conditionGrammar.parse(condition)); !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", condition, err)
		}
	}
}

func FuzzHintsAreValid(f *testing.F) {
	for _, seed := range []string{".pods[].name", ".pods[] | .a-b", "a.b c[", ".a[]?"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, g := range []grammar{queryGrammar, conditionGrammar} {
			if suggested, ok := strings.CutPrefix(g.hint(text), "write "); ok && g.parse(suggested) != nil {
				t.Errorf("%q is answered with the bad %s %q", text, g.name, suggested)
			}
		}
	})
}

func TestArgumentsMustBeUTF8(t *testing.T) {
	if _, err := new(app).parseValue("caf\xe9", true); err == nil {
		t.Error("a value in Latin-1 was accepted")
	}
	if checkPointer("/caf\xe9") == nil {
		t.Error("a pointer in Latin-1 was accepted")
	}
}
