package tree_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func checkDiff(tb testing.TB, a, b tree.Node) tree.Node {
	tb.Helper()
	patch, err := tree.Diff(a, b)
	if err != nil {
		tb.Fatal(err)
	}
	got, err := tree.Patch(a, parse(tb, patch.String()))
	if err != nil || !got.Equal(b) || (patch.Len() == 0) != a.Equal(b) {
		tb.Fatalf("from %.300v\nto %.300v\npatch %.300v\ngives %.300v, %v", a, b, patch, got, err)
	}
	return patch
}

func TestDiffThenPatch(t *testing.T) {
	r := testkit.NewRand(3)
	for i := range rounds(3000) {
		r.Flawed = false
		a := parse(t, string(r.JSON(4)))
		b := a.Clone()
		for range r.IntN(6) {
			editAtRandom(t, r, b)
		}
		checkDiff(t, a, b)
		checkDiff(t, b, a)
		r.Flawed = i%2 == 0
		if text := r.JSON(3); rawjson.Valid(text) {
			checkDiff(t, a, parse(t, string(text)))
			checkDiff(t, parse(t, string(text)), a)
		}
	}
}

func TestDiffIsShort(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     int
	}{
		{"[1,2,3,4,5,6]", "[0,1,2,4,5,6,7]", 3},
		{"[1,2,3]", "[1,9,3]", 1},
		{`{"a":1.0,"b":"\u0061"}`, `{"b":"a","a":1}`, 0},
		{`{"a/~":{"b":[1,{"c":2}]}}`, `{"a/~":{"b":[1,{"c":3}]}}`, 1},
		{nested(10000), nested(9999), 1},
		{"1", nested(10000), 3},
		{"1", `{"a":` + nested(9999) + `,"b":[1],"a":[2,` + nested(9998) + `]}`, 3},
		{`["\ud83d"]`, `["\ud83e"]`, 1},
		{`{"\ud83d":1}`, `{"\ud83e":1}`, 1},
		{`{"a":1}`, `{"a":2,"\ud83e":1}`, 1},
	} {
		if patch := checkDiff(t, parse(t, c.from), parse(t, c.to)); patch.Len() != c.want {
			t.Errorf("%.40s to %.40s: %.300v", c.from, c.to, patch)
		}
	}
}

func list(n int, item func(int) string) []string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func array(parts ...[]string) string { return "[" + strings.Join(slices.Concat(parts...), ",") + "]" }

func TestDiffFindsShiftedRuns(t *testing.T) {
	r := testkit.NewRand(6)
	for name, id := range map[string]func(int) int{
		"distinct":   func(i int) int { return i },
		"periodic":   func(i int) int { return i % 700 },
		"ten values": func(int) int { return r.IntN(10) },
		"two values": func(int) int { return r.IntN(2) },
	} {
		rows := list(3300, func(i int) string { return fmt.Sprintf(`{"id":%d,"note":"the same in every row"}`, id(i)) })
		for _, n := range []int{1, 33, 40, 300} {
			old, fresh := rows[:3000], rows[3000:3000+n]
			most := 2*n + n/4 + 8
			if name == "periodic" { // the run may be found one period away
				most *= 2
			}
			for edit, now := range map[string]string{
				"shifted":      array(old[n:], fresh),
				"shifted back": array(fresh, old[:3000-n]),
				"moved":        array(old[:500], old[500+n:2500], old[500:500+n], old[2500:]),
				"two places":   array(old[:500], fresh, old[500:2000], old[2000+n:]),
			} {
				if got := checkDiff(t, parse(t, array(old)), parse(t, now)).Len(); got < n || got > most {
					t.Errorf("%s, %s by %d: %d operations", name, edit, n, got)
				}
			}
		}
	}
}

func TestDiffFindsShiftedRunsInLongLists(t *testing.T) {
	r := testkit.NewRand(10)
	for _, values := range []int{2, 100, 1 << 30} {
		items := list(41000, func(int) string { return strconv.Itoa(1000 + r.IntN(values)) })
		now := array(items[500:20000], []string{"1"}, items[20001:40500])
		if got := checkDiff(t, parse(t, array(items[:40000])), parse(t, now)).Len(); got < 500 || got > 1200 {
			t.Errorf("%d values: %d operations", values, got)
		}
	}
}

func TestDiffOfRandomLists(t *testing.T) {
	r := testkit.NewRand(7)
	for range rounds(1000) {
		values := 1 + r.IntN(40)
		item := func(int) string { return strconv.Itoa(r.IntN(values)) }
		old := list(r.IntN(100), item)
		now := slices.Insert(slices.Clone(old), r.IntN(len(old)+1), list(r.IntN(50), item)...)
		checkDiff(t, parse(t, array(old)), parse(t, array(now[r.IntN(len(now)+1):], list(r.IntN(9), item))))
	}
}

func TestPatchIsNoLongerThanItsDocuments(t *testing.T) {
	for name, doc := range map[string]func(string) string{
		"wide below deep": func(v string) string {
			return strings.Repeat("[", 3000) + strings.Repeat(v+",", 3000) + "0" + strings.Repeat("]", 3000)
		},
		"a change at each level": func(v string) string {
			return strings.Repeat(`{"v":`+v+`,"`+strings.Repeat("n", 50)+`":`, 3000) + "0" + strings.Repeat("}", 3000)
		},
		"a long name": func(v string) string {
			return `{"` + strings.Repeat("n", 9000) + `":[` + strings.Repeat(v+",", 9000) + "0]}"
		},
		"flat": func(v string) string { return "[" + strings.Repeat(v+",", 9000) + "0]" },
	} {
		if size := len(checkDiff(t, parse(t, doc("1")), parse(t, doc("2"))).String()); size > len(doc("1"))+8192 {
			t.Errorf("%s: %d bytes of patch for %d of document", name, size, len(doc("1")))
		}
	}
	// Each of these elements needs an operation of its own, under the long name.
	deepest := `{"` + strings.Repeat("n", 1<<20) + `":` + array(list(30, func(int) string { return nested(9998) })) + "}"
	if _, err := tree.Diff(tree.NewNull(), parse(t, deepest)); !errors.Is(err, rawjson.ErrTooLarge) {
		t.Errorf("at the limit on nesting: %v", err)
	}
}

func TestDiffNeedsLittleMemory(t *testing.T) {
	row := func(i int) string { return fmt.Sprintf(`{"id":%d,"user":{"name":"User %d"},"tags":["a","b"]}`, i, i) }
	rows := list(20000, row)
	members := strings.Join(list(20000, func(i int) string { return fmt.Sprintf(`"%d":%s`, i, row(i)) }), ",")
	for name, docs := range map[string][2]string{
		"shifted rows": {array(rows[100:]), array(rows[:19900])},
		"wide object":  {"{" + members + "}", "{" + members + `,"new":1}`},
	} {
		a, b := parse(t, docs[0]), parse(t, docs[1])
		if got := testkit.Allocated(func() { must(t, second(tree.Diff(a, b))) }); got > 2*int64(len(docs[0])+len(docs[1])) {
			t.Errorf("%s: %d bytes for two documents of %d", name, got, len(docs[0]))
		}
	}
}
