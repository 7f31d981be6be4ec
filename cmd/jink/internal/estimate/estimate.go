// Package estimate is "jink estimate": it tells from a CPU profile what a program
// would gain from "jink go".
//
// Each sample goes to an account, by the innermost JSON code on its stack. The time
// of the accounts that jink go reaches is divided by a speed-up for their kind of
// call, and all other time stays as it is.
package estimate

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// An Estimate is the command's result. Shares are fractions of the profile's CPU time,
// with the collector's time shared out among those who allocate.
type Estimate struct {
	Samples    int64   `json:"samples"`
	CPUSeconds float64 `json:"cpuSeconds"`
	JinkInside bool    `json:"jinkInside"` // the profile is of a jink go build that has jink on
	Shares     Shares  `json:"shares"`

	Kinds     []Kind    `json:"kinds"`
	Libraries []Library `json:"libraries"`
	Callers   []Caller  `json:"callers"`

	Gain    Gain   `json:"gain"`
	Summary string `json:"summary"`
}

// Shares divides the whole of the time.
type Shares struct {
	Reached   float64 `json:"reached"`
	Jink      float64 `json:"jink"`
	Methods   float64 `json:"methods"`
	Libraries float64 `json:"libraries"`
	Other     float64 `json:"other"`
}

// A Kind is the share of one kind of call that jink go reaches.
type Kind struct {
	Name  string  `json:"name"`
	Share float64 `json:"share"`
}

// A Library is JSON code that jink go does not reach.
type Library struct {
	Name   string  `json:"name"`
	Share  float64 `json:"share"`
	Advice string  `json:"advice"`
}

// A Caller is a function that spends time in a JSON call, or in methods below that.
type Caller struct {
	Function string  `json:"function"`
	Call     string  `json:"call"`
	Share    float64 `json:"share"`
}

// A Gain is a range for the time of a plain build, divided by that of a jink go build.
type Gain struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// A ledger holds the seconds of a profile, by account and by call site.
type ledger struct {
	entries map[entry]*times
	// The collector's own goroutines, in all and on cores that were otherwise idle.
	collecting, collectingIdly float64
	jinkInside                 bool
}

type entry struct {
	account
	site callSite // zero outside JSON calls
}

type times struct {
	running    float64
	allocating float64 // a part of running
}

func ledgerOf(p *cpuProfile) *ledger {
	l := &ledger{entries: map[entry]*times{{}: {}}}
	for _, s := range p.samples {
		if !slices.ContainsFunc(s.stack, (*function).collects) {
			l.add(s)
			continue
		}
		l.collecting += s.seconds
		if s.stack.isIdleWork() {
			l.collectingIdly += s.seconds
		}
	}
	return l
}

func (l *ledger) add(s sample) {
	e := entry{account: s.stack.account()}
	if e.owner != elsewhere {
		e.site, _ = s.stack.site()
	}
	if l.entries[e] == nil {
		l.entries[e] = new(times)
	}
	l.entries[e].running += s.seconds
	if slices.ContainsFunc(s.stack, (*function).allocates) {
		l.entries[e].allocating += s.seconds
	}
	l.jinkInside = l.jinkInside || slices.ContainsFunc(s.stack, func(f *function) bool { return f.role == engine && !under(f.pkg, jinkModule) })
}

// shares returns each entry's share of the time, when the given seconds of collection
// go to the entries in proportion to their allocation.
func (l *ledger) shares(collecting float64) map[entry]float64 {
	total, allocating := collecting, 0.0
	for _, t := range l.entries {
		total += t.running
		allocating += t.allocating
	}
	if total == 0 {
		return map[entry]float64{{}: 1}
	}
	shares := map[entry]float64{}
	for e, t := range l.entries {
		shares[e] = t.running / total
		if allocating > 0 {
			shares[e] += collecting / total * t.allocating / allocating
		}
	}
	if allocating == 0 {
		shares[entry{}] += collecting / total
	}
	return shares
}

// expectedGain leaves out collection on idle cores, which holds nothing up.
func (l *ledger) expectedGain() float64 {
	left := 0.0
	for e, share := range l.shares(l.collecting - l.collectingIdly) {
		left += share / e.speedup()
	}
	return 1 / left
}

// inJinkBuild returns the account for standard code in a build that has jink on. That is an
// entry point or a part that jink hands over, unless jink go has left Kubernetes's fork alone.
func (a account) inJinkBuild() account {
	if a.dialect == fork {
		return account{owner: inLibrary, library: unknownFork}
	}
	return account{owner: inJink}
}

const mostCallers = 8

func estimateOf(p *cpuProfile) Estimate {
	l := ledgerOf(p)
	e := Estimate{Samples: p.count, JinkInside: l.jinkInside, Gain: Gain{1, 1}}
	for _, s := range p.samples {
		e.CPUSeconds += s.seconds
	}
	e.CPUSeconds = rounded(e.CPUSeconds)
	if !l.jinkInside {
		e.Gain = rangeAround(l.expectedGain())
	}

	owners, kinds, libraries, sites := map[owner]float64{}, map[string]float64{}, map[*library]float64{}, map[callSite]float64{}
	for entry, share := range l.shares(l.collecting) {
		if entry.owner == reached && l.jinkInside {
			entry.account = entry.inJinkBuild()
		}
		owners[entry.owner] += share
		switch entry.owner {
		case reached:
			kinds[kindNames[entry.kind]] += share
		case inLibrary:
			libraries[entry.library] += share
		}
		if entry.site != (callSite{}) {
			sites[entry.site] += share
		}
	}
	e.Shares = Shares{rounded(owners[reached]), rounded(owners[inJink]), rounded(owners[inMethods]), rounded(owners[inLibrary]), rounded(owners[elsewhere])}
	e.Kinds = ranked(kinds, func(name string) string { return name },
		func(name string, share float64) Kind { return Kind{name, share} })
	e.Libraries = ranked(libraries, func(l *library) string { return l.name },
		func(l *library, share float64) Library { return Library{l.name, share, l.advice} })
	e.Callers = ranked(sites, func(s callSite) string { return s.caller + " " + s.call },
		func(s callSite, share float64) Caller { return Caller{s.caller, s.call, share} })
	e.Callers = e.Callers[:min(len(e.Callers), mostCallers)]
	e.Summary = e.summary()
	return e
}

// ranked makes a row of each share, the largest first and equal ones by name.
func ranked[K comparable, Row any](shares map[K]float64, name func(K) string, row func(K, float64) Row) []Row {
	keys := slices.SortedFunc(maps.Keys(shares), func(a, b K) int {
		return cmp.Or(cmp.Compare(rounded(shares[b]), rounded(shares[a])), cmp.Compare(name(a), name(b)))
	})
	rows := make([]Row, len(keys))
	for i, key := range keys {
		rows[i] = row(key, rounded(shares[key]))
	}
	return rows
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }
