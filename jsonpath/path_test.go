package jsonpath

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func TestSelect(t *testing.T) {
	for _, c := range []struct{ query, doc, want string }{
		{"$[?@==9007199254740993]", "[9007199254740992,9007199254740993,9007199254740993.0]", "9007199254740993 9007199254740993.0"},
		{"$[?@>18446744073709551614]", "[18446744073709551614,18446744073709551615,1e400]", "18446744073709551615 1e400"},
		{"$.a.b", `{"a":{"b":1},"a":{"c":2}}`, ""},
		{"$.*", `{"a":1,"b":2,"\u0061":3}`, "2 3"},
		{"$..b", `{"a":{"b":1},"a":0}`, ""},
		{"$[?@==$[0]]", `[{"a":1,"a":2},{"a":2},{"a":1}]`, `{"a":1,"a":2} {"a":2}`},
		{"$[?length(@)==1]", `[{"a":1,"a":2},"😀","\ud83d\ude00"]`, `{"a":1,"a":2} "😀" "\ud83d\ude00"`},
		{"$[?match(@,'(')]", `["("]`, ""},
		{"$[?match(@.s,@.p)].s", `[{"s":"ab","p":"a."},{"s":"1","p":"\\d"}]`, `"ab"`},
		{"$[4294967296]", "[1]", ""},
		{"$[::4294967296]", "[1,2]", "1"},
		{"$", " 1 ", "1"},
	} {
		var got []string
		for _, h := range evaluate(t, MustParse(c.query), testkit.Guarded(t, []byte(c.doc))) {
			got = append(got, h.value)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s on %s: got %s, want %s", c.query, c.doc, got, c.want)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct {
		query  string
		column int
		reason string
	}{
		{"", 1, "expected '$'"},
		{"$.é.0", 5, "indexes as [0]"},
		{"$[1", 4, "',' or ']'"},
		{"$['a", 3, "not closed"},
		{"$[01]", 3, "leading zero"},
		{"$[?@.a=1]", 7, "'=='"},
		{"$[?price<1]", 4, "@.name"},
		{"$[?@.*==1]", 4, "single names"},
		{"$[?size(@)==1]", 4, "unknown function"},
		{"$[?length(@)]", 4, "not a test"},
		{"$[?!@.a==1]", 8, "',' or ']'"},
		{"$[?(@.a)==1]", 5, "cannot be used as a value"},
		{"$[?match(@,'a{1001}')]", 12, "limit"},
		{"$.a\xff", 4, "UTF-8"},
	} {
		_, err := Parse(c.query)
		if e, ok := errors.AsType[*SyntaxError](err); !ok || e.Column != c.column || !strings.Contains(e.Reason, c.reason) {
			t.Errorf("%q: got %v, want %q at column %d", c.query, err, c.reason, c.column)
		}
	}
}

func TestBadDocuments(t *testing.T) {
	p := MustParse("$.a")
	if _, err := p.First([]byte(`{"a":1,"b":[tru]}`)); !errors.As(err, new(*rawjson.Error)) {
		t.Errorf("a fault after the match: %v", err)
	}
	if _, err := p.Select([]byte(`{"a":1,"a":2}`), rawjson.Strict()); !errors.Is(err, rawjson.ErrDuplicateName) {
		t.Errorf("Strict: %v", err)
	}
	if _, err := p.First([]byte(`{}`)); !errors.Is(err, ErrNotFound) {
		t.Errorf("no match: %v", err)
	}
	if _, err := p.SelectNodes(tree.Node{}); !errors.Is(err, ErrNotFound) {
		t.Errorf("zero node: %v", err)
	}
	if _, err := SelectAs[int](MustParse("$[*]"), []byte(`[1,"x"]`)); err == nil || !strings.Contains(err.Error(), "$[1]") {
		t.Errorf("SelectAs: %v", err)
	}
}

// count returns the number of matches, which must be the same in bytes and in a tree.
func count(t *testing.T, query string, data []byte) (int, error) {
	t.Helper()
	p := MustParse(query)
	values, err := p.Select(data)
	root, _ := tree.Parse(data)
	nodes, treeErr := p.SelectNodes(root)
	if len(values) != len(nodes) || (err == nil) != (treeErr == nil) {
		t.Fatalf("%.40s: bytes give %d, %v; the tree gives %d, %v", query, len(values), err, len(nodes), treeErr)
	}
	return len(values), err
}

func TestLimits(t *testing.T) {
	deep := []byte(strings.Repeat("[", 10000) + strings.Repeat("]", 10000))
	wide := []byte(`{"big":[` + strings.Repeat("0,", 50000) + `0],"list":[` + strings.Repeat("[1],", 50000) + `[]]}`)
	for _, c := range []struct {
		query string
		data  []byte
		want  int
		err   error
	}{
		{"$..*", deep, 9999, nil},
		{"$" + strings.Repeat("[-1]", 9999), deep, 1, nil},
		{"$" + strings.Repeat("[?@", 9999) + strings.Repeat("]", 9999), deep, 1, nil},
		{"$" + strings.Repeat("[?$", 10000) + strings.Repeat("]", 10000), deep, 1, nil},
		{"$[?" + strings.Repeat("(", 9999) + "@" + strings.Repeat(")", 9999) + "]", deep, 1, nil},
		{"$.list[?@==$.big || count($..*)==0 || length($.big)==0]", wide, 0, nil},
		{"$..*..*..*", deep, 0, ErrTooManyMatches},
		{"$..*..*..*.x", deep, 0, ErrTooComplex},
		{"$" + strings.Repeat("[0,0]", 60), deep[9900:10100], 0, ErrTooManyMatches},
		{"$[?match(@,@)]", []byte(`["a{9999}"]`), 0, ErrTooComplex},
	} {
		if testing.Short() && c.err != nil && len(c.data) > 100 {
			continue
		}
		if got, err := count(t, c.query, c.data); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%.40s: %d matches, %v; want %d, %v", c.query, got, err, c.want, c.err)
		}
	}
	if _, err := MustParse("$").Select(testkit.Nested(10001, true)); !errors.Is(err, rawjson.ErrTooDeep) {
		t.Errorf("deep document: %v", err)
	}
	for depth, want := range map[int]error{10000: nil, 10001: rawjson.ErrTooDeep} {
		if _, err := MustParse("$.*.*.*").Select(testkit.Nested(depth, true)); !errors.Is(err, want) {
			t.Errorf("depth %d: %v", depth, err)
		}
	}
	for _, open := range []string{"(", "!(", "@[?", "length("} {
		if _, err := Parse("$[?" + strings.Repeat(open, 10000)); !errors.Is(err, rawjson.ErrTooDeep) {
			t.Errorf("deep %s: %v", open, err)
		}
	}
}

