package jsonpath

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

// A generator makes documents and queries from few names and values, so that
// queries match and names repeat.
type generator struct{ *testkit.Rand }

func (g generator) pick(choices ...string) string { return testkit.Pick(g.Rand, choices...) }

func (g generator) scalar() string {
	return g.pick("0", "1", "1.0", "2", "-1", "1e1", "null", "true", "false", `"a"`, `"\u0061"`, `"ab"`, `""`, `"a."`)
}

func (g generator) document(depth int) string {
	if depth == 0 || g.OneIn(5) {
		return g.scalar()
	}
	space := func() string { return string(g.AppendSpace(nil)) }
	object, parts := g.OneIn(2), make([]string, g.IntN(5))
	for i := range parts {
		if parts[i] = space() + g.document(depth-1) + space(); object {
			parts[i] = space() + g.pick(`"a"`, `"b"`, `"c"`, `"\u0061"`, `"a\\"`, `"ab"`) + space() + ":" + parts[i]
		}
	}
	if object {
		return "{" + strings.Join(parts, ",") + space() + "}"
	}
	return "[" + strings.Join(parts, ",") + space() + "]"
}

func (g generator) selector(depth int) string {
	bound := func() string { return g.pick("", "", "0", "1", "2", "-1", "-2", "9") }
	switch n := g.IntN(6); {
	case n == 0:
		return bound() + ":" + bound() + ":" + bound()
	case n <= 2 && depth > 0:
		return "?" + g.test(depth-1)
	}
	return g.pick("*", "*", "*", "'a'", "'a'", "'b'", `'a\\'`, "0", "1", "-1")
}

func (g generator) query(root string, depth int) string {
	for range g.IntN(4) {
		root += g.pick("", "", "", "..") + "[" + g.selector(depth)
		if g.OneIn(4) {
			root += "," + g.selector(depth)
		}
		root += "]"
	}
	return root
}

func (g generator) value(depth int) string {
	switch g.IntN(8) {
	case 0, 1:
		return g.scalar()
	case 2:
		return "length(" + g.value(depth) + ")"
	case 3:
		return g.pick("count(", "value(") + g.query(g.pick("@", "@", "$"), depth) + ")"
	}
	return g.pick("@", "@", "$") + g.pick("", ".a", ".b", "[0]", "[-1]") + g.pick("", "", ".a", "[1]")
}

func (g generator) test(depth int) string {
	switch g.IntN(8) {
	case 0:
		return g.pick("", "!") + "(" + g.test(depth) + g.pick("&&", "||") + g.test(depth) + ")"
	case 1, 2:
		return g.pick("", "!") + g.query(g.pick("@", "@", "$"), depth)
	case 3:
		return g.pick("match(", "search(") + g.value(depth) + "," + g.value(depth) + ")"
	}
	return g.value(depth) + g.pick("==", "!=", "<", "<=", ">", ">=") + g.value(depth)
}

