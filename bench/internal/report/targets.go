package report

import (
	"fmt"

	"github.com/jink-json/jink/bench/internal/result"
)

// A goal is a ratio that jink aims at.
type goal struct {
	work    string
	cases   string // for Run.Select
	library string
	target  float64
}

const (
	largeRows = "rows/(10|100)MB"
	onDocs    = ", six documents"
	onWeb     = ", small web structs"
	onRows    = ", 10 and 100 MB of rows"
)

// goals are set against the fastest peer, for json and for json/v2 alike.
var goals = []goal{
	{work: "Decode into structs" + onDocs, cases: "decode-struct/docs", target: 1.8},
	{work: "Decode into structs" + onWeb, cases: "decode-struct/web", target: 1.5},
	{work: "Decode into structs" + onRows, cases: "decode-struct/" + largeRows, target: 1.8},
	{work: "Decode into any" + onDocs, cases: "decode-any/docs", target: 1.4},
	{work: "Decode into any" + onWeb, cases: "decode-any/web", target: 1.3},
	{work: "Decode into raw values" + onDocs, cases: "decode-raw/docs", target: 2},
	{work: "Encode structs" + onDocs, cases: "encode-struct/docs", target: 1.4},
	{work: "Encode structs" + onWeb, cases: "encode-struct/web", target: 1.2},
	{work: "Encode structs" + onRows, cases: "encode-struct/" + largeRows, target: 1.3},
	{work: "Encode any" + onDocs, cases: "encode-any/docs", target: 1.5},
	{work: "Encode any" + onWeb, cases: "encode-any/web", target: 1.3},
	{work: "Encode raw values" + onDocs, cases: "encode-raw/docs", target: 2.5},
	{work: "Validate" + onDocs, cases: "valid/docs", target: 2.5},
	{work: "Validate" + onWeb, cases: "valid/web", target: 1.3},
	{work: "Compact" + onDocs, cases: "compact/docs", target: 3},
	{work: "Compact" + onWeb, cases: "compact/web", target: 1.3},
	{work: "Decode into structs, other kinds of data", cases: "decode-struct/other", target: 1},
	{work: "Decode into any, other kinds of data", cases: "decode-any/other", target: 1},
	{work: "Encode structs, other kinds of data", cases: "encode-struct/other", target: 1},
}

var rawGoals = []goal{
	{work: "Validate" + onDocs, cases: "valid/docs", target: 2.5},
	{work: "Validate" + onWeb, cases: "valid/web", target: 1.3},
	{work: "Validate, 60 to 300 bytes", cases: "valid/tiny", target: 1},
	{work: "Validate, other kinds of data", cases: "valid/other", target: 1},
	{work: "Compact" + onDocs, cases: "compact/docs", target: 3},
	{work: "Compact" + onWeb, cases: "compact/web", target: 1.3},
	{work: "Compact, 60 to 300 bytes", cases: "compact/tiny", target: 1},
	{work: "Compact, other kinds of data", cases: "compact/other", target: 1},
	{work: "Compact in place" + onDocs, cases: "compact-in-place/docs", target: 1},
	{work: "Escape strings", cases: "escape/strings", target: 1},
}

// A duel is a goal set against chosen rivals.
type duel struct {
	goal
	against string
	rivals  result.Rivals
}

var duels = []duel{
	{goal{"JSONPath queries", "query/paths", "jink", 2}, "gjson", result.Named("gjson")},
	{goal{"JSONPath queries", "query/paths", "jink", 10}, "theory", result.Named("theory")},
	{goal{"`tree.Parse`", "tree/docs", "jink", 2}, "the fastest decoding into any", result.Named("std", "std-old", "goccy", "sonic", "segmentio", "sonnet", "jsoniter")},
	{goal{"NDJSON into structs, one core", "ndjson/lines", "jink", 1.5}, "goccy", result.Named("goccy")},
	{goal{"NDJSON into structs, two cores", "ndjson/lines", "jink-parallel", 1.5}, "jink on one core", result.Named("jink")},
	{goal{"`jink compact`, 100 MB", "command-compact/files", "jink", 10}, "jq", result.Named("jq")},
	{goal{"`jink query`, 100 MB", "command-query/files", "jink", 10}, "jq", result.Named("jq")},
	{goal{"First decode of a type", "first-decode/cold", "jink", 0.5}, "std", result.Named("std")},
	{goal{"First encode of a type", "first-encode/cold", "jink", 0.5}, "std", result.Named("std")},
	{goal{"First decode of a type, v2", "first-decode/cold", "jink-v2", 0.5}, "std", result.Named("std")},
	{goal{"First encode of a type, v2", "first-encode/cold", "jink-v2", 0.5}, "std", result.Named("std")},
}

