package tree_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func TestPatchSuite(t *testing.T) {
	ran := 0
	for _, file := range []string{"tests.json", "spec_tests.json"} {
		text, err := os.ReadFile(filepath.Join(testkit.SuiteDir(t, "json-patch-tests"), file))
		if err != nil {
			t.Fatal(err)
		}
		var cases []struct {
			Comment, Error       string
			Doc, Patch, Expected tree.Node
			Disabled             bool
		}
		if err := json.Unmarshal(text, &cases); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			if c.Disabled {
				continue
			}
			ran++
			before := c.Doc.String() + c.Patch.String()
			got, err := tree.Patch(c.Doc, c.Patch)
			if (err != nil) != (c.Error != "") || c.Expected.Exists() && !sameValue(t, got, c.Expected) {
				t.Errorf("%s: %v on %v gives %v, %v; want %v %s", c.Comment, c.Patch, c.Doc, got, err, c.Expected, c.Error)
			}
			if c.Doc.String()+c.Patch.String() != before {
				t.Errorf("%s: an argument changed", c.Comment)
			}
		}
	}
	if ran != 108 {
		t.Errorf("ran %d cases, want 108", ran)
	}
}

func TestPatchErrors(t *testing.T) {
	doc := parse(t, `{"a":{"b":[1]}}`)
	for operation, want := range map[string]error{
		`{"op":"test","path":"/a/b/0","value":2}`:           tree.ErrTestFailed,
		`{"op":"remove","path":"/a/b/1"}`:                   tree.ErrNotFound,
		`{"op":"add","path":"/a/b/0/c","value":1}`:          tree.ErrNotFound,
		`{"op":"replace","path":"/a/b/-","value":1}`:        tree.ErrNotFound,
		`{"op":"move","from":"/a","path":"/a/c"}`:           tree.ErrInvalidPatch,
		`{"op":"remove","path":""}`:                         tree.ErrInvalidPatch,
		`{"op":"add","path":"a","value":1}`:                 tree.ErrInvalidPatch,
		`{"op":"remove","path":"/a","op":"test","value":0}`: tree.ErrInvalidPatch,
		`{"op":"remove","path":"/x","path":"/a"}`:           tree.ErrInvalidPatch,
		`7`: tree.ErrInvalidPatch,
	} {
		_, err := tree.Patch(doc, parse(t, `[{"op":"add","path":"/x","value":1},`+operation+`]`))
		if e, ok := errors.AsType[*tree.PatchError](err); !ok || e.Index != 1 || !errors.Is(err, want) || doc.Has("x") {
			t.Errorf("%s: got %v, want %v", operation, err, want)
		}
	}
}

func TestPatchCannotBlowUp(t *testing.T) {
	doubling := "[" + strings.Repeat(`{"op":"copy","from":"","path":"/-"},`, 60) + "0]"
	if _, err := tree.Patch(parse(t, "[1]"), parse(t, doubling)); !errors.Is(err, rawjson.ErrTooLarge) {
		t.Errorf("doubling: %v", err)
	}
	if !testing.Short() {
		long := parse(t, "["+strings.Repeat("0,", 100000)+"0]")
		seesaw := "[" + strings.Repeat(`{"op":"move","from":"/0","path":"/-"},`, 10000) + "0]"
		if _, err := tree.Patch(long, parse(t, seesaw)); !errors.Is(err, rawjson.ErrTooLarge) {
			t.Errorf("edits at both ends: %v", err)
		}
	}
	deeper := fmt.Sprintf(`[{"op":"copy","from":"","path":"%s/-"}]`, strings.Repeat("/0", 5000))
	if _, err := tree.Patch(parse(t, nested(5001)), parse(t, deeper)); !errors.Is(err, rawjson.ErrTooDeep) {
		t.Errorf("deepening: %v", err)
	}
}

func TestRepeatedOperationsAreBounded(t *testing.T) {
	repeat := func(n int, operations string) tree.Node {
		return parse(t, array(list(n, func(int) string { return operations })))
	}
	doc := parse(t, `{"a":[1.`+strings.Repeat("0", 1<<20)+`,1.5e`+strings.Repeat("0", 1<<20)+`]}`)
	patch := repeat(rounds(100000), `{"op":"test","path":"/a","value":[1,1.5]}`)
	must(t, second(tree.Patch(doc, patch))) // too long to finish if the numbers are read each time

	doc = parse(t, `{"t":`+nested(9998)+`,"w":[`+strings.Repeat("1,", 99999)+`1],"d":{"e":{}}}`)
	const round = `{"op":"move","from":"/t","path":"/w/-"},{"op":"move","from":"/w/100000","path":"/t"},` +
		`{"op":"move","from":"/w","path":"/d/e/w"},{"op":"move","from":"/d/e/w","path":"/w"}`
	if got, err := tree.Patch(doc, repeat(5, round)); !got.Equal(doc) {
		t.Errorf("a few moves: %v", err)
	}
	if _, err := tree.Patch(doc, repeat(2000, round)); !errors.Is(err, rawjson.ErrTooLarge) {
		t.Errorf("many moves: %v", err)
	}
}

func TestMergePatch(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":1.0,"b":2,"c":3}`, `{"b":null,"d":4,"a":{"x":null,"y":[null]}}`, `{"a":{"y":[null]},"c":3,"d":4}`},
		{`{"a":{"b":1,"c":2}}`, `{"a":{"b":null}}`, `{"a":{"c":2}}`},
		{`[1]`, `{"\u0061":1}`, `{"\u0061":1}`},
		{`{"a":1}`, `null`, `null`},
		{`{"a":1}`, `{}`, `{"a":1}`},
		{`{"a":1,"b":0,"a":2}`, `{"a":null,"b":null,"b":5}`, `{"b":5}`},
	} {
		doc := parse(t, c[0])
		if got, err := tree.MergePatch(doc, parse(t, c[1])); err != nil || got.String() != c[2] || doc.String() != c[0] {
			t.Errorf("%s + %s: got %v, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}

func FuzzPatch(f *testing.F) {
	f.Add(`{"a":[1,2,{"b":null}],"a~/":"\u00e9","c":1e2,"c":{}}`, `[{"op":"move","from":"/a/2","path":"/c/x"},{"op":"copy","from":"","path":"/a/-"}]`)
	f.Add(`[[],[0]]`, `[{"op":"add","path":"/0/0","value":{}},{"op":"test","path":"/1","value":[0.0]},{"op":"remove","path":"/1"},{"op":"replace","path":"/0","value":1}]`)
	f.Add(" {\n\"a\": {\"b\": -1.5E+3}}", `{"a":{"b":null,"c":[true,false]}}`)
	f.Fuzz(func(t *testing.T, docText, patchText string) {
		doc, err := tree.Parse(docText)
		if (err == nil) != rawjson.Valid(docText) {
			t.Fatalf("%q: %v", docText, err)
		}
		patch, patchErr := tree.Parse(patchText)
		if err != nil || patchErr != nil {
			return
		}
		checkDocument(t, []byte(docText))
		before := doc.String() + patch.String()
		checkDiff(t, doc, patch)
		for _, apply := range []func(doc, patch tree.Node) (tree.Node, error){tree.Patch, tree.MergePatch} {
			got, err := apply(doc, patch)
			if err == nil && !parse(t, got.String()).Equal(got) {
				t.Fatalf("%v does not read back", got)
			}
			if err == nil {
				checkDiff(t, doc, got)
			}
		}
		if doc.String()+patch.String() != before {
			t.Fatal("an argument changed")
		}
	})
}
