package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/jink-json/jink/bench/internal/result"
)

func TestPageMarksThePatternsThatMiss(t *testing.T) {
	pattern := func(input string, time, bytes float64) result.Case {
		return result.Case{Op: "use", Set: "patterns", Input: input, Size: 1, Cells: []result.Cell{
			{Library: "jink", Family: "v1", Subject: true, Time: time, Bytes: bytes},
			{Library: "std", Family: "v1", Time: 100, Bytes: 100},
		}}
	}
	page := New(&result.Run{Cases: []result.Case{pattern("Level", 104, 119), pattern("Slow", 107, 50), pattern("Large", 50, 121)}}).Main
	for input, want := range map[string]string{"Level": "", "Slow": "SLOWER", "Large": "MORE BYTES"} {
		got := ""
		if row := regexp.MustCompile(`(?m)^\| ` + input + ` .*\| (.*) \|$`).FindStringSubmatch(page); row != nil {
			got = row[1]
		}
		if got != want {
			t.Errorf("%s is marked %q, want %q", input, got, want)
		}
	}
}

func TestPageNamesTheWinner(t *testing.T) {
	measured := func(op string, jink, rival float64) result.Case {
		cell := func(name string, time float64) result.Cell {
			return result.Cell{Library: name, Family: "v1", Subject: name == "jink", Time: time, Samples: []float64{time}}
		}
		crashed := result.Cell{Library: "other", Family: "v1", Failure: "crashed: panic"}
		return result.Case{Op: op, Set: "docs", Input: "Doc", Size: 1000, Cells: []result.Cell{cell("jink", jink), cell("rival", rival), cell("std", 400), crashed}}
	}
	report := New(&result.Run{Cases: []result.Case{measured("decode-struct", 100, 200), measured("encode-struct", 200, 100)}})
	page := report.Main + report.Details["docs.md"]
	for _, want := range []string{
		"| Decode into structs, six documents | 4.0× | 2.0× | 2.0× Doc (rival) |",
		"| Encode structs, six documents | 2.0× | 0.50× | 0.50× Doc (rival) |",
		"| `encode-struct/docs/Doc` | jink | 0.50× | rival |",
		"| Decode large documents into structs | **jink** | rival, with 2.0× the time |",
		"| Encode large documents from structs | **rival** | jink, with 2.0× the time |",
		"| jink | **10000** ±0% |",
		"| other | crashed |",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if bar := report.Charts[0].Panels[0].Bars[0]; bar.Label != "jink" || bar.Value != 4 {
		t.Errorf("the first bar of the headline is %+v, want jink at 4× encoding/json", bar)
	}
}