func TestPatternsNeedLittleMemory(t *testing.T) {
	var records []string
	for i := range 64 {
		records = append(records, fmt.Sprintf(`{"s":"a","p":"^\\p{L}{900}%d$"}`, i))
	}
	data := []byte("[" + strings.Join(records, ",") + "]")
	if got := testkit.Allocated(func() {
		if n, err := count(t, "$[?match(@.s,@.p) || search(@.s,@.p)]", data); n != 0 || err != nil {
			t.Errorf("%d matches, %v", n, err)
		}
	}); got > 128<<20 {
		t.Errorf("%d bytes for 256 patterns", got)
	}
	large := "match(@,'" + strings.Repeat("a{1000}", 19) + "')"
	if _, err := Parse("$[?" + strings.Repeat(large+"||", 500) + "@]"); !errors.Is(err, ErrTooComplex) {
		t.Errorf("many large patterns in a query: %v", err)
	}
}

func TestOverlappingMatchesAreNotDecodedWithoutEnd(t *testing.T) {
	for depth, want := range map[int]error{500: nil, 10000: ErrTooManyMatches} {
		if _, err := SelectAs[any](MustParse("$..*"), testkit.Nested(depth, false)); !errors.Is(err, want) {
			t.Errorf("depth %d: %v", depth, err)
		}
	}
}

func TestQueriesShareTheAllowances(t *testing.T) {
	data := testkit.Nested(20, false)
	doubling := "$" + strings.Repeat("[0,0]", 16)
	for query, want := range map[string]error{"$..*": nil, doubling: ErrTooManyMatches, doubling + ".x": ErrTooComplex} {
		if _, err := SelectMany(slices.Repeat([]*Path{MustParse(query)}, 1000), data); !errors.Is(err, want) {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestShadowedMembersArePassedAtOnce(t *testing.T) {
	const n = 300000 // too many to finish if each comparison passes them one by one
	data := `{"x":{` + strings.Repeat(`"a":0,`, n) + `"a":1},"list":[` + strings.Repeat(`{"a":2},`, n) + `{"a":1}]}`
	if got, err := count(t, "$.list[?$.x==@]", []byte(data)); got != 1 {
		t.Errorf("%d matches, %v", got, err)
	}
}

func TestSingularQueriesAreNotPadded(t *testing.T) {
	for query, valid := range map[string]bool{
		"$[?@[ 0 ]==1]": false, "$[?1==$['a' ]]": false, "$[?length(@.a[\n0])==1]": false,
		"$[?@ [0] ['a ']==1]": true, "$[?@[ 0 ]]": true, "$[?count(@[ 0 ])==1]": true, "$[ ?@[0]==1 ]": true,
	} {
		if _, err := Parse(query); (err == nil) != valid {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestLimitsGrowWithTheDocument(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	const n = baseMatches + 1000
	if got, err := count(t, "$[*]", []byte("["+strings.Repeat("0,", n-1)+"0]")); got != n {
		t.Errorf("%d matches, %v", got, err)
	}
}

func TestConcurrentUse(t *testing.T) {
	p, data := MustParse("$..[?match(@.s, $.p)].n"), []byte(`{"p":"a+","l":[{"s":"aa","n":1},{"s":"b","n":2}]}`)
	root, _ := tree.Parse(data)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for range 50 {
				values, _ := p.Select(data)
				nodes, _ := p.SelectNodes(root)
				if len(values) != 1 || string(values[0]) != "1" || len(nodes) != 1 || nodes[0].String() != "1" {
					t.Errorf("got %s and %v", values, nodes)
				}
			}
		})
	}
	wg.Wait()
}

func BenchmarkSelect(b *testing.B) {
	for _, doc := range testkit.Documents(b) {
		queries := []string{"$..id"}
		if strings.Contains(doc.Name, "Twitter") {
			queries = append(queries, "$.statuses[*].user.screen_name", "$.statuses[?@.retweet_count>10].id")
		}
		if strings.Contains(doc.Name, "CITM") {
			queries = append(queries, "$.performances[*].start", "$.performances[*].seatCategories[*].areas[*].areaId")
		}
		for _, query := range queries {
			p := MustParse(query)
			b.Run(doc.Name+"/"+query, func(b *testing.B) {
				b.SetBytes(int64(len(doc.Data)))
				for b.Loop() {
					if _, err := p.Select(doc.Data); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
