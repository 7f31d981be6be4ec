package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/result"
)

// A need is a job, and what a library must do to be fit for it.
type need struct {
	name  string
	cases string // for Run.Select
	fit   func(run *result.Run, e result.Cell) bool
	cost  measure
}

// A measure is what the best library has least of.
type measure struct {
	noun string
	of   func(result.Cell) float64
}

var (
	byTime  = measure{"time", func(c result.Cell) float64 { return c.Time }}
	byBytes = measure{"bytes", func(c result.Cell) float64 { return max(c.Bytes, 1) }}
	byPeak  = measure{"peak heap", func(c result.Cell) float64 { return max(float64(c.Peak), 1) }}
)

func anyLibrary(*result.Run, result.Cell) bool { return true }

func checked(_ *result.Run, e result.Cell) bool { return e.Unchecked == "" }

func checkedV1(_ *result.Run, e result.Cell) bool { return e.Unchecked == "" && e.Family == "v1" }

// answers is fit for the libraries that gave an answer to each of the questions.
func answers(answer string, questions ...string) func(*result.Run, result.Cell) bool {
	return func(run *result.Run, e result.Cell) bool {
		return e.Unchecked == "" && !slices.ContainsFunc(questions, func(q string) bool {
			f, ok := run.Finding(q, e.Library)
			return !ok || !strings.HasPrefix(f.Answer, answer)
		})
	}
}

const bothWays = "(de|en)code-struct/docs"

var allNeeds = []need{
	{"Everyday calls on other projects' types", "((de|en)code|read|write)-struct/types", checkedV1, byTime},
	{"Decode large documents into structs", "decode-struct/docs", checkedV1, byTime},
	{"Encode large documents from structs", "encode-struct/docs", checkedV1, byTime},
	{"Small requests and responses", "roundtrip/web", checkedV1, byTime},
	{"Data of unknown shape, as `any`", "(de|en)code-any/docs", checkedV1, byTime},
	{"Pass raw values through", "(de|en)code-raw/docs", checkedV1, byTime},
	{"Large tables", "(de|en)code-struct/" + largeRows, checkedV1, byTime},
	{"Every core busy", "[^/]+/cores", checkedV1, byTime},
	{"Speed on trusted data, with or without checks", bothWays, anyLibrary, byTime},
	{"Refuse invalid UTF-8 and duplicate names", bothWays, answers(probe.Rejected, probe.DecodeUTF8, probe.DecodeNames), byTime},
	{"Leave the target alone after a syntax error", "decode-struct/docs", answers(probe.Untouched, probe.AfterSyntax), byTime},
	{"Stream one value in fixed memory", "(read|write)-struct/docs", answers(probe.Yes, probe.StreamsIn, probe.StreamsOut), byTime},
	{"No assembly", bothWays, answers("0", probe.Assembly), byTime},
	{"No `unsafe`", bothWays, answers("0", probe.Unsafe), byTime},
	{"Little garbage when decoding", "decode-struct/docs", checked, byBytes},
	{"A low peak of memory", "(de|en)code-struct/rows/100MB", checked, byPeak},
	{"A short-lived process", "[^/]+/cold", checked, byTime},
	{"Validate", "valid/docs", checked, byTime},
	{"Validate short messages", "valid/tiny", checked, byTime},
	{"Compact, with validation", "compact/docs", checked, byTime},
	{"Compact, with or without it", "compact/docs", anyLibrary, byTime},
	{"Query bytes", "query/paths", anyLibrary, byTime},
	{"Parse a document to look around in it", "tree/docs", anyLibrary, byTime},
	{"Parse one small message after another", "tree-reused/web", anyLibrary, byTime},
	{"NDJSON into structs", "ndjson/lines", checked, byTime},
}

// A standing is a library's cost for a need. Only ratios of costs mean anything.
type standing struct {
	name    string
	subject bool
	cost    float64
}

func (p *page) needs() {
	t := table{head: []string{"Need", "Best", "Next best"}}
	for _, n := range allNeeds {
		addStandings(&t, n.name, n.cost.noun, n.standings(p.run))
	}
	var sizes []standing
	for _, f := range p.run.Behaviour {
		if f.Question == probe.BinarySize {
			sizes = append(sizes, standing{f.Library, strings.HasPrefix(f.Library, "jink"), float64(f.Value)})
		}
	}
	addStandings(&t, "A small binary", "size", sizes)
	p.section("## Which library for which need", "Derived from the figures and probes. A library must have got every case of a row right to appear in it. "+
		"Where jink wins, the next best is the best of the others.", t)
}

func (n need) standings(run *result.Run) []standing {
	cases := run.Select(n.cases)
	var standings []standing
	for _, e := range result.Entrants(cases) {
		var costs result.Ratio
		for _, c := range cases {
			if cell, ok := c.Cell(e.Library); ok {
				costs.Add(n.cost.of(cell), c.Input, "")
			}
		}
		if costs.Cases == len(cases) && n.fit(run, e) {
			standings = append(standings, standing{label(e), e.Subject, costs.Mean})
		}
	}
	return standings
}

func addStandings(t *table, name, noun string, standings []standing) {
	if len(standings) == 0 {
		return
	}
	slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(a.cost, b.cost) })
	best, next := standings[0], none
	if i := slices.IndexFunc(standings[1:], func(s standing) bool { return !s.subject || !best.subject }); i >= 0 {
		next = fmt.Sprintf("%s, with %s the %s", standings[1+i].name, rough.times(standings[1+i].cost/best.cost), noun)
	}
	t.add(name, "**"+best.name+"**", next)
}