// withoutShadowed rebuilds n from what is visible in it.
func withoutShadowed(tb testing.TB, n tree.Node) tree.Node {
	out := n
	switch n.Kind() {
	case tree.Array:
		out = tree.NewArray()
	case tree.Object:
		out = tree.NewObject()
	}
	var err error
	for _, element := range n.Elements() {
		err = errors.Join(err, out.Append(withoutShadowed(tb, element)))
	}
	for name, member := range n.Members() {
		err = errors.Join(err, out.Set(name, withoutShadowed(tb, member)))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return out
}

func TestEvaluatorsAgree(t *testing.T) {
	g, rounds, matched := generator{testkit.NewRand(1)}, 20000, 0
	if testing.Short() {
		rounds = 1500
	}
	for range rounds {
		p, data := MustParse(g.query("$", 2)), []byte(g.document(4))
		hits := evaluate(t, p, data)
		matched += min(len(hits), 1)

		root, _ := tree.Parse(data)
		clean := evaluate(t, p, []byte(withoutShadowed(t, root).String()))
		if !slices.EqualFunc(hits, clean, func(a, b hit) bool { return a.path == b.path }) {
			t.Fatalf("%s on %s sees shadowed members:\n%q\n%q", p, data, hits, clean)
		}
	}
	if matched < rounds/3 {
		t.Errorf("only %d of %d queries matched anything", matched, rounds)
	}
}

// checkVerdict checks that validating while querying agrees with rawjson.
func checkVerdict(tb testing.TB, p *Path, data []byte) {
	tb.Helper()
	if _, ok := selectUnchecked(p, data); ok != rawjson.Valid(data) {
		tb.Fatalf("%s on %q: accepted is %v", p, data, ok)
	}
}

func TestValidatingWhileQuerying(t *testing.T) {
	g, rounds := generator{testkit.NewRand(3)}, 30000
	if testing.Short() {
		rounds = 2000
	}
	paths := []*Path{MustParse("$.a"), MustParse("$.*.*.*"), MustParse("$[?@.a>0 || @[1]=='a'].b"), MustParse("$.a[*].a")}
	page := testkit.GuardedBuffer(t, 1<<20)
	check := func(text []byte) {
		data := page[len(page)-len(text):]
		copy(data, text)
		for _, p := range paths {
			checkVerdict(t, p, data)
		}
	}
	for i := range rounds {
		text := []byte(g.document(3))
		if g.Flawed = i%4 == 0; i%2 == 0 {
			text = g.JSON(3)
		}
		check(text)
		check(g.Damage(text))
		checkVerdict(t, MustParse(g.query("$", 2)), g.Damage(text))
	}
	// Every cut of an evenly laid out object, and every byte in every place.
	even := []byte(`{"a": [{"b": true, "c": null, "d": false, "a": "é\n", "e": -1.5, "f": "x", "g": [], "h":{}}], "b": 1, "c": 10000000}`)
	for i := range even {
		check(even[:i])
		check(slices.Delete(slices.Clone(even), i, i+1))
		for c := range 256 {
			check(slices.Concat(even[:i], []byte{byte(c)}, even[i+1:]))
		}
	}
	for _, c := range testkit.ParsingSuite(t) {
		check(c.Data)
		check(slices.Concat([]byte(`{"x":0,"y":`), c.Data, []byte(`,"z":"padding"}`)))
	}
}

func TestEvaluatorsAgreeOnWideObjects(t *testing.T) {
	var members []string
	for i := range 300 {
		members = append(members, fmt.Sprintf(`"k%d":%d`, i%200, i))
	}
	wide := "{" + strings.Join(members, ",") + "}"
	data := []byte("[" + wide + ",{" + strings.Join(members[100:], ",") + "},{" + strings.Join(members[:200], ",") + "}]")
	for query, want := range map[string]int{
		"$[0].*": 200, "$..k1": 3, "$[?@==$[0]]": 2, "$[?length(@)==200]": 3, "$[?@.k1==201]": 2,
	} {
		if got := len(evaluate(t, MustParse(query), data)); got != want {
			t.Errorf("%s: %d matches, want %d", query, got, want)
		}
	}
}

func FuzzPath(f *testing.F) {
	g := generator{testkit.NewRand(2)}
	for range 40 {
		f.Add(g.query("$", 2), []byte(g.document(3)))
	}
	f.Add(`$..[?match(@.a, '[^\\p{Lu}a-c]{1,2}(x|\\.)*') || @["\ud83d\ude00"] > -1.5e300]`, []byte(`[{"a":"zx."}]`))
	f.Fuzz(func(t *testing.T, query string, data []byte) {
		p, err := Parse(query)
		if err != nil {
			if e, ok := errors.AsType[*SyntaxError](err); !ok || e.Offset < 0 || e.Offset > len(query) || e.Reason == "" {
				t.Fatalf("%q: %#v", query, err)
			}
			return
		}
		values, err := p.Select(data)
		if !rawjson.Valid(data) {
			checkVerdict(t, p, data)
			if _, ok := errors.AsType[*rawjson.Error](err); !ok {
				t.Fatalf("%q: %v", data, err)
			}
			return
		}
		// The evaluators count steps differently, so only small searches must agree.
		if err != nil || len(values) > 1000 || len(data) > 1000 || p.weight*p.fanOut > 400 || strings.Count(query, "..") > 2 {
			return
		}
		for _, h := range evaluate(t, p, data) {
			if again := evaluate(t, MustParse(h.path), data); !slices.Equal(again, []hit{h}) {
				t.Fatalf("the normalized path of %q selects %q", h, again)
			}
		}
	})
}
