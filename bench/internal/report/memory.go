package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/result"
)

var dropIns = []string{"jink", "jink-v2"}

func (p *page) memory() {
	bytes, allocs, peak, other := p.bytesTable(), p.allocsTable(), p.peakTable(), p.footprintTable()
	if len(bytes.rows)+len(allocs.rows)+len(peak.rows)+len(other.rows) == 0 {
		return
	}
	p.say("### Memory against encoding/json")
	p.section("#### Bytes allocated", "The geometric mean of jink ÷ encoding/json, and the highest ratio. The target is at most 1.1× plus 256 B in every case. "+
		"Allocations are given the same way, with a target of at most half for decoding the documents and the rows into structs. "+
		"Each document is one repeated input, whose strings of up to 256 bytes the standard library interns. That flatters it most on StringUnicode.", bytes)
	p.section("#### Allocations when encoding structs", "The most per call in any input, once pools are warm. A fraction comes from pools that the collector emptied.", allocs)
	p.section("#### Peak heap", "The growth of the heap during one call that starts with empty pools, at the default `GOGC`. The target is no more than encoding/json's at 100 MB.", peak)
	p.section("#### Other footprints", "", other)
}

func (p *page) bytesTable() table {
	t := table{head: []string{"Group", "json: bytes", "json: allocations", "json/v2: bytes", "json/v2: allocations"}}
	for _, group := range p.run.Groups() {
		if !slices.Contains([]string{"docs", "web", "rows", "sizes", "other"}, group[0].Set) || group[0].Op == "tree" {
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
	fits := true
	for _, c := range group {
		own, ok1 := c.Cell(library)
		std, ok2 := c.Cell("std")
		if ok1 && ok2 {
			// Below one byte or one allocation in ten calls, a ratio would be noise.
			bytes.Add(max(std.Bytes, 1)/max(own.Bytes, 1), c.Input, "")
			allocs.Add(max(std.Allocs, 0.1)/max(own.Allocs, 0.1), c.Input, "")
			fits = fits && own.Bytes <= 1.1*std.Bytes+256
		}
	}
	if bytes.Cases == 0 {
		return []string{none, none}
	}
	write := func(r result.Ratio) string {
		return fmt.Sprintf("%s (%s %s)", times(1/r.Mean), times(1/r.Worst), r.WorstInput)
	}
	cells := []string{write(bytes) + met(fits), write(allocs)}
	if name := group[0].Group(); name == "decode-struct/docs" || name == "decode-struct/rows" {
		cells[1] += met(allocs.Mean >= 2)
	}
	return cells
}

func (p *page) allocsTable() table {
	t := table{head: []string{"Call", "json", "json/v2", "Target"}}
	for _, g := range []goal{
		{work: "`Marshal`" + onWeb, cases: "encode-struct/web", target: 1},
		{work: "`Marshal`" + onDocs, cases: "encode-struct/docs", target: 1},
		{work: "`MarshalString`" + onWeb, cases: "encode-string/web", target: 1},
		{work: "`Append`" + onWeb, cases: "append-struct/web"},
		{work: "`Append`" + onDocs, cases: "append-struct/docs"},
	} {
		row := []string{g.work, none, none, result.Count(g.target)}
		for i, library := range dropIns {
			most := -1.0
			for _, c := range p.run.Select(g.cases) {
				if cell, ok := c.Cell(library); ok && cell.Allocs > most {
					most = cell.Allocs
					row[1+i] = result.Count(most) + " " + c.Input + met(most < g.target+0.5)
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
	t := byLibrary(cases, "Library", func(c result.Case, cell result.Cell) string {
		peak := result.Bytes(float64(cell.Peak))
		if std, ok := c.Cell("std"); ok && cell.Subject && c.Input == "100MB" {
			// The runtime counts small objects by the span, so equal heaps differ a little.
			peak += met(float64(cell.Peak) <= 1.01*float64(std.Peak))
		}
		return peak
	})
	for i, c := range cases {
		t.head[1+i] = opTitle(c.Op) + ", " + c.Input
	}
	return t
}

func (p *page) footprintTable() table {
	t := table{head: []string{"Measure", "Figure", "Target"}}
	for _, library := range dropIns {
		own, ok1 := p.run.Finding(probe.BinarySize, library)
		std, ok2 := p.run.Finding(probe.BinarySize, "std")
		if extra := own.Value - std.Value; ok1 && ok2 {
			t.add("Minimal binary with "+library+", less that with encoding/json", result.Number(float64(extra)/(1<<20))+" MiB"+met(extra <= 1<<20), "1 MiB")
		}
	}
	for _, s := range [][2]string{{probe.StreamsIn, "reading"}, {probe.StreamsOut, "writing"}} {
		if f, ok := p.run.Finding(s[0], "jink-v2"); ok {
			t.add("Fixed memory in json/v2, "+s[1]+" an array of a million `{}`", f.Answer+met(strings.HasPrefix(f.Answer, probe.Yes) && f.Value < 64<<10), "64 KiB")
		}
	}
	for _, c := range p.run.Select("command-valid/files") {
		if cell, ok := c.Cell("jink"); ok && cell.Peak > 0 {
			t.add("Peak resident memory of `jink valid` on 1 GB of NDJSON", result.Number(float64(cell.Peak)/1e6)+" MB"+met(cell.Peak < 32e6), "32 MB")
		}
	}
	return t
}
