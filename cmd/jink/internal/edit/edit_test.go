package edit

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func read(text []byte) (tree.Node, error) {
	text = bytes.Clone(text)
	if err := rawjson.BlankComments(text); err != nil {
		return tree.Node{}, err
	}
	return tree.Parse(text)
}

// operation spells "add /a 1", "remove /a" or "move /from /to" as JSON.
func operation(short string) string {
	words := append(strings.SplitN(short, " ", 3), "null")
	if words[0] == "move" || words[0] == "copy" {
		return fmt.Sprintf(`{"op":%q,"from":%q,"path":%q}`, words[0], words[1], words[2])
	}
	return fmt.Sprintf(`{"op":%q,"path":%q,"value":%s}`, words[0], words[1], words[2])
}

var edits = []struct{ before, operation, after string }{
	{"{\n\t\"a\" : 1 , // one\n\n\t\"b\": [1,2]\n}\n", `replace /a "x"`, "{\n\t\"a\" : \"x\" , // one\n\n\t\"b\": [1,2]\n}\n"},
	{"{\n\t\"a\": 1 // one\n}", `add /b {"c":[]}`, "{\n\t\"a\": 1, // one\n\t\"b\": {\n\t\t\"c\": []\n\t}\n}"},
	{"{\n  \"a\": 1,\n}", `add /b [1,2]`, "{\n  \"a\": 1,\n  \"b\": [1, 2],\n}"},
	{"{\n  // none\n}", `add /a 1`, "{\n  // none\n  \"a\": 1\n}"},
	{`{"a":{}}`, `add /a/b [1,{"c":2}]`, `{"a":{"b":[1,{"c":2}]}}`},
	{`[ 1, 2 ]`, `add /0 0`, `[ 0, 1, 2 ]`},
	{`[ 1, 2 ]`, `add /- 3`, `[ 1, 2, 3 ]`},
	{"[1, 2 // two\n]", `add /2 3`, "[1, 2, // two\n  3\n]"},
	{"[\n  // one\n  {\"a\": 1}\n]", `add /0 {"a":0}`, "[\n  {\"a\": 0},\n  // one\n  {\"a\": 1}\n]"},
	{"{\n  \"a\": [\n    1\n  ]\n}", `replace /a [2,3]`, "{\n  \"a\": [\n    2,\n    3\n  ]\n}"},
	{`{"a": [1 /* same */]}`, `replace /a [1]`, `{"a": [1 /* same */]}`},
	{`/* a */ 1 // b`, `replace  [2]`, `/* a */ [2] // b`},

	{`[ 1, 2, 3 ]`, `remove /0`, `[ 2, 3 ]`},
	{`[ 1, 2, 3 ]`, `remove /1`, `[ 1, 3 ]`},
	{`[ 1, 2, 3 ]`, `remove /2`, `[ 1, 2 ]`},
	{`[1,]`, `remove /0`, `[]`},
	{"[\n  1, // one\n\n  // two\n  2\n]", `remove /1`, "[\n  1 // one\n\n  // two\n]"},
	{"[\n  1, // one\n  2,\n]", `remove /0`, "[\n  // one\n  2,\n]"},
	{"[\n  1,\n  2,\n]", `remove /1`, "[\n  1,\n]"},
	{"[1, // one\n 2]", `remove /1`, "[1 // one\n ]"},
	{"[ 1\n, 2\n]", `remove /1`, "[ 1\n]"},
	{`{"a":1,"b":2,"\u0061":3}`, `remove /a`, `{"b":2}`},
	{`{"a":1,"a":2}`, `add /a 3`, `{"a":3}`},
	{`{"u": {"t": 1}, "x": 1, "x": 2, "u": {"t": 2, "t": 3}}`, `replace /u/t 4`, `{"x": 1, "x": 2, "u": {"t": 4}}`},
	{`{"u":{"t":1},"u":{"t":2}}`, `remove /u/t`, `{"u":{}}`},

	{"{\n \"a\": [ // list\n  1\n ],\n \"b\": {\n }\n}", `move /a /b/a`, "{\n \"b\": {\n  \"a\": [ // list\n   1\n  ]\n }\n}"},
	{`{"a": [1,2]}`, `copy /a /b`, `{"a": [1,2], "b": [1,2]}`},
}

func TestLayoutStays(t *testing.T) {
	for _, e := range edits {
		for _, newline := range []string{"\n", "\r\n"} {
			text, want := []byte(strings.ReplaceAll(e.before, "\n", newline)), strings.ReplaceAll(e.after, "\n", newline)
			doc, _ := read(text)
			patch, _ := tree.Parse("[" + operation(e.operation) + "]")
			if got, err := Patch(text, doc, patch); string(got) != want || err != nil {
				t.Errorf("%s on %q:\n got %q, %v\nwant %q", e.operation, text, got, err, want)
			}
		}
	}
}

