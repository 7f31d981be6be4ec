package yamljson

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

var conversions = map[string]string{
	"b: 1\na: [x, 'y', ~, True]\n1: ":                                              `{"b":1,"a":["x","y",null,true],"1":null}`,
	"[12345678901234567890123, 1.10, -0, +1, .5, 2., 1E400, 00.5, 0xFF, 0o17]":     `[12345678901234567890123,1.10,-0,1,0.5,2.0,1E400,0.5,255,15]`,
	"[no, 2026-01-02, 1:30, 1_000, '1', ., -., +-1, 1.2.3, .e1]":                   `["no","2026-01-02","1:30","1_000","1",".","-.","+-1","1.2.3",".e1"]`,
	"[!!str 1, !!int '2', !!float 3, !!binary aGk=]":                               `["1",2,3,"aGk="]`,
	"a: |\r\n  one\r\n  two\r\n":                                                   `{"a":"one\ntwo\n"}`,
	"---\na: 1\n---\n---\nb: 2\n---\n":                                             "{\"a\":1}\n{\"b\":2}",
	"- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {w: 3, <<: [*a, *b], x: 3, '<<': *a}": `[{"x":1,"y":1},{"y":2,"z":2},{"w":3,"y":1,"z":2,"x":3,"<<":{"x":1,"y":1}}]`,
	"- &a {x: 1}\n- {<<: *a, y: *a}":                                               `[{"x":1},{"x":1,"y":{"x":1}}]`,

	"":                      "",
	"# nothing\n---\n...\n": "",
	"%YAML 1.2 # new\n%FUTURE x\n---\na\n...\n%YAML 1.1\n%TAG !e! tag:yaml.org,2002:\n--- !e!str 1": "\"a\"\n\"1\"",
	"--- |\n%YAML 1.2\n": `"%YAML 1.2\n"`,
	"a\r---\rb\r":        "\"a\"\n\"b\"",
	"a\n\ufeff---\nb\n---\n\ufeffc\n\ufeff# d\n%YAML 1.2\n---\nd\n...\n\ufeffe\n\ufeff": "\"a\"\n\"b\"\n\"c\"\n\"d\"\n\"e\"",
	"- '\ufeff'\n- \"\\L\"": "[\"\ufeff\",\"\u2028\"]",
	"# JSON\n--- [\"\\ud83d\\ude00\\/\", \"\u0085\u2028\"]\n...\n": "[\"😀/\",\"\u0085\u2028\"]",
	`"\ud83d\ude00" # one` + "\n# two\n... # three":                `"😀"`,
	"1 ...": `"1 ..."`,
	"1#2":   `"1#2"`,
	`{"` + strings.Repeat("k", 2000) + `": 1}`: `{"` + strings.Repeat("k", 2000) + `":1}`,
}

// toJSON gives a line for each document.
func toJSON(src []byte) ([]byte, error) {
	texts, err := ToJSON(src)
	return bytes.Join(texts, []byte("\n")), err
}

func toYAML(text []byte) ([]byte, error) {
	var out bytes.Buffer
	err := FromJSON(&out, bytes.NewReader(text))
	return out.Bytes(), err
}

func TestToJSON(t *testing.T) {
	for in, want := range conversions {
		if got, err := toJSON([]byte(in)); string(got) != want || err != nil {
			t.Errorf("%q:\n got %s, %v\nwant %s", in, got, err, want)
		}
	}
}

// bomb has nine levels, each of which names the one before nine times.
func bomb(format string) string {
	text := "l0: &l0 {}\n"
	for i := 1; i < 10; i++ {
		text += fmt.Sprintf("l%d: &l%[1]d "+format+"\n", i, strings.Repeat(fmt.Sprintf("*l%d,", i-1), 9))
	}
	return text
}

