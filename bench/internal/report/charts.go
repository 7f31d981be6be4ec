package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/chart"
	"github.com/jink-json/jink/bench/internal/result"
)

// headline is the chart for the README: jink's json and the libraries that make the same checks.
func headline(run *result.Run) chart.Chart {
	c := chart.Chart{
		Name: "headline", Title: "Speed as a multiple of encoding/json's", Columns: 3,
		Note: "Geometric mean over six real documents; longer is faster. sonic is ConfigStd. " + run.Go + ", " + run.CPU + ".",
	}
	shown := []string{"jink", "goccy", "sonic", "segmentio", "jsoniter", "std"}
	for _, direction := range []string{"decode-", "encode-"} {
		for _, form := range forms {
			p := panel(opTitle(direction+form), run.Select(direction+form+"/docs"), "std")
			p.Bars = slices.DeleteFunc(p.Bars, func(b chart.Bar) bool { return !slices.Contains(shown, b.Label) })
			for i, bar := range p.Bars {
				if bar.Label == "std" {
					p.Bars[i].Label = "encoding/json"
				}
			}
			if len(p.Bars) > 0 {
				c.Panels = append(c.Panels, p)
			}
		}
	}
	return c
}

// setCharts returns a set's chart of group means, after a chart of single inputs where those are the point.
func setCharts(s set, groups [][]result.Case) []chart.Chart {
	const note = "Speed as a multiple of encoding/json's (std); longer is faster. " + mark + " skips checks."
	means := chart.Chart{Name: s.name, Title: s.title, Note: note + " Geometric means over the inputs.", Columns: 3}
	charts := []chart.Chart{}
	for _, group := range groups {
		if group[0].Set == "patterns" {
			continue // they differ too much for a mean to say anything
		}
		base, title := "std", opTitle(group[0].Op)
		if group[0].Op == "tree-reused" {
			base, title = "fastjson", title+" (÷ fastjson)"
		}
		if group[0].Set == "coders" {
			base, means.Note = "std-v2", strings.Replace(means.Note, "encoding/json's (std)", "encoding/json/v2's (std-v2)", 1)
		}
		if group[0].Op == "query" {
			base, means.Note = "theory", strings.Replace(means.Note, "encoding/json's (std)", "theory's, which decodes with encoding/json", 1)
		}
		if p := panel(title, group, base); len(p.Bars) > 0 {
			means.Panels = append(means.Panels, p)
		}
		if name := group[0].Group(); name == "decode-struct/docs" || name == "encode-struct/docs" {
			single := chart.Chart{Name: group[0].Op, Title: title + ", document by document", Note: note, Columns: 3}
			for i, c := range group {
				if p := panel(c.Input, group[i:i+1], base); len(p.Bars) > 0 {
					single.Panels = append(single.Panels, p)
				}
			}
			charts = append(charts, single)
		}
	}
	means.Columns = max(min(len(means.Panels), 3), 2)
	return append([]chart.Chart{means}, charts...)
}

// panel has a bar, longest first, for each library that has figures in all of the cases.
func panel(title string, cases []result.Case, base string) chart.Panel {
	p := chart.Panel{Title: title}
	for _, e := range result.Entrants(cases) {
		r := result.Compare(cases, e.Library, result.Named(base))
		if r.Cases < len(cases) {
			continue
		}
		bar := chart.Bar{Label: label(e), Value: r.Mean}
		switch {
		case e.Subject:
			bar.Kind = chart.Subject
		case e.Unchecked != "":
			bar.Kind = chart.Unchecked
		}
		p.Bars = append(p.Bars, bar)
	}
	slices.SortStableFunc(p.Bars, func(a, b chart.Bar) int { return cmp.Compare(b.Value, a.Value) })
	return p
}
