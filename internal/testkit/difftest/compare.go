package difftest

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/handover"
)

// A Side is one of the two implementations under comparison.
type Side bool

const (
	Std  Side = false
	Jink Side = true
)

// Of returns the argument that belongs to the side.
func Of[T any](side Side, std, jink T) T {
	if side == Jink {
		return jink
	}
	return std
}

// A Trial is a call, or a run of calls, that both sides must answer alike.
type Trial struct {
	// Call names the entry point and its options.
	Call string
	// Input is the JSON text that the call reads, if any.
	Input []byte
	// Subject builds the Go value that the call is given, if any.
	Subject func() any
	// Traits say which waivers may cover the call.
	Traits Traits
	// Run makes the call on one side and records what it sees. It must do the
	// same each time, and so must not draw from the case.
	Run func(Side, *Outcome)
}

// An Outcome is what one side did in a trial.
type Outcome struct {
	facts       []fact
	failed      bool
	crashed     bool // it panicked, and not in a user method
	waived      []*Waiver
	ignoreCalls bool
}

type fact struct {
	name, text string
	// unordered keeps only what the order of a Go map cannot change. It is nil if that is everything.
	unordered func(o *Outcome, text string) string
}

// Fact records something that must be the same on both sides.
func (o *Outcome) Fact(name string, value any) {
	o.facts = append(o.facts, fact{name: name, text: fmt.Sprint(value)})
}

// Error records the result of a call.
func (o *Outcome) Error(name string, err error) {
	o.failed = o.failed || err != nil
	o.facts = append(o.facts, fact{name, DescribeError(err), func(*Outcome, string) string { return strconv.FormatBool(err != nil) }})
}

// Output records JSON text that a call wrote.
func (o *Outcome) Output(name string, text []byte) {
	o.facts = append(o.facts, fact{name, string(text), func(o *Outcome, text string) string {
		if o.failed {
			return ""
		}
		pieces := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("{[,]} \t\n", c) })
		slices.Sort(pieces)
		return fmt.Sprint(len(text), pieces)
	}})
}

// IgnoreCalls leaves the calls of user methods out of the comparison.
func (o *Outcome) IgnoreCalls() { o.ignoreCalls = true }

// Waive counts a use of w, for a trial that adjusts what it records.
func (o *Outcome) Waive(w *Waiver) { o.waived = append(o.waived, w) }

// Lend calls decode with a copy of input, records whether the copy or its
// spare capacity was written, and then overwrites it, which shows in any
// result that aliases it.
func (o *Outcome) Lend(input []byte, decode func([]byte)) {
	whole := slices.Concat(input, []byte(`0"]}"]}   `))
	lent := bytes.Clone(whole)
	decode(lent[:len(input)])
	o.Fact("input intact", bytes.Equal(lent, whole))
	for i := range lent {
		lent[i] = '#'
	}
}

// running is the side whose trial is under way.
var running Side //nolint:unused // only the files for Go 1.27 read it

func observe(side Side, run func(Side, *Outcome)) (o *Outcome) {
	o, running = new(Outcome), side
	calls = []string{}
	defer func() {
		p := recover()
		o.failed = o.failed || p != nil
		o.crashed = p != nil && p != UserPanic && panickedInLibrary()
		o.facts = slices.Insert(o.facts, 0, fact{name: "panic", text: fmt.Sprint(p)})
		if !o.ignoreCalls {
			o.facts = append(o.facts, fact{"user calls", strings.Join(calls, "\n"), unorderedCalls})
		}
		calls = nil
	}()
	run(side, o)
	return o
}

// panickedInLibrary tells a deferred function whether the panic began in either side's own code. A
// user method panics too if it is called on nil, or is promoted from a nil pointer.
func panickedInLibrary() bool {
	var stack [32]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(3, stack[:])]) // from the call of panic on
	for {
		frame, more := frames.Next()
		within := func(prefixes ...string) bool {
			return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(frame.Function, p) })
		}
		if !more || within("encoding/json", "github.com/jink-json/jink/") {
			return !within("github.com/jink-json/jink/internal/testkit/")
		}
		if within("time.", "math/big.", "net.", "net/netip.") { // their types serve as user types
			return false
		}
	}
}

// Unobserved runs f, and leaves the calls of user methods that it makes out of the comparison.
func Unobserved(f func()) {
	defer func(before []string) { calls = before }(slices.Clip(calls))
	f()
}

