package report

import (
	"fmt"
	"strings"

	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/result"
)

var dropIns = []string{"jink", "jink-v2"}

// memory sums up on the page, and gives every group and library in a file beside it.
func (p *page) memory() {
	all := p.bytesTable("[^/]+/(types|docs|public|tuning|heldout|shapes|web|rows|sizes|other)")
	if len(all.rows) == 0 {
		return
	}
	const about = "jink ÷ encoding/json, as a geometric mean and at its highest; lower is better."
	link := p.detail("memory", "Memory", func(d *page) {
		d.section("## Bytes and allocations", about+" Each document is one repeated input, whose strings of up to 256 bytes the standard library interns. "+
			"That flatters it most on StringUnicode.", all)
		d.section("## Allocations when encoding structs", "The most per call in any input, once pools are warm. A fraction comes from pools that the collector emptied.", d.allocsTable())
		d.section("## Peak heap", "The growth of the heap during one call that starts with empty pools, at the default `GOGC`.", d.peakTable())
	})
	p.section("## Memory", about+" [The full tables]("+link+") have every group, and other libraries' peak heap.", p.bytesTable("(de|en)code-struct/(types|docs|web)|decode-any/docs"))
	if t := p.footprintTable(); len(t.rows) > 0 {
		t.markdown(p)
	}
}

func (p *page) bytesTable(pattern string) table {
	t := table{head: []string{"Group", "json: bytes", "json: allocations", "json/v2: bytes", "json/v2: allocations"}}
	for _, group := range (&result.Run{Cases: p.run.Select(pattern)}).Groups() {
		if strings.HasPrefix(group[0].Op, "tree") {
			continue
		}
		row := []string{"`" + group[0].Group() + "`"}
		for _, library := range dropIns {
			row = append(row, againstStd(group, library)...)
		}
		if row[1] != none || row[3] != none {
			t.add(row...)
		}
	}
	return t
}

// againstStd returns the cells for a library's bytes and allocations in a group.
func againstStd(group []result.Case, library string) []string {
	// Ratio keeps the lowest value as the worst, so these hold encoding/json ÷ jink.
	var bytes, allocs result.Ratio
	for _, c := range group {
		own, ok1 := c.Cell(library)
		std, ok2 := c.Cell("std")
		if ok1 && ok2 {
			// Below one byte or one allocation in ten calls, a ratio would be noise.
			bytes.Add(max(std.Bytes, 1)/max(own.Bytes, 1), c.Input, "")
			allocs.Add(max(std.Allocs, 0.1)/max(own.Allocs, 0.1), c.Input, "")
		}
	}
	if bytes.Cases == 0 {
		return []string{none, none}
	}
	write := func(r result.Ratio) string {
		return fmt.Sprintf("%s (%s %s)", rough.times(1/r.Mean), rough.times(1/r.Worst), r.WorstInput)
	}
	return []string{write(bytes), write(allocs)}
}

func (p *page) allocsTable() table {
	t := table{head: []string{"Call", "json", "json/v2"}}
	for _, w := range []work{
		{"`Marshal`, web structs", "encode-struct/web"},
		{"`Marshal`, six documents", "encode-struct/docs"},
		{"`MarshalString`, web structs", "encode-string/web"},
		{"`Append`, web structs", "append-struct/web"},
		{"`Append`, six documents", "append-struct/docs"},
	} {
		row := []string{w.name, none, none}
		for i, library := range dropIns {
			most := -1.0
			for _, c := range p.run.Select(w.cases) {
				if cell, ok := c.Cell(library); ok && cell.Allocs > most {
					most = cell.Allocs
					row[1+i] = result.Count(most) + " " + c.Input
				}
			}
		}
		if row[1] != none || row[2] != none {
			t.add(row...)
		}
	}
	return t
}

func (p *page) peakTable() table {
	cases := p.run.Select("[^/]+/" + largeRows)
	t := byLibrary(cases, "Library", func(_ result.Case, cell result.Cell) string { return result.Bytes(float64(cell.Peak)) })
	for i, c := range cases {
		t.head[1+i] = opTitle(c.Op) + ", " + c.Input
	}
	return t
}

func (p *page) footprintTable() table {
	t := table{head: []string{"Measure", "Figure"}}
	megabytes := func(n uint64) string { return result.Rough(float64(n)/1e6) + " MB" }
	for _, c := range p.run.Select("(de|en)code-struct/rows/100MB") {
		own, ok1 := c.Cell("jink")
		std, ok2 := c.Cell("std")
		if ok1 && ok2 {
			t.add(opTitle(c.Op)+", 100 MB: peak heap", megabytes(own.Peak)+"; encoding/json "+megabytes(std.Peak))
		}
	}
	for _, library := range dropIns {
		own, ok1 := p.run.Finding(probe.BinarySize, library)
		std, ok2 := p.run.Finding(probe.BinarySize, "std")
		if ok1 && ok2 {
			t.add("Minimal binary with "+library+", less that with encoding/json", result.Number(float64(own.Value-std.Value)/(1<<20))+" MiB")
		}
	}
	for _, s := range [][2]string{{probe.StreamsIn, "reading"}, {probe.StreamsOut, "writing"}} {
		if f, ok := p.run.Finding(s[0], "jink-v2"); ok {
			t.add("Fixed memory in json/v2, "+s[1]+" an array of a million `{}`", f.Answer)
		}
	}
	for _, c := range p.run.Select("command-valid/files") {
		if cell, ok := c.Cell("jink"); ok && cell.Peak > 0 {
			t.add("Peak resident memory of `jink valid` on 1 GB of NDJSON", megabytes(cell.Peak))
		}
	}
	return t
}
