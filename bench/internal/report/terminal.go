// Package report presents a run: as text for a terminal, and as a Markdown page with charts.
package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/jink-json/jink/bench/internal/result"
)

// Terminal prints a table for each group of cases, and then the groups' ratios.
// With detail there is a line for each library in each case, with its time and memory.
func Terminal(w io.Writer, run *result.Run, detail bool) error {
	tw := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(tw, "%s, %s, %s kernel; %s\n", run.Go, run.CPU, run.Kernel, run.Settings)
	for _, group := range run.Groups() {
		fmt.Fprintln(tw)
		if detail {
			detailTable(group).text(tw)
		} else {
			speedTable(group).text(tw)
		}
	}
	if t := groupRatios(run); len(t.rows) > 0 {
		fmt.Fprintln(tw, "\nGeometric means of speed. A peer makes the same checks.")
		t.text(tw)
	}
	if notes := append(uncheckedNotes(run.Cases), failures(run.Cases)...); len(notes) > 0 {
		fmt.Fprintf(tw, "\n%s\n", strings.Join(notes, "\n"))
	}
	return tw.Flush()
}

// TerminalRatios prints json's ratio to its fastest peer for each input and group, and then the patterns.
func TerminalRatios(w io.Writer, run *result.Run) error {
	tw := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(tw, "%s, %s, %s kernel\n", run.Go, run.CPU, run.Kernel)
	for _, group := range run.Groups() {
		if all := usages((&result.Run{Cases: group}).Select(patternCases)); len(all) > 0 {
			fmt.Fprintln(tw)
			usageTable(all, fine).text(tw)
			fmt.Fprintln(tw, usageSummary(all, fine))
			continue
		}
		t := table{head: []string{"\n" + group[0].Group(), "÷ fastest peer", "spread", "MB/s", "B/op", "allocs/op"}}
		for _, c := range group {
			if cell, ok := c.Cell("jink"); ok {
				t.add(c.Input, peerRatio(c, cell), spread(cell), result.Number(c.Speed(cell)), result.Bytes(cell.Bytes), result.Count(cell.Allocs))
			}
		}
		t.add("geometric mean", fine.mean(result.Compare(group, "jink", result.Peers)))
		t.text(tw)
	}
	for _, failure := range failures(run.Cases) {
		fmt.Fprintln(tw, failure)
	}
	return tw.Flush()
}

// TerminalPrograms prints the comparison of whole programs.
func TerminalPrograms(w io.Writer, programs result.Programs) error {
	t := table{head: []string{"Program", "Step, go", "Step, jink go", "Speed", "Peak, go", "Peak, jink go", "Memory"}}
	for _, p := range programs.List {
		peaks := []string{none, none, none}
		if p.Plain.Peak > 0 {
			peaks = []string{result.Bytes(p.Plain.Peak), result.Bytes(p.Jink.Peak), fine.times(p.Jink.Peak / p.Plain.Peak)}
		}
		t.add(append([]string{p.Name, result.Nanoseconds(p.Plain.Time), result.Nanoseconds(p.Jink.Time), fine.times(p.Plain.Time / p.Jink.Time)}, peaks...)...)
	}
	tw := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	t.withoutEmptyColumns().text(tw)
	fmt.Fprintf(tw, "\nThe binary grows by %s.\n", result.Bytes(float64(programs.Growth)))
	return tw.Flush()
}

func detailTable(group []result.Case) table {
	t := table{head: []string{group[0].Group(), "library", "MB/s", "spread", "time/op", "B/op", "allocs/op", "÷ fastest peer"}}
	for _, c := range group {
		for i, cell := range c.Cells {
			row := []string{"", label(cell), verdict(cell), "", "", "", "", ""}
			if i == 0 {
				row[0] = c.Input
			}
			if cell.Timed() {
				row = append(row[:2], result.Number(c.Speed(cell)), spread(cell), result.Nanoseconds(cell.Time),
					result.Bytes(cell.Bytes), result.Count(cell.Allocs), peerRatio(c, cell))
			}
			if cell.Peak > 0 {
				row = append(row, "peak "+result.Bytes(float64(cell.Peak)))
			}
			t.add(row...)
		}
	}
	return t
}

// groupRatios has a row for each of jink's libraries in each group, and over all calls on real types and on coder methods.
func groupRatios(run *result.Run) table {
	t := table{head: []string{"group", "library", "÷ fastest peer", "worst case", "÷ std", "÷ unchecked sonic", "÷ gjson or fastjson", "÷ own slice form", "worst case"}}
	add := func(name string, cases []result.Case) {
		for _, e := range result.Entrants(cases) {
			if !e.Subject {
				continue
			}
			against := func(rivals result.Rivals) result.Ratio { return result.Compare(cases, e.Library, rivals) }
			peers, own := against(result.Peers), against(sliceForm)
			t.add(name, e.Library, fine.mean(peers), fine.worst(peers), fine.mean(against(standard)), fine.mean(against(uncheckedSonic)),
				fine.mean(against(result.Named("gjson", "fastjson"))), fine.mean(own), fine.worst(own))
		}
	}
	for _, group := range run.Groups() {
		add(group[0].Group(), group)
	}
	for _, set := range []string{"types", "coders"} {
		cases := run.Select("[^/]+/" + set)
		for i, c := range cases {
			cases[i].Input = c.Op + "/" + c.Input
		}
		add("all/"+set, cases)
	}
	return t.withoutEmptyColumns()
}