func unorderedCalls(o *Outcome, text string) string {
	if o.failed {
		return ""
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i], _, _ = strings.Cut(lines[i], positionMark)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func (o *Outcome) fact(i int) fact {
	if i < len(o.facts) {
		return o.facts[i]
	}
	return fact{name: "nothing"}
}

// Compare runs the trial on both sides, and fails the case if they differ or
// if jink hands a successful call to the standard library, unless a waiver covers that.
func (c *Case) Compare(trial Trial) {
	want := observe(Std, trial.Run)
	before := handover.Count()
	got := observe(Jink, trial.Run)
	handedOver := handover.Count() != before
	if want.failed {
		c.failed++
	} else {
		c.succeeded++
	}
	fault := firstDifference(trial, got, want)
	if fault == "" && handedOver && !want.failed {
		if w := firstCovering(handOvers, newSurvey(trial)); w != nil {
			got.Waive(w)
		} else {
			fault = line("fault", "an ordinary call was handed to the standard library")
		}
	}
	if fault != "" {
		c.failures = append(c.failures, trial.describe()+fault)
	}
	used := slices.Concat(want.waived, got.waived)
	for i, w := range used {
		if slices.Index(used, w) == i {
			c.Waive(w)
		}
	}
}

// firstDifference describes the first fact that differs without a waiver, or returns "". It adds the waivers that it uses to got.
func firstDifference(trial Trial, got, want *Outcome) string {
	if want.crashed {
		// A call that is handed over panics as the standard library does, and so does a coder that a method misuses.
		if s := newSurvey(trial); got.crashed && (got.fact(0).text != want.fact(0).text || firstCovering(handOvers, s) == nil && !s.hasType(takesCoder)) {
			return line("fault", "jink panics where it should give a result or an error: "+got.fact(0).text)
		}
		got.Waive(stdPanics)
		return ""
	}
	bothFailed := got.failed && want.failed && !got.crashed
	for i := range max(len(got.facts), len(want.facts)) {
		g, w := got.fact(i), want.fact(i)
		switch {
		case g.name == w.name && g.text == w.text:
			continue
		case bothFailed && quotesMore(trial, g, w):
			got.Waive(brokenQuote)
			continue
		case explainedByMapOrder(trial, got, want, i):
			got.Waive(mapOrder)
			continue
		case bothFailed:
			if waiver := partsWays(trial, want); waiver != nil {
				got.Waive(waiver)
				return ""
			}
		}
		from := max(0, commonPrefix(g.text, w.text)-200)
		report := line("got", g.name+": "+clip(g.text, from)) + line("want", w.name+": "+clip(w.text, from))
		if j := slices.IndexFunc(want.facts, func(f fact) bool { return f.name == "error" }); j >= 0 && j != i {
			report += line("got", "error: "+clip(got.fact(j).text, 0)) + line("want", "error: "+clip(want.fact(j).text, 0))
		}
		return report
	}
	return ""
}

// explainedByMapOrder reports whether the standard library itself varies in
// fact i from run to run, and jink differs from it in order alone.
func explainedByMapOrder(trial Trial, got, want *Outcome, i int) bool {
	g, w := got.fact(i), want.fact(i)
	// A map of two entries is walked backwards once in eight times.
	// A panic may lie behind a much rarer order.
	runs := 200
	if got.crashed && want.failed {
		runs = 5000
	}
	for range runs {
		again := observe(Std, trial.Run)
		if again.fact(0).text != want.fact(0).text {
			return got.failed && (!got.crashed || again.fact(0).text == got.fact(0).text) // the order decides whether a panic or an error comes first
		}
		if g.name != w.name || g.unordered == nil || w.unordered == nil {
			if !want.failed {
				return false
			}
		} else if again.fact(i).text != w.text {
			return g.unordered(got, g.text) == w.unordered(want, w.text)
		}
	}
	return false
}

func (trial Trial) describe() string {
	text := line("call", trial.Call)
	if trial.Subject != nil {
		v := trial.Subject()
		text += line("type", clip(typeName(reflect.TypeOf(v)), 0)) + line("value", clip(Dump(v), 0))
	}
	if trial.Input != nil {
		text += line("input", clip(fmt.Sprintf("%#q", trial.Input), 0))
	}
	return text
}

func line(label, text string) string {
	return fmt.Sprintf("%-6s %s\n", label, strings.ReplaceAll(text, "\n", "\n       "))
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// clip returns a readable stretch of text that starts at from.
func clip(text string, from int) string {
	const limit = 700
	if from > 0 {
		text = "…" + text[from:]
	}
	if len(text) > limit {
		text = text[:limit] + "…"
	}
	var b strings.Builder
	for _, c := range text {
		if c == '\n' || strconv.IsPrint(c) {
			b.WriteRune(c)
		} else {
			fmt.Fprintf(&b, "<%U>", c)
		}
	}
	return b.String()
}
