package tree_test

import (
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func TestParserSparesWhatWasTakenFromIt(t *testing.T) {
	r := testkit.NewRand(9)
	var p tree.Parser
	var kept, stale []tree.Node
	var want []string
	for range rounds(3000) {
		text := r.JSON(r.IntN(5))
		doc, err := p.Parse(text)
		must(t, err)
		for i, n := range kept {
			must(t, tree.NewArray(n).Err())
			if n.String() != want[i] || !reflect.DeepEqual(visible(n), decoded(t, want[i])) {
				t.Fatalf("result %d was %s and is %v", i, want[i], n)
			}
			editAtRandom(t, r, n)
		}
		for _, n := range stale {
			if n.Exists() == (n.Err() != nil) || n.Exists() && !parse(t, n.String()).Equal(n) {
				t.Fatalf("a stale node gives %v, %v", n, n.Err())
			}
		}
		if fresh := parse(t, string(text)); doc.String() != fresh.String() || positions(doc) != positions(fresh) {
			t.Fatalf("%q is parsed as %v", text, doc)
		}
		own := tree.NewArray()
		if doc.Kind() == tree.Array {
			must(t, doc.Append(own))
			must(t, own.Append(doc.Index(0)))
		}
		for range r.IntN(3) {
			editAtRandom(t, r, doc)
		}
		part := descendAtRandom(r, doc)
		patch, _ := tree.Diff(part, doc)
		patched, _ := tree.Patch(part, patch)
		merged, _ := tree.MergePatch(doc, part)
		kept = []tree.Node{own, doc.Clone(), part.Clone(), tree.NewArray(doc, part), patch, patched, merged}
		stale, want = []tree.Node{doc, part, part.Index(0)}, want[:0]
		for _, n := range kept {
			want = append(want, n.String())
		}
	}
}

func TestParserAllowsConcurrentReads(t *testing.T) {
	text := "[" + strings.Repeat(`{"a":[1,{"b":"c"}]},`, 200) + "0]"
	doc, _ := new(tree.Parser).Parse([]byte(text))
	want := decoded(t, text)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if !reflect.DeepEqual(visible(doc), want) {
				t.Error("a reader saw something else")
			}
		})
	}
	wg.Wait()
}

var message = []byte(`{"id":12345,"kind":"order","paid":true,"user":{"id":7,"name":"Ann","tags":["a","b"]},"total":19.5,"note":null}`)

func TestParserReusesMemoryButNotAHugeOne(t *testing.T) {
	var p tree.Parser
	before := testkit.SettledHeap()
	if doc, err := p.Parse([]byte("[" + strings.Repeat(`{"a":1},`, 200000) + "0]")); doc.Len() != 200001 {
		t.Fatal(err)
	}
	if allocs := testing.AllocsPerRun(1000, func() {
		doc, _ := p.Parse(message)
		must(t, second(doc.Get("user").Get("id").AsInt()))
	}); allocs > 0 {
		t.Errorf("%v allocations for each message", allocs)
	}
	if held := testkit.SettledHeap() - before; held > 1<<18 {
		t.Errorf("the parser holds %d bytes", held)
	}
	runtime.KeepAlive(&p)
}

func BenchmarkSmallMessage(b *testing.B) {
	for name, parse := range map[string]func([]byte, ...rawjson.Option) (tree.Node, error){"Parse": tree.Parse[[]byte], "Parser": new(tree.Parser).Parse} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				doc, _ := parse(message)
				if _, err := doc.Get("user").Get("id").AsInt(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