func TestMergeKeepsLayout(t *testing.T) {
	patch, _ := tree.Parse(`{"a":{"x":null,"z":2},"b":{"c":null,"d":1},"none":null}`)
	got := MergePatch([]byte("{ // top\n\t\"a\": {\"x\": 0, \"y\": 1},\n\t\"b\": 1\n}"), patch)
	if want := "{ // top\n\t\"a\": {\"y\": 1, \"z\": 2},\n\t\"b\": {\n\t\t\"d\": 1\n\t}\n}"; string(got) != want {
		t.Errorf("got %q", got)
	}
}

// agree checks both kinds of patch against package tree.
func agree(t *testing.T, text, patchText []byte) {
	doc, docErr := read(text)
	patch, patchErr := tree.Parse(patchText)
	if docErr != nil || patchErr != nil {
		return
	}
	before := string(text)
	check := func(result []byte, want tree.Node) {
		got, err := read(result)
		if err != nil || !got.Equal(want) || rawjson.Valid(text) && !rawjson.Valid(result) || string(text) != before {
			t.Fatalf("%s on %q gave %q, %v; want %s", patchText, before, result, err, want)
		}
	}
	merged, _ := tree.MergePatch(doc, patch)
	check(MergePatch(text, patch), merged)
	if want, err := tree.Patch(doc, patch); err == nil {
		result, _ := Patch(text, doc, patch)
		check(result, want)
	}
}

func randomText(r *testkit.Rand, depth int) string {
	spacing := func() string {
		return testkit.Pick(r, "", "", " ", "\n", "\n  ", "\r\n\r\n\t", " // c\n", "/* c */", "\n/* \n */ ", "\r")
	}
	if depth == 0 || r.IntN(4) == 0 {
		return spacing() + testkit.Pick(r, "1", `"//"`) + spacing()
	}
	brackets := testkit.Pick(r, "[]", "{}")
	var items []string
	for range r.IntN(4) {
		name := ""
		if brackets == "{}" {
			name = spacing() + testkit.Pick(r, `"0"`, `"1"`, `"2"`) + spacing() + ":"
		}
		items = append(items, name+randomText(r, depth-1))
	}
	if len(items) > 0 && r.IntN(3) == 0 {
		items = append(items, "")
	}
	return spacing() + brackets[:1] + strings.Join(items, ",") + spacing() + brackets[1:] + spacing()
}

func TestRandomEdits(t *testing.T) {
	for seed := range uint64(2000) {
		r := testkit.NewRand(seed)
		text := []byte(randomText(r, 3))
		pointer := func() (p string) {
			for range 1 + r.IntN(2) {
				p += jsonptr.Join(testkit.Pick(r, "0", "0", "1", "2", "-"))
			}
			return p
		}
		doc, _ := read(text)
		var operations []string
		for range 25 {
			short := testkit.Pick(r, "add", "remove", "remove", "replace") + " " + pointer() + " " + testkit.Pick(r, "2", "[]", `{"0":[1,2]}`)
			if r.IntN(4) == 0 {
				short = testkit.Pick(r, "move", "copy") + " " + pointer() + " " + pointer()
			}
			patch, _ := tree.Parse("[" + operation(short) + "]")
			if next, err := tree.Patch(doc, patch); err == nil {
				doc, operations = next, append(operations, operation(short))
			}
		}
		agree(t, text, []byte("["+strings.Join(operations, ",")+"]"))
		agree(t, text, []byte(`{"0":null,"1":{"0":null,"1":2},"3":[1]}`))
	}
}

func TestLongPatchCopiesLittle(t *testing.T) {
	const n = 20000
	text := []byte("[" + strings.Repeat("\n  1, // a comment", n) + "\n]")
	doc, _ := read(text)
	patch, _ := tree.Parse("[" + strings.Repeat(operation("remove /0")+",", n-1) + operation("remove /0") + "]")
	var got []byte
	allocated := testkit.Allocated(func() { got, _ = Patch(text, doc, patch) })
	if comments := bytes.Count(got, []byte("//")); comments != n || bytes.Contains(got, []byte("1")) || allocated > 4000*n {
		t.Errorf("%d comments are left, and %d bytes were allocated", comments, allocated)
	}
}

func FuzzEdit(f *testing.F) {
	for _, e := range edits {
		f.Add([]byte(e.before), []byte("["+operation(e.operation)+"]"))
		f.Add([]byte(e.before), []byte(`{"a":null,"b":{"c":1}}`))
	}
	f.Fuzz(agree)
}
