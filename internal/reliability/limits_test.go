package reliability

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

const maxDepth = 10000

func TestNestingLimit(t *testing.T) {
	for _, c := range consumers() {
		for _, objects := range []bool{false, true} {
			if err := c.consume(testkit.Nested(maxDepth, objects)); err != nil {
				t.Errorf("%s rejects a depth of %d: %.200v", c.name, maxDepth, err)
			}
			err := c.consume(testkit.Nested(maxDepth+1, objects))
			if err == nil || strings.HasPrefix(c.name, "rawjson") && err != errInvalid && !errors.Is(err, rawjson.ErrTooDeep) {
				t.Errorf("%s at a depth of %d: %.200v", c.name, maxDepth+1, err)
			}
		}
	}
}

func TestTooDeepIsRefusedQuickly(t *testing.T) {
	for _, c := range consumers() {
		if c.fromReader == nil {
			continue
		}
		r := &testkit.ChunkReader{R: testkit.Repeat("", "[", 100e6, ""), Sizes: []int{4096}}
		if err := c.fromReader(r); err == nil || r.Reads > 100 {
			t.Errorf("%s made %d reads of 4 KiB and returned %.200v", c.name, r.Reads, err)
		}
	}
}

// The depth is counted from the root, whichever part of the codec meets the limit.
func TestNestingLimitFollowsTheToolchain(t *testing.T) {
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, depth := range []int{maxDepth, maxDepth + 1} {
			inner := strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1)
			for _, target := range []func() any{zero[struct{ B int }], zero[struct{ A any }], zero[struct{ A difftest.Forest }], zero[struct{ A json.RawMessage }], zero[struct{ A difftest.PtrJSON }]} {
				c.Compare(difftest.Trial{Call: fmt.Sprint("Unmarshal at depth ", depth), Subject: target, Run: func(side difftest.Side, o *difftest.Outcome) {
					o.Error("error", difftest.Of(side, a.std, a).unmarshal([]byte(`{"A":`+inner+`}`), target()))
				}})
			}
			list, forest, nested := &difftest.List{}, difftest.Forest{}, any(map[string]any{})
			for range depth - 1 {
				list, forest, nested = &difftest.List{Next: list}, difftest.Forest{forest}, []any{nested}
			}
			for _, v := range []any{list, forest, nested, []json.RawMessage{json.RawMessage(inner)}} {
				c.Compare(difftest.Trial{Call: fmt.Sprintf("Marshal of %T at depth %d", v, depth), Run: func(side difftest.Side, o *difftest.Outcome) {
					out, err := difftest.Of(side, a.std, a).marshal(v)
					o.Error("error", err)
					o.Output("output", out)
				}})
			}
		}
	})
}

func TestCyclesAreErrors(t *testing.T) {
	list, table, slice, forest, trie := &difftest.List{}, map[string]any{}, []any{nil}, difftest.Forest{nil}, difftest.Trie{}
	list.Next, table["self"], slice[0], forest[0], trie["self"] = list, table, slice, forest, trie
	compareEach(t, func(c *difftest.Case, a *api) {
		for _, v := range []any{list, table, slice, forest, trie} {
			c.Compare(difftest.Trial{Call: fmt.Sprintf("Marshal of a cyclic %T", v), Run: func(side difftest.Side, o *difftest.Outcome) {
				o.Error("error", second(difftest.Of(side, a.std, a).marshal(v)))
			}})
			if a.write(io.Discard, v) == nil {
				t.Errorf("%s wrote a cyclic %T", a.name, v)
			}
		}
	})
}

// These cycles write no bracket, so no depth limit ends them. They overflow the standard library's stack.
func TestPointerCyclesAreErrors(t *testing.T) {
	type loop *loop
	var x, y, z any
	var p loop
	x, y, z, p = &x, &z, &y, &p
	eachAPI(t, func(t *testing.T, a *api) {
		for _, v := range []any{x, y, p, []any{1, x}, struct{ P loop }{p}} {
			if second(a.marshal(v)) == nil || a.write(io.Discard, v) == nil {
				t.Errorf("a cyclic %T was accepted", v)
			}
		}
	})
}

func floodOfKeys(n int) []byte {
	text := []byte("{")
	for i := range n {
		text = fmt.Appendf(text, `"key-%d":0,`, i)
	}
	text[len(text)-1] = '}'
	return text
}

func repeated(head, body, tail string) func(int) []byte {
	return func(size int) []byte {
		return slices.Concat([]byte(head), bytes.Repeat([]byte(body), size/len(body)), []byte(tail))
	}
}

// A load is a kind of input on which work could grow faster than size.
type load struct {
	name  string
	build func(size int) []byte
	size  int // large enough that quadratic work would outweigh the rest
	chunk int // if set, only readers take the load, in reads of this size
}

var loads = []load{
	{"long number", repeated("0.", "1234567890", ""), 2e6, 0},
	{"escapes", repeated(`"`, `\n\u00e9\\`, `"`), 1e6, 0},
	{"flood of keys", func(size int) []byte { return floodOfKeys(size / 15) }, 1e6, 0},
	{"tiny values", repeated("[", `0,[],{},"",`, "0]"), 500e3, 0},
	{"string in one-byte reads", repeated(`"`, `abcdé\n`, `"`), 300e3, 1},
	{"number in one-byte reads", repeated("[0.", "1", "]"), 300e3, 1},
	{"white space in one-byte reads", repeated("[0", " ", "]"), 300e3, 1},
	{"string in 4 KiB reads", repeated(`"`, "x", `"`), 8e6, 4096},
}

// each calls run with every consumer that can take the load.
func (l load) each(run func(name string, consume func([]byte) error)) {
	for _, c := range consumers() {
		switch {
		case l.chunk == 0:
			run(c.name, c.consume)
		case c.fromReader != nil:
			run(c.name, func(text []byte) error {
				r := testkit.Chunked(text, l.chunk)
				err := c.fromReader(r)
				if err == nil && r.Reads > 2*len(text)/l.chunk+100 {
					err = fmt.Errorf("%d reads for %d bytes", r.Reads, len(text))
				}
				return err
			})
		}
	}
}

func TestGrowthIsLinear(t *testing.T) {
	for _, l := range loads {
		t.Run(l.name, func(t *testing.T) {
			small, large := l.build(scaled(l.size)/10), l.build(scaled(l.size))
			l.each(func(name string, consume func([]byte) error) {
				before := testkit.Allocated(func() { must(t, consume(small)) })
				after := testkit.Allocated(func() { must(t, consume(large)) })
				// Buffers double, and the smaller call may have found one in a pool.
				if after > 25*before+10*int64(len(large))+1<<20 {
					t.Errorf("%s allocates %d bytes for %d of input, and %d for a tenth of it", name, after, len(large), before)
				}
				testkit.CheckLinear(t, name, scaled(l.size), func(size int) func() {
					text := l.build(size)
					return func() { must(t, consume(text)) }
				})
			})
		})
	}
}

// BenchmarkGrowth runs each load at two sizes. Linear time shows as the same MB/s at both.
func BenchmarkGrowth(b *testing.B) {
	for _, l := range loads {
		texts := [][]byte{l.build(l.size / 10), l.build(l.size)}
		l.each(func(name string, consume func([]byte) error) {
			for i, text := range texts {
				b.Run(fmt.Sprintf("%s/%s/%s", l.name, name, []string{"1x", "10x"}[i]), func(b *testing.B) {
					b.SetBytes(int64(len(text)))
					b.ReportAllocs()
					for b.Loop() {
						must(b, consume(text))
					}
				})
			}
		})
	}
}
