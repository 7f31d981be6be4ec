package report

import (
	"fmt"
	"slices"

	"github.com/jink-json/jink/bench/internal/patterns"
	"github.com/jink-json/jink/bench/internal/result"
)

// mostBytes is how many times the standard library's bytes a pattern may allocate.
const mostBytes = 1.2

// patternCases are the cases that are judged against the standard library alone.
const patternCases = "use/patterns|decode-failing/errors"

// A usage is one of jink's packages beside its standard twin, in one pattern.
type usage struct {
	input    string
	own, std result.Cell
}

func usages(cases []result.Case) []usage {
	var all []usage
	for _, c := range cases {
		for _, library := range dropIns {
			own, timed := c.Cell(library)
			if std, ok := c.Fastest(own, standard); timed && ok {
				all = append(all, usage{c.Input, own, std})
			}
		}
	}
	return all
}

func (u usage) speed() float64 { return u.std.Time / u.own.Time }

// bytes counts anything under a word as a word: such a mean comes from pools that the collector emptied.
func (u usage) bytes() float64 { return max(u.own.Bytes, 8) / max(u.std.Bytes, 8) }

// verdict names the limits that jink misses.
func (u usage) verdict() string {
	switch slower, larger := u.speed() < level, u.bytes() > mostBytes; {
	case slower && larger:
		return "SLOWER, MORE BYTES"
	case slower:
		return "SLOWER"
	case larger:
		return "MORE BYTES"
	}
	return ""
}

func usageTable(all []usage, p precision) table {
	t := table{head: []string{"Pattern", "Library", "Speed ÷ std", "Bytes ÷ std", "Time", "Bytes", "std's bytes", "Misses"}}
	for _, u := range all {
		t.add(u.input, u.own.Library, p.times(u.speed()), p.times(u.bytes()),
			result.Nanoseconds(u.own.Time), result.Bytes(u.own.Bytes), result.Bytes(u.std.Bytes), u.verdict())
	}
	return t
}

func misses(all []usage) []usage {
	return slices.DeleteFunc(slices.Clone(all), func(u usage) bool { return u.verdict() == "" })
}

func usageSummary(all []usage, p precision) string {
	var speed result.Ratio
	for _, u := range all {
		speed.Add(u.speed(), u.input, u.own.Library)
	}
	return fmt.Sprintf("Over %d results, jink has %s the standard library's speed, and at worst %s. %d are under %v× its speed or over %v× its bytes.",
		len(all), p.times(speed.Mean), p.worst(speed), len(misses(all)), level, mostBytes)
}

func (p *page) patterns() {
	all := usages(p.run.Select(patternCases))
	if len(all) == 0 {
		return
	}
	link := p.detail("usage", "Ways of calling, against the standard library", func(d *page) {
		d.say("%s", usageSummary(all, rough))
		usageTable(all, rough).markdown(d)
		legend := table{head: []string{"Pattern", "What it does"}}
		for _, pattern := range patterns.All() {
			legend.add(pattern.Name, pattern.About)
		}
		d.section("## The patterns", "The other rows are the [calls that fail](errors.md).", legend)
	})
	p.say("### Ways of calling")
	p.say("Short-lived decoders, token loops, methods that call back, envelopes, failing calls and more. %s [The full table](%s) has each.", usageSummary(all, rough), link)
	if missed := misses(all); len(missed) > 0 {
		usageTable(missed[:min(len(missed), lossesShown)], rough).markdown(p)
	}
}
