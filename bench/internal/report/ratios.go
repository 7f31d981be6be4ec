package report

import (
	"slices"

	"github.com/jink-json/jink/bench/internal/result"
)

// A work is a row of a table: some cases, and what to call them.
type work struct {
	name  string
	cases string // for Run.Select
}

const largeRows = "rows/(10|100)MB"

var forms = []string{"struct", "any", "raw"}

var everydayCalls = []work{
	{"`Unmarshal`", "decode-struct/types"},
	{"`Unmarshal` into a used target", "decode-used/types"},
	{"the same, small web structs", "decode-used/web"},
	{"`NewDecoder(body).Decode`", "read-struct/types"},
	{"with `UseNumber`", "read-number/types"},
	{"with `DisallowUnknownFields`", "read-strict/types"},
	{"`Marshal`", "encode-struct/types"},
	{"`Encode`", "write-struct/types"},
	{"`MarshalIndent`", "encode-indent/types"},
}

var standardOnly = []work{
	{"Small calls that fail", "decode-failing/errors"},
	{"Coder methods: `Unmarshal`", "decode-struct/coders"},
	{"Coder methods: from a reader", "read-struct/coders"},
	{"Coder methods: `UnmarshalDecode`", "read-coder/coders"},
	{"Coder methods: `Marshal`", "encode-struct/coders"},
	{"Coder methods: to a writer", "write-struct/coders"},
	{"Coder methods: `MarshalEncode`", "write-coder/coders"},
}

// documentWork has a row for each of the ops on each set that has it.
func documentWork(ops ...string) []work {
	var rows []work
	for _, op := range ops {
		for _, set := range []work{
			{"six documents", "docs"}, {"seven more", "public"}, {"five to tune on", "tuning"}, {"five held out", "heldout"},
			{"hard shapes", "shapes"}, {"web structs", "web"}, {"10 and 100 MB", largeRows},
			{"60 to 300 bytes", "tiny"}, {"layouts", "layouts"}, {"other data", "other"}, {"strings", "strings"},
		} {
			rows = append(rows, work{opTitle(op) + ", " + set.name, op + "/" + set.cases})
		}
	}
	return rows
}

// A duel sets one of jink's libraries against chosen rivals.
type duel struct {
	work
	library, against string
	rivals           result.Rivals
}

var duels = []duel{
	{work{"JSONPath queries", "query/paths"}, "jink", "gjson" + mark, result.Named("gjson")},
	{work{"JSONPath queries", "query/paths"}, "jink", "theory", result.Named("theory")},
	{work{"`tree.Parse`", "tree/docs"}, "jink", "the fastest decoding into any", result.Named("std", "std-old", "goccy", "sonic", "segmentio", "sonnet", "jsoniter")},
	{work{"A reused `tree.Parser`, six documents", "tree-reused/docs"}, "jink", "fastjson" + mark, result.Named("fastjson")},
	{work{"A reused `tree.Parser`, web structs", "tree-reused/web"}, "jink", "fastjson" + mark, result.Named("fastjson")},
	{work{"Decode into structs", "decode-struct/(docs|web)"}, "jink", "easyjson" + mark, result.Named("easyjson")},
	{work{"Encode structs", "encode-struct/(docs|web)"}, "jink", "easyjson" + mark, result.Named("easyjson")},
	{work{"NDJSON into structs, one core", "ndjson/lines"}, "jink", "goccy", result.Named("goccy")},
	{work{"NDJSON into structs, two cores", "ndjson/lines"}, "jink-parallel", "jink on one core", result.Named("jink")},
	{work{"`jink compact`, 20 MB", "command-compact/files"}, "jink", "jq", result.Named("jq")},
	{work{"`jink query`, 20 MB", "command-query/files"}, "jink", "jq", result.Named("jq")},
	{work{"First decode of a type", "first-decode/cold"}, "jink", "std", result.Named("std")},
	{work{"First encode of a type", "first-encode/cold"}, "jink", "std", result.Named("std")},
	{work{"First decode of a type, v2", "first-decode/cold"}, "jink-v2", "std", result.Named("std")},
	{work{"First encode of a type, v2", "first-encode/cold"}, "jink-v2", "std", result.Named("std")},
}

// A column is one library's ratio to some rivals.
type column struct {
	head, library string
	rivals        result.Rivals
	worst         bool // the lowest ratio instead of the mean
}

var dropInColumns = []column{
	{"json ÷ std", "jink", standard, false},
	{"÷ fastest peer", "jink", result.Peers, false},
	{"Worst input", "jink", result.Peers, true},
	{"÷ sonic" + mark, "jink", uncheckedSonic, false},
	{"json/v2 ÷ std-v2", "jink-v2", standard, false},
	{"÷ fastest peer", "jink-v2", result.Peers, false},
	{"Worst input", "jink-v2", result.Peers, true},
	{"÷ sonic" + mark, "jink-v2", uncheckedSonic, false},
}

