package jsonpath

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/tree"
)

// A hit is a match in a form that is the same for every evaluator.
type hit struct{ path, value string }

func compact(tb testing.TB, text []byte) string {
	tb.Helper()
	n, err := tree.Parse(text)
	if err != nil {
		tb.Fatalf("%q: %v", text, err)
	}
	return n.String()
}

// evaluate runs p on bytes, on indexed bytes and on a tree, checks that they and
// all entry points agree, and returns the matches.
func evaluate(tb testing.TB, p *Path, data []byte) []hit {
	tb.Helper()
	root, err := tree.Parse(data)
	if err != nil {
		tb.Fatal(err)
	}
	nodes, err := p.NodeMatches(root)
	if err != nil {
		tb.Fatalf("%s on %q: %v", p, data, err)
	}
	var want []hit
	for _, m := range nodes {
		want = append(want, hit{m.Location.String(), m.Node.String()})
		if at := root.At(m.Location.Pointer()); at != m.Node {
			tb.Fatalf("%s on %q: %s leads to %v, not %v", p, data, m.Location.Pointer(), at, m.Node)
		}
	}
	for _, indexed := range []bool{false, true} {
		forced := *p
		forced.needsIndex, forced.onePass = indexed, !indexed
		matches, err := forced.Matches(data)
		var got []hit
		for _, m := range matches {
			got = append(got, hit{m.Location.String(), compact(tb, m.Value)})
		}
		if err != nil || !slices.Equal(got, want) {
			tb.Fatalf("%s on %q, indexed %v:\nbytes %q, %v\ntree  %q", p, data, indexed, got, err, want)
		}
		values, err := forced.Select(data)
		if err != nil || !slices.EqualFunc(values, matches, func(v json.RawMessage, m Match) bool {
			return &v[0] == &m.Value[0] && len(v) == len(m.Value) && cap(v) == len(v)
		}) {
			tb.Fatalf("%s on %q: Select gives %q, %v", p, data, values, err)
		}
		first, err := forced.First(data)
		if (err == nil) != (len(values) > 0) || err == nil && &first[0] != &values[0][0] {
			tb.Fatalf("%s on %q: First gives %q, %v", p, data, first, err)
		}
	}
	return want
}

func TestComplianceSuite(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(testkit.SuiteDir(t, "jsonpath-cts"), "cts.json"))
	if err != nil {
		t.Fatal(err)
	}
	var suite struct {
		Tests []struct {
			Name, Selector string
			Document       json.RawMessage
			Invalid        bool `json:"invalid_selector"`
			Result         []any
			Results        [][]any
			Paths          []string   `json:"result_paths"`
			PathSets       [][]string `json:"results_paths"`
		}
	}
	if err := json.Unmarshal(text, &suite); err != nil || len(suite.Tests) != 703 {
		t.Fatalf("%d cases, %v", len(suite.Tests), err)
	}
	for _, c := range suite.Tests {
		t.Run(c.Name, func(t *testing.T) {
			p, err := Parse(c.Selector)
			if (err != nil) != c.Invalid {
				t.Fatalf("%q: error %v", c.Selector, err)
			}
			if c.Invalid {
				return
			}
			values, paths := []any{}, []string{}
			for _, h := range evaluate(t, p, c.Document) {
				var v any
				if err := json.Unmarshal([]byte(h.value), &v); err != nil {
					t.Fatal(err)
				}
				values, paths = append(values, v), append(paths, h.path)
			}
			if c.Results == nil {
				c.Results, c.PathSets = [][]any{c.Result}, [][]string{c.Paths}
			}
			for i := range c.Results {
				if reflect.DeepEqual(values, c.Results[i]) && slices.Equal(paths, c.PathSets[i]) {
					return
				}
			}
			t.Errorf("%q: got %v at %q, want %v at %q", c.Selector, values, paths, c.Results, c.PathSets)
		})
	}
}
