package yamljson

import (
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
	"---\na: 1\n---\n---\nb: 2\n---\n":                                             `[{"a":1},{"b":2}]`,
	"- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {w: 3, <<: [*a, *b], x: 3, '<<': *a}": `[{"x":1,"y":1},{"y":2,"z":2},{"w":3,"y":1,"z":2,"x":3,"<<":{"x":1,"y":1}}]`,
	"- &a {x: 1}\n- {<<: *a, y: *a}":                                               `[{"x":1},{"x":1,"y":{"x":1}}]`,
}

func TestToJSON(t *testing.T) {
	for in, want := range conversions {
		if got, err := ToJSON([]byte(in)); string(got) != want || err != nil {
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
		"# nothing":            "no YAML document",
		"a: 1\nb: 2\na: 3":     `line 3, column 1: duplicate key "a"`,
		"mode: 0644":           "line 1, column 7: 0644 is octal",
		"- .inf":               "line 1, column 3: JSON has no form for .inf",
		"a: !Ref b":            `tag "!Ref"`,
		"a: !Join [b]":         `tag "!Join"`,
		"a: !!int b":           "not a valid !!int",
		"[a]: 1":               "a key that is",
		"&a [*a]":              "alias of itself",
		"&a {<<: *a}":          "alias of itself",
		"<<: 1":                "only a mapping",
		"a: 1\nb: caf\xe9":     "line 2, column 7: the text is not UTF-8",
		"a:\n\tb: 1":           "not tabs",
		"a: 1\nb: [2\nc: 3":    "line 3",
		"```yaml\na: 1\n```":   "Markdown",
		"a:\u00a01\nb: 2":      "no-break space",
		"a:\u00a01":            "no-break space",
		"a:\n\u00a0\u00a0b: 1": "line 2, column 1: a no-break space",
		"a: *missing":          "line 1, column 4",
		bomb("[%s]"):           "aliases expand",
		bomb("{<<: [%s]}"):     "aliases expand",
	} {
		if got, err := ToJSON([]byte(in)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %.40s, %v; want %q", in, got, err, want)
		}
	}
}

func TestDepthLimit(t *testing.T) {
	roundTrip(t, testkit.Nested(10000, false))
	for _, in := range []string{string(testkit.Nested(10001, false)), "- " + string(testkit.Nested(10000, false))} {
		if _, err := ToJSON([]byte(in)); err == nil {
			t.Errorf("%.5s...: 10,001 deep was accepted", in)
		}
	}
}

func roundTrip(t *testing.T, text []byte) {
	want, err := tree.Parse(text, rawjson.Strict())
	if err != nil {
		return
	}
	yaml, err := AppendYAML(nil, want)
	if err != nil {
		t.Fatalf("%.200s: %v", text, err)
	}
	back, err := ToJSON(yaml)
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
			dst = append(dst, n.String())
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

func FuzzYAML(f *testing.F) {
	for in, out := range conversions {
		f.Add([]byte(in))
		f.Add([]byte(out))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		roundTrip(t, data)
		text, err := ToJSON(data)
		if err != nil {
			return
		}
		if err := rawjson.Validate(text, rawjson.Strict()); err != nil {
			t.Fatalf("%q gave %s: %v", data, text, err)
		}
		roundTrip(t, text)
	})
}