func TestRefusals(t *testing.T) {
	for in, want := range map[string]string{
		"# note\u2028admin: true":     "line 1, column 7: U+2028",
		"# note\u2029admin: true\n{}": "U+2029",
		"a: 1\n---\nb: \"\u0085\"":    "line 3, column 5: U+0085",
		"a: 1\n\ufeffb: 2":            "line 2, column 1: a byte-order mark",
		"a: 1\ufeff---\nb: 2":         "a byte-order mark",
		"a: it's\ufeff---\nb: 2":      "a byte-order mark",
		"a: 1\n%YAML 1.2\n---\nb: 2":  `"..." before the directive`,
		"%YAML 2.0\n---\na: 1":        "incompatible",
		"%YAML 1.2\n":                 "document start",
		"<<: {a: 1}\n<<: {a: 2}":      `line 2, column 1: duplicate key "<<"`,
		`{"a":1,"a":2}`:               `duplicate key "a"`,
		`a: "\ud83d\ude00"`:           "surrogate pair",
		"mode: 0755":                  "write 493 for the octal value",
		"zip: 08540":                  "quote it",
		"a: 1\nb: 2\na: 3":            `line 3, column 1: duplicate key "a"`,
		"mode: 0644":                  "line 1, column 7: 0644 is octal",
		"- .inf":                      "line 1, column 3: JSON has no form for .inf",
		"a: !Ref b":                   `tag "!Ref"`,
		"a: !Join [b]":                `tag "!Join"`,
		"a: !!int b":                  "not a valid !!int",
		"[a]: 1":                      "a key that is",
		"&a [*a]":                     "alias of itself",
		"&a {<<: *a}":                 "alias of itself",
		"<<: 1":                       "only a mapping",
		"a: 1\nb: caf\xe9":            "line 2, column 7: the text is not UTF-8",
		"a:\n\tb: 1":                  "not tabs",
		"a: 1\nb: [2\nc: 3":           "line 3",
		"```yaml\na: 1\n```":          "Markdown",
		"a:\u00a01\nb: 2":             "no-break space",
		"a:\u00a01":                   "no-break space",
		"a:\n\u00a0\u00a0b: 1":        "line 2, column 1: a no-break space",
		"a: *missing":                 "line 1, column 4",
		bomb("[%s]"):                  "aliases expand",
		bomb("{<<: [%s]}"):            "aliases expand",
	} {
		if got, err := toJSON([]byte(in)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %.40s, %v; want %q", in, got, err, want)
		}
	}
}

func TestDepthLimit(t *testing.T) {
	roundTrip(t, testkit.Nested(10000, false))
	for _, in := range []string{string(testkit.Nested(10001, false)), "- " + string(testkit.Nested(10000, false))} {
		if _, err := toJSON([]byte(in)); err == nil {
			t.Errorf("%.5s...: 10,001 deep was accepted", in)
		}
	}
}

func roundTrip(t *testing.T, text []byte) {
	want, err := tree.Parse(text, rawjson.Strict())
	if err != nil {
		return
	}
	yaml, err := toYAML(text)
	if err != nil {
		t.Fatalf("%.200s: %v", text, err)
	}
	back, err := toJSON(yaml)
	if err != nil {
		t.Fatalf("%.200s as %.200q: %v", text, yaml, err)
	}
	if got, err := tree.Parse(back); err != nil || !same(got, want) {
		t.Fatalf("%.200s as %.200q came back as %.200s", text, yaml, back)
	}
}

// same is Equal that also minds the order of members and the digits of numbers.
func same(a, b tree.Node) bool {
	var tokens func(dst []string, n tree.Node) []string
	tokens = func(dst []string, n tree.Node) []string {
		for name, member := range n.Members() {
			dst = tokens(append(dst, name), member)
		}
		for _, element := range n.Elements() {
			dst = tokens(dst, element)
		}
		if n.Kind() == tree.Number {
			dst = append(dst, portableNumber(n.String()))
		}
		return dst
	}
	return a.Equal(b) && slices.Equal(tokens(nil, a), tokens(nil, b))
}

