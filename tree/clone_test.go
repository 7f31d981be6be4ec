package tree_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/tree"
)

func TestSmallResultsKeepLittleAlive(t *testing.T) {
	big := `"` + strings.Repeat("x", 1<<20) + `"`
	doc := func() tree.Node { return parse(t, `{"leaf":1,"part":{"a":[1,"b"]},"big":`+big+`}`) }
	result := func(n tree.Node, err error) any {
		must(t, err)
		return n
	}
	for name, keep := range map[string]func() any{
		"a cloned leaf":      func() any { return doc().Get("leaf").Clone() },
		"a cloned container": func() any { return doc().Get("part").Clone() },
		"a clone after an edit": func() any {
			n := doc()
			must(t, n.Delete("big"))
			return n.Clone()
		},
		"a clone beside a large new value": func() any {
			n := parse(t, `[1,[]]`)
			must(t, n.Index(1).Append(tree.NewString(big)))
			return n.Index(0).Clone()
		},
		"parts put in another tree": func() any { return tree.NewArray(doc().Get("leaf"), doc().Get("part")) },
		"a failed look-up":          func() any { return doc().Get("no") },
		"a getter's error":          func() any { return second(doc().Get("leaf").AsString()) },
		"a patch's error": func() any {
			return second(tree.Patch(doc(), parse(t, `[{"op":"add","path":"/no/a","value":`+big+`}]`)))
		},
		"a patched document": func() any { return result(tree.Patch(doc(), parse(t, `[{"op":"remove","path":"/big"}]`))) },
		"a value from a long patch": func() any {
			return result(tree.Patch(tree.NewObject(), parse(t, `[{"op":"add","path":"/a","value":[1],"note":`+big+`}]`)))
		},
		"a merged document": func() any {
			n, _ := tree.MergePatch(tree.NewObject(), doc())
			return result(tree.MergePatch(n, parse(t, `{"big":null}`)))
		},
		"many merges": func() any {
			n := tree.NewObject()
			for i := range 200 {
				n, _ = tree.MergePatch(n, parse(t, fmt.Sprintf(`{"k%d":{"a":1},"n%d":1,"big":%s"}`, i, i, big[:10000])))
			}
			return n
		},
		"a diff":                func() any { return result(tree.Diff(parse(t, `{"big":`+big+`}`), doc())) },
		"text less white space": func() any { return parse(t, "["+strings.Repeat(" ", 1<<20)+"]").String() },
	} {
		before := testkit.SettledHeap()
		kept := keep()
		if held := testkit.SettledHeap() - before; held > 1<<18 {
			t.Errorf("%s holds %d bytes", name, held)
		}
		runtime.KeepAlive(kept)
	}
}

// positions lists where n and everything in it stood.
func positions(n tree.Node) string {
	all := fmt.Sprint(n.Position())
	for _, element := range n.Elements() {
		all += ";" + positions(element)
	}
	for name, member := range n.Members() {
		all += ";" + name + positions(member)
	}
	return all
}

func TestCopiedOutPartsKeepTextAndPositions(t *testing.T) {
	r := testkit.NewRand(8)
	for range rounds(1000) {
		doc := parse(t, `["`+strings.Repeat("é", 20000)+"\",\n "+string(r.JSON(4))+"]")
		n := descendAtRandom(r, doc.Index(1))
		for range 3 {
			twin := n.Clone()
			if twin.String() != n.String() || positions(twin) != positions(n) || tree.NewArray(n).Index(0).String() != n.String() {
				t.Fatalf("%v at %s became %v at %s", n, positions(n), twin, positions(twin))
			}
			checkDiff(t, twin, n)
			editAtRandom(t, r, twin)
			n = twin
		}
	}
}

func TestRepeatedEditsShareText(t *testing.T) {
	doc := parse(t, array(list(10, func(int) string { return `["` + strings.Repeat("x", 100000) + `"]` })))
	out := tree.NewArray()
	if got := testkit.Allocated(func() {
		for range 1000 {
			must(t, out.Append(doc.Index(0)))
		}
	}); got > 1<<20 {
		t.Errorf("appending one part 1,000 times took %d bytes", got)
	}
}