var forms = []string{"struct", "any", "raw"}

func (p *page) summary() {
	p.say("## jink against its targets")
	p.say("A ratio is jink's speed divided by that of the fastest peer that makes the same checks, taken for each input; the figure shown is the geometric mean. " +
		"✓ marks a target that is met and ✗ one that is missed. No single input should be slower than with a peer, and no group slower than with " +
		"the faster of sonic's default and fastest settings, which skip checks.")
	p.section("### json", "The peers are the libraries that promise encoding/json's results. For validating and compacting, the v2 libraries and the validators count too.",
		p.peerTable("jink", goals))
	p.section("### json/v2", "The peers are encoding/json/v2 and goccy's v2. Validating and compacting are rawjson's, validating in strict mode.",
		p.peerTable("jink-v2", goals))
	p.section("### rawjson", "It also checks UTF-8, which most of its peers do not.", p.peerTable("jink-raw", rawGoals))
	p.section("### Readers and writers in json/v2", "The speed of `UnmarshalRead` and `MarshalWrite` divided by that of `Unmarshal` and `Marshal`, on the six documents.",
		p.streamTable())
	p.section("### Without assembly", "The `purego` build on the six documents, against goccy/go-json and its v2.", p.puregoTable())
	p.section("### Queries, trees, NDJSON, the command and first calls", "", p.duelTable())
}

func met(ok bool) string {
	if ok {
		return " ✓"
	}
	return " ✗"
}

// judged writes a ratio's mean with its verdict.
func judged(r result.Ratio, target float64) string {
	if r.Cases+r.Failed == 0 {
		return none
	}
	return mean(r) + met(r.Failed == 0 && r.Mean >= target)
}

func aim(target float64) string { return fmt.Sprintf("%g×", target) }

func (p *page) peerTable(library string, goals []goal) table {
	t := table{head: []string{"Work", "Ratio", "Target", "Worst input (peer)", "÷ unchecked sonic"}}
	for _, g := range goals {
		cases := p.run.Select(g.cases)
		r := result.Compare(cases, library, result.Peers)
		if r.Cases+r.Failed > 0 {
			t.add(g.work, judged(r, g.target), aim(g.target), worst(r)+met(r.Worst >= 1), judged(result.Compare(cases, library, uncheckedSonic), 1))
		}
	}
	return t
}

func (p *page) streamTable() table {
	const target = 0.8
	t := table{head: []string{"Work", "Ratio", "Target", "Worst input", "÷ fastest peer's reader or writer"}}
	for _, op := range []string{"read-", "write-"} {
		for _, form := range forms {
			cases := p.run.Select(op + form + "/docs")
			if r := result.Compare(cases, "jink-v2", result.Named("jink-v2-slices")); r.Cases+r.Failed > 0 {
				t.add(opTitle(op+form), judged(r, target), aim(target), times(r.Worst)+" "+r.WorstInput, mean(result.Compare(cases, "jink-v2", result.Peers)))
			}
		}
	}
	return t
}

func (p *page) puregoTable() table {
	t := table{head: []string{"Work", "json", "json/v2", "Target"}}
	for _, op := range []string{"decode-struct", "decode-any", "decode-raw", "encode-struct", "encode-any", "encode-raw", "valid", "compact"} {
		cases := p.run.Select(op + "/docs")
		v1 := judged(result.Compare(cases, "jink-purego", result.Named("goccy")), 1)
		v2 := judged(result.Compare(cases, "jink-v2-purego", result.Named("goccy-v2")), 1)
		if v1 != none || v2 != none {
			t.add(opTitle(op), v1, v2, aim(1))
		}
	}
	return t
}

func (p *page) duelTable() table {
	t := table{head: []string{"Work", "Against", "Ratio", "Target", "Worst input (rival)"}}
	for _, d := range duels {
		if r := result.Compare(p.run.Select(d.cases), d.library, d.rivals); r.Cases+r.Failed > 0 {
			t.add(d.work, d.against, judged(r, d.target), aim(d.target), worst(r))
		}
	}
	return t
}