func TestRoundTrip(t *testing.T) {
	for seed := range uint64(1000) {
		r := testkit.NewRand(seed)
		roundTrip(t, r.JSON(3))
		s := "a"
		for range r.IntN(6) {
			s += testkit.Pick(r, "a", " ", `\n`, `\n`, ":", "#", "---", "...", "'", `\t`, `\u0085`)
		}
		roundTrip(t, fmt.Appendf(nil, testkit.Pick(r, `"%s"`, `["%s",1]`, `{"%s":"%[1]s"}`), s))
	}
}

func TestLongDocumentsRoundTrip(t *testing.T) {
	for seed := range uint64(5) {
		r := testkit.NewRand(seed)
		text := []byte(`{"two\nlines":[[`)
		for range 1500 {
			text = fmt.Appendf(text, `{"%s":[%s,"kept\n\n"]},`, testkit.Pick(r, "a", `a\nb`, strings.Repeat("k", 200)), testkit.Pick(r, "1", "[]", `{"a":{"b":"c\n","d":[[1,2]]}}`))
		}
		roundTrip(t, append(text, `"last\n\n"]]}`...))
	}
}

func TestNumbersSuitBothVersions(t *testing.T) {
	got, err := toYAML([]byte(`[1e3,-2E-7,1.5e3,1.50e+3,1.10,true]`))
	if want := "- 1.0e+3\n- -2.0E-7\n- 1.5e+3\n- 1.50e+3\n- 1.10\n- true\n"; string(got) != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzYAML(f *testing.F) {
	for in, out := range conversions {
		f.Add([]byte(in))
		f.Add([]byte(out))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		roundTrip(t, data)
		texts, _ := ToJSON(data)
		for _, text := range texts {
			if err := rawjson.Validate(text, rawjson.Strict()); err != nil {
				t.Fatalf("%q gave %s: %v", data, text, err)
			}
			roundTrip(t, text)
		}
	})
}

func TestTagsOnKeys(t *testing.T) {
	for _, in := range []string{"!Ref a: 1", "? !!python/name:x a\n: 1", "!!int a: 1", "<<: !Ref [{a: 1}]"} {
		if got, err := toJSON([]byte(in)); err == nil {
			t.Errorf("%q gives %s", in, got)
		}
	}
	if got, err := toJSON([]byte("{!!str a: 1, !!int 2: 3}")); string(got) != `{"a":1,"2":3}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDeclaredVersion11(t *testing.T) {
	const declared = "%YAML 1.1\n---\n"
	for value := range strings.FieldsSeq("yes N Off 1_000 1.0_1 0b101 -0x1F 0xF_F 1:30 0o17 1e3 1.5e3") {
		if got, err := toJSON([]byte(declared + "[" + value + "]")); err == nil || !strings.Contains(err.Error(), "YAML 1.1") {
			t.Errorf("%s: got %s, %v", value, got, err)
		}
	}
	got, err := toJSON([]byte(declared + "{y: [true, 'no', 10, 1.5e+3, 0xFF, 1.2.3, a_b]}\n...\n%YAML 1.2\n---\nno"))
	if want := `{"y":[true,"no",10,1.5e+3,255,"1.2.3","a_b"]}` + "\n" + `"no"`; string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAnOldVersionHoldsForLaterDocuments(t *testing.T) {
	const first = "%YAML 1.1\n---\na\n"
	for _, second := range []string{"---\nyes\n", "...\n---\n[1e3]\n"} {
		if got, err := toJSON([]byte(first + second)); err == nil || !strings.Contains(err.Error(), "YAML 1.1") {
			t.Errorf("%q: got %s, %v", second, got, err)
		}
	}
	if _, err := toJSON([]byte(first + "...\n%YAML 1.2\n---\nyes\n---\nno\n")); err != nil {
		t.Error(err)
	}
}
