// Package difftest runs the drop-ins and the standard library on the same
// random types, values and inputs, and reports where their behaviour differs.
//
// Whatever a trial is let off is a [Waiver]: counted, capped, and tied to a row of
// docs/compatibility.md. They are listed in differences.go and handovers.go.
//
// Two environment variables widen or narrow a run: JINK_SEED is the first seed
// and JINK_CASES the number of seeds.
package difftest

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/testkit"
)

// A Case is one random Go type, with the source of values and inputs for it.
type Case struct {
	*testkit.Rand
	Type reflect.Type
	// Wild cases also draw what usually ends in an error: unsupported types
	// and values, malformed tags, and methods that misbehave.
	Wild bool

	given    []byte // the fuzzer's input, used in place of generated ones
	failures []string
	*tally   // shared by the cases of a run
}

func newCase(typeSeed, seed uint64) *Case {
	c := &Case{Rand: testkit.NewRand(typeSeed), tally: new(tally)}
	c.Wild = c.OneIn(4)
	c.Type = c.randomType(pick(c, 0, 1, 1, 2, 2, 2, 3, 3, 4))
	c.Rand = testkit.NewRand(^seed)
	c.Flawed = c.OneIn(4)
	return c
}

func pick[T any](c *Case, choices ...T) T { return testkit.Pick(c.Rand, choices...) }

// wildly reports true once in n times in a wild case, and never in another.
func (c *Case) wildly(n int) bool { return c.Wild && c.OneIn(n) }

func envNumber(tb testing.TB, name string, fallback uint64) uint64 {
	text := os.Getenv(name)
	if text == "" {
		return fallback
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
	return n
}

// Run calls check with n seeded cases, or a tenth of them under -short. It
// prints the shortest failures only, which does most of a shrinker's job.
func Run(t *testing.T, n uint64, check func(*Case)) {
	t.Helper()
	const collected, printed = 60, 3
	if testing.Short() {
		n /= 10
	}
	first, n := envNumber(t, "JINK_SEED", 0), envNumber(t, "JINK_CASES", n)
	var failures []string
	var counts tally
	for seed := first; seed < first+n && len(failures) < collected; seed++ {
		c := newCase(seed, seed)
		c.tally = &counts
		watchdog := time.AfterFunc(time.Minute, func() {
			debug.SetTraceback("all")
			panic(fmt.Sprintf("%s hangs with JINK_SEED=%d", t.Name(), seed))
		})
		check(c)
		watchdog.Stop()
		if len(c.failures) > 0 {
			failures = append(failures, fmt.Sprintf("JINK_SEED=%d JINK_CASES=1 go test -run '^%s$'\n%s", seed, t.Name(), slices.MinFunc(c.failures, byLength)))
		}
	}
	slices.SortStableFunc(failures, byLength)
	for _, f := range failures[:min(len(failures), printed)] {
		t.Error(f)
	}
	counts.log(t)
	if len(failures) > 0 {
		t.Logf("%d seeds differ", len(failures))
		return
	}
	if n < 100 { // too few for shares to mean anything
		return
	}
	for _, excess := range counts.excesses(5 * counts.total() / int(n)) { // the trials of one case are alike, so allow for a few cases
		t.Error(excess)
	}
	if total := counts.total(); counts.succeeded <= total/10 || counts.failed <= total/100 {
		t.Error("the cases are lopsided, so they prove little")
	}
}

func byLength(a, b string) int { return cmp.Compare(len(a), len(b)) }

// Fuzz runs the checks as a native fuzz target, over types, values, options and bytes.
func Fuzz(f *testing.F, checks ...func(*Case)) {
	// Types made by reflection are never freed, so a run draws on 65,536 of them. JINK_SEED moves that window.
	first := envNumber(f, "JINK_SEED", 0)
	for seed := range uint64(100) {
		f.Add(uint16(seed), seed, uint8(seed), newCase(first+seed, seed).Input())
	}
	f.Fuzz(func(t *testing.T, typeSeed uint16, seed uint64, which uint8, data []byte) {
		check := checks[int(which)%len(checks)]
		for _, given := range [][]byte{append([]byte{}, data...), nil} {
			c := newCase(first+uint64(typeSeed), seed)
			c.given = given
			check(c)
			if len(c.failures) > 0 {
				t.Fatalf("with JINK_SEED=%d\n%s", first, slices.MinFunc(c.failures, byLength))
			}
		}
	})
}

// Check runs fixed comparisons through a case, and fails the test with the first few differences.
func Check(t *testing.T, check func(*Case)) {
	t.Helper()
	c := &Case{Rand: testkit.NewRand(0), tally: new(tally)}
	check(c)
	c.log(t)
	for _, excess := range c.excesses(3) {
		t.Error(excess)
	}
	if len(c.failures) > 0 {
		t.Errorf("%d differences\n%s", len(c.failures), strings.Join(c.failures[:min(len(c.failures), 3)], "\n"))
	}
}
