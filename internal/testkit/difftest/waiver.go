package difftest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// A Waiver lets some trials off a part of the comparison.
type Waiver struct {
	// row is words from the first cell of the row in docs/compatibility.md that allows it.
	row string
	// percent caps the share of a run's trials that may use it.
	percent float64
	// covers reports whether a trial is of the kind that the row describes. It is nil where the caller decides.
	covers func(*survey) bool
}

// firstCovering returns the first of the waivers that covers the trial, or nil.
func firstCovering(waivers []*Waiver, s *survey) *Waiver {
	if i := slices.IndexFunc(waivers, func(w *Waiver) bool { return w.covers != nil && w.covers(s) }); i >= 0 {
		return waivers[i]
	}
	return nil
}

// A tally counts trials, by the standard library's result and by the waivers that they used.
type tally struct {
	succeeded, failed int
	waived            map[*Waiver]int
}

func (t *tally) total() int { return t.succeeded + t.failed }

// Waive counts a use of w, for a trial that is changed or left out before it runs.
func (t *tally) Waive(w *Waiver) {
	if t.waived == nil {
		t.waived = map[*Waiver]int{}
	}
	t.waived[w]++
}

// excesses describes each waiver that is over its cap. It lets slack more uses pass, for the sake of short runs.
func (t *tally) excesses(slack int) (lines []string) {
	total := t.total()
	for w, n := range t.waived {
		if float64(n-slack) > w.percent/100*float64(total) {
			lines = append(lines, fmt.Sprintf("%d of %d trials were waived as %q, over the cap of %g%%", n, total, w.row, w.percent))
		}
	}
	slices.Sort(lines)
	return lines
}

func (t *tally) log(tb testing.TB) {
	tb.Helper()
	tb.Logf("the standard library succeeded in %d trials and failed in %d", t.succeeded, t.failed)
	for _, w := range slices.SortedFunc(maps.Keys(t.waived), func(a, b *Waiver) int { return strings.Compare(a.row, b.row) }) {
		tb.Logf("waived %d (%.2f%%): %s", t.waived[w], 100*float64(t.waived[w])/float64(t.total()), w.row)
	}
}
