package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/result"
)

// none stands where there is no figure.
const none = "–"

// mark follows the name of a library that skips checks.
const mark = "†"

var uncheckedSonic = result.Named("sonic-default", "sonic-fastest")

// standard is the standard package of the subject's family.
func standard(_ result.Case, subject, other result.Cell) bool {
	return other.Family == subject.Family && (other.Library == "std" || other.Library == "std-v2")
}

// sliceForm is the subject's own Unmarshal or Marshal, in a case for readers or writers.
func sliceForm(_ result.Case, subject, other result.Cell) bool {
	return other.Library == subject.Library+"-slices"
}

type table struct {
	head []string
	rows [][]string
}

func (t *table) add(row ...string) { t.rows = append(t.rows, row) }

func (t table) withoutEmptyColumns() table {
	for i := len(t.head) - 1; i > 0; i-- {
		if slices.ContainsFunc(t.rows, func(row []string) bool { return row[i] != none }) {
			continue
		}
		t.head = slices.Delete(t.head, i, i+1)
		for j := range t.rows {
			t.rows[j] = slices.Delete(t.rows[j], i, i+1)
		}
	}
	return t
}

func (t table) transposed() table {
	columns := make([][]string, len(t.head))
	for i, head := range t.head {
		columns[i] = []string{head}
		for _, row := range t.rows {
			columns[i] = append(columns[i], row[i])
		}
	}
	return table{columns[0], columns[1:]}
}

// text writes the table with tabs between its cells.
func (t table) text(w io.Writer) {
	for _, row := range append([][]string{t.head}, t.rows...) {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
}

func (t table) markdown(w io.Writer) {
	rule := slices.Repeat([]string{"---"}, len(t.head))
	escape := strings.NewReplacer("|", `\|`, "\n", " ")
	for _, row := range append([][]string{t.head, rule}, t.rows...) {
		for _, cell := range row {
			fmt.Fprintf(w, "| %s ", escape.Replace(cell))
		}
		fmt.Fprintln(w, "|")
	}
	fmt.Fprintln(w)
}

// speedTable has a row of MB/s for each case, and the ratio of each of jink's libraries to its fastest peer.
func speedTable(group []result.Case) table {
	entrants := result.Entrants(group)
	t := table{head: []string{group[0].Group() + " (MB/s)"}}
	for _, e := range entrants {
		t.head = append(t.head, label(e))
	}
	subjects := slices.DeleteFunc(slices.Clone(entrants), func(e result.Cell) bool { return !e.Subject })
	for _, s := range subjects {
		t.head = append(t.head, s.Library+" ÷ fastest peer")
	}
	for _, c := range group {
		row := []string{c.Input}
		for _, e := range entrants {
			row = append(row, figure(c, e.Library, func(cell result.Cell) string { return result.Number(c.Speed(cell)) }))
		}
		for _, s := range subjects {
			row = append(row, figure(c, s.Library, func(cell result.Cell) string { return peerRatio(c, cell) }))
		}
		t.add(row...)
	}
	return t
}

// figure formats a library's cell, or says why it has no figures.
func figure(c result.Case, library string, format func(result.Cell) string) string {
	cell, ok := c.Cell(library)
	if !ok {
		return verdict(cell)
	}
	return format(cell)
}

// verdict returns the word for a cell without figures.
func verdict(cell result.Cell) string {
	if word, _, failed := strings.Cut(cell.Failure, ":"); failed {
		return word
	}
	return none
}

func label(cell result.Cell) string {
	if cell.Unchecked != "" {
		return cell.Library + mark
	}
	return cell.Library
}

func spread(cell result.Cell) string { return fmt.Sprintf("±%.0f%%", 100*cell.Spread()) }

// A precision writes a number.
type precision func(float64) string

var (
	rough precision = result.Rough  // for the pages, which outlive their run
	fine  precision = result.Number // for the terminal, where two runs are compared
)

func (p precision) times(ratio float64) string { return p(ratio) + "×" }

func peerRatio(c result.Case, cell result.Cell) string {
	peer, ok := c.Fastest(cell, result.Peers)
	if !cell.Subject || !ok {
		return ""
	}
	return fine.times(peer.Time/cell.Time) + " " + peer.Library
}

func (p precision) mean(r result.Ratio) string {
	switch {
	case r.Failed > 0:
		return "failed"
	case r.Cases == 0:
		return none
	}
	return p.times(r.Mean)
}

func (p precision) worst(r result.Ratio) string {
	if r.Cases == 0 {
		return none
	}
	return fmt.Sprintf("%s %s (%s)", p.times(r.Worst), r.WorstInput, r.WorstRival)
}

func uncheckedNotes(cases []result.Case) []string {
	var notes []string
	for _, c := range cases {
		for _, cell := range c.Cells {
			if note := mark + " " + cell.Library + ": " + cell.Unchecked; cell.Unchecked != "" && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

func failures(cases []result.Case) []string {
	var list []string
	for _, c := range cases {
		for _, cell := range c.Cells {
			if cell.Failure != "" {
				list = append(list, fmt.Sprintf("%s in %s, %s", cell.Library, c.Name(), cell.Failure))
			}
		}
	}
	return list
}
