package difftest

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/testkit"
)

// rowsAfter returns the first cells of the first table after marker.
func rowsAfter(page, marker string) (rows []string) {
	_, rest, _ := strings.Cut(page, marker)
	_, rest, _ = strings.Cut(rest, "---|\n")
	table, _, _ := strings.Cut(rest, "\n\n")
	for row := range strings.Lines(table) {
		rows = append(rows, strings.Split(row, "|")[1])
	}
	return rows
}

func TestEachWaiverHasItsRow(t *testing.T) {
	page, err := os.ReadFile("../../../docs/compatibility.md")
	if err != nil {
		t.Fatal(err)
	}
	for marker, waivers := range map[string][]*Waiver{"## Differences": differences, "**Hand-overs.**": handOvers} {
		rows := rowsAfter(strings.ReplaceAll(string(page), "\r", ""), marker)
		for _, w := range waivers {
			others := slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return strings.Contains(row, w.row) })
			if n := len(rows) - len(others); n != 1 {
				t.Errorf("%d rows under %q contain %q, want 1", n, marker, w.row)
			}
		}
	}
}

func TestCompareJudges(t *testing.T) {
	nothing := func(*Outcome) {}
	handOver := func(*Outcome) { handover.Note() }
	crash := func(*Outcome) { _ = json.Compact(nil, []byte("1")) }
	for _, test := range []struct {
		name      string
		traits    Traits
		std, jink func(*Outcome)
		fails     bool
		waived    int
	}{
		{"agreement", 0, nothing, nothing, false, 0},
		{"a difference", 0, nothing, func(o *Outcome) { o.Fact("extra", 1) }, true, 0},
		{"an unlisted hand-over", 0, nothing, handOver, true, 0},
		{"a listed hand-over", MixedLegacy, nothing, handOver, false, 1},
		{"a panic of the standard library", 0, crash, nothing, false, 1},
		{"a panic of both", 0, crash, crash, true, 0},
		{"a panic of a user method on one side", 0, func(*Outcome) { _, _ = (*PtrText)(nil).MarshalText() }, nothing, true, 0},
	} {
		c := newCase(0, 0)
		c.Compare(Trial{Traits: test.traits, Run: func(side Side, o *Outcome) { Of(side, test.std, test.jink)(o) }})
		if len(c.failures) > 0 != test.fails || len(c.waived) != test.waived {
			t.Errorf("%s: %d waivers, and the failures %q", test.name, len(c.waived), c.failures)
		}
	}
}

func TestWaiversAreCapped(t *testing.T) {
	w := &Waiver{percent: 1}
	counts := tally{succeeded: 900, failed: 100, waived: map[*Waiver]int{w: 13}}
	if lines := counts.excesses(3); lines != nil {
		t.Errorf("at the cap: %q", lines)
	}
	if counts.Waive(w); len(counts.excesses(3)) != 1 {
		t.Error("a waiver over its cap is not reported")
	}
}

func TestLayoutsChangeOnlyWhiteSpace(t *testing.T) {
	r := testkit.NewRand(1)
	for range 100 {
		text := r.JSON(4)
		for _, l := range layouts {
			var got, want bytes.Buffer
			if json.Compact(&want, text) != nil || json.Compact(&got, l.apply(text)) != nil || got.String() != want.String() {
				t.Fatalf("%q makes %q of %q", l, l.apply(text), text)
			}
		}
	}
	got := layout{" : ", ",", "\r\n", "\t"}.apply([]byte(`{"a":[1, {}]}`))
	if want := "{\r\n\t\"a\" : [\r\n\t\t1,\r\n\t\t{}\r\n\t]\r\n}"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCutsCoverShortInput(t *testing.T) {
	c := newCase(0, 0)
	if got := c.Cuts([]byte("[1]")); !slices.Equal(got, []int{0, 1, 2, 3}) {
		t.Errorf("got %v", got)
	}
	padded := []byte(strings.Repeat(" ", 4000) + "[1]")
	if got := c.Cuts(padded); got[len(got)-1] != len(padded) {
		t.Errorf("the cuts end at %d, in the padding", got[len(got)-1])
	}
}

func TestCompareCostOutlastsASpoiledFigure(t *testing.T) {
	for _, test := range []struct {
		name      string
		std, jink []int64 // the figures in turn; the last one repeats
		fails     bool
	}{
		{"a low figure of the standard library", []int64{-52, 8}, []int64{8}, false},
		{"a high figure of jink", []int64{8}, []int64{60, 8}, false},
		{"a lasting excess", []int64{8}, []int64{60}, true},
	} {
		c := newCase(1, 1)
		figures := map[Side][]int64{Std: test.std, Jink: test.jink}
		c.CompareCost(Cost{
			Subject: func() any { return 0 },
			Limit:   func(std int64) int64 { return std },
			Measure: func(side Side) (int64, error) {
				left := figures[side]
				if len(left) > 1 {
					figures[side] = left[1:]
				}
				return left[0], nil
			},
		})
		if failed := len(c.failures) > 0; failed != test.fails {
			t.Errorf("%s: failed is %t", test.name, failed)
		}
	}
}