func (p *page) ratioTable(rows []work, columns ...column) table {
	t := table{head: []string{"Work"}}
	for _, c := range columns {
		t.head = append(t.head, c.head)
	}
	for _, w := range rows {
		row, cases := []string{w.name}, p.run.Select(w.cases)
		for _, c := range columns {
			if r := result.Compare(cases, c.library, c.rivals); c.worst {
				row = append(row, rough.worst(r))
			} else {
				row = append(row, rough.mean(r))
			}
		}
		if slices.ContainsFunc(row[1:], func(cell string) bool { return cell != none }) {
			t.add(row...)
		}
	}
	return t.withoutEmptyColumns()
}

func (p *page) programs() {
	t := table{head: []string{"Program", "Speed", "Step, go", "Step, jink go", "Peak memory, go", "Peak memory, jink go"}}
	peak := func(u result.Usage) string {
		if u.Peak == 0 {
			return none
		}
		return result.Rough(u.Peak/(1<<20)) + " MiB"
	}
	step := func(u result.Usage) string { return result.Rough(u.Time/1e6) + " ms" }
	var speed result.Ratio
	for _, program := range p.run.Programs.List {
		plain, jink := program.Plain, program.Jink
		speed.Add(plain.Time/jink.Time, program.Name, "")
		t.add(programTitle(program.Name), rough.times(plain.Time/jink.Time), step(plain), step(jink), peak(plain), peak(jink))
	}
	p.section("## Whole programs", "Programs that import only encoding/json, built by `go` and by `jink go`, with every core. "+
		"A figure is "+p.run.Programs.Settings+". The geometric mean of the speeds is "+rough.mean(speed)+". Their binary grows by "+
		result.Rough(float64(p.run.Programs.Growth)/(1<<20))+" MiB.", t.withoutEmptyColumns())
}

func (p *page) calls() {
	p.section("## Real types and everyday calls", aboutTypes, p.ratioTable(everydayCalls, dropInColumns...))
	p.section("### Failing calls and coder methods", "Coder methods are `MarshalJSONTo` and `UnmarshalJSONFrom`. Their rows include one input without methods, and in v2 one with `Marshalers`.",
		p.ratioTable(standardOnly,
			column{"json ÷ std", "jink", standard, false}, column{"Worst input", "jink", standard, true},
			column{"json/v2 ÷ std-v2", "jink-v2", standard, false}, column{"Worst input", "jink-v2", standard, true}))
}

func (p *page) documents() {
	codec := []string{"decode-struct", "decode-any", "decode-raw", "encode-struct", "encode-any", "encode-raw"}
	p.section("## Documents", "`Unmarshal` and `Marshal` on the six documents of Go's own benchmarks, on seventeen more real ones, and on generated data.",
		p.ratioTable(documentWork(codec...), dropInColumns...))
	p.section("### Validating, compacting and escaping", "rawjson also checks UTF-8, which most of its peers do not. Validating in its strict mode refuses duplicate names too, as the v2 libraries do.",
		p.ratioTable(documentWork("valid", "compact", "compact-in-place", "escape"),
			column{"json ÷ fastest peer", "jink", result.Peers, false}, column{"Worst input", "jink", result.Peers, true},
			column{"÷ sonic" + mark, "jink", uncheckedSonic, false},
			column{"rawjson ÷ fastest peer", "jink-raw", result.Peers, false}, column{"Worst input", "jink-raw", result.Peers, true},
			column{"÷ sonic" + mark, "jink-raw", uncheckedSonic, false},
			column{"rawjson ÷ v2 peers", "jink-v2", result.Peers, false}, column{"Worst input", "jink-v2", result.Peers, true}))

	onDocuments := func(ops ...string) (rows []work) {
		for _, op := range ops {
			rows = append(rows, work{opTitle(op), op + "/docs"})
		}
		return rows
	}
	p.section("### Readers and writers", "On the six documents, from a reader that gives 16 KiB at a time. The slice forms are `Unmarshal` and `Marshal`.",
		p.ratioTable(onDocuments("read-struct", "read-any", "read-raw", "write-struct", "write-any", "write-raw"),
			column{"json ÷ fastest peer", "jink", result.Peers, false}, column{"÷ its slice form", "jink", sliceForm, false},
			column{"json/v2 ÷ fastest peer", "jink-v2", result.Peers, false}, column{"÷ its slice form", "jink-v2", sliceForm, false}))
	p.section("### Without assembly", "The `purego` build on the six documents.",
		p.ratioTable(onDocuments(append(codec, "valid", "compact")...),
			column{"json ÷ goccy", "jink-purego", result.Named("goccy"), false},
			column{"json/v2 ÷ goccy-v2", "jink-v2-purego", result.Named("goccy-v2"), false}))

	t := table{head: []string{"Work", "Against", "Ratio", "Worst input"}}
	for _, d := range duels {
		if r := result.Compare(p.run.Select(d.cases), d.library, d.rivals); r.Cases+r.Failed > 0 {
			t.add(d.name, d.against, rough.mean(r), rough.worst(r))
		}
	}
	p.section("### Queries, trees, generated code, NDJSON, the command and first calls", "", t)
}
