package report

import (
	"slices"

	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/result"
)

// keyQuestions are those whose answers are on the main page.
var keyQuestions = []string{
	probe.DecodeUTF8, probe.DecodeNames, probe.AfterSyntax, probe.MarshalerCheck, probe.SortedMaps, probe.KeptField, probe.Unsafe, probe.BinarySize,
}

func (p *page) behaviour() {
	if len(p.run.Behaviour) == 0 {
		return
	}
	const about = "Every cell is the outcome of a probe that ran with the timings."
	link := p.detail("behaviour", "Behaviour", func(d *page) {
		d.say(about)
		for _, topic := range topics {
			d.section("## "+topic.name, topic.about, d.findingTable(func(f result.Finding) bool { return f.Topic == topic.name }))
		}
	})
	t := p.findingTable(func(f result.Finding) bool {
		_, isCodec := p.run.Finding(probe.DecodeUTF8, f.Library)
		return isCodec && (slices.Contains(keyQuestions, f.Question) || f.Topic == probe.RFC8259 && f.Question == probe.SuiteFailures)
	})
	p.section("## Behaviour", about+" The kept string is a 16-byte ID from a message of 4.5 KB. Wrong verdicts are on JSONTestSuite against RFC 8259, which allows the duplicate names that v2 refuses. "+
		"[The full tables]("+link+") add streaming, type errors, RFC 7493 and the validators.", t)
}

// findingTable has a row for each library and a column for each question among the chosen findings.
func (p *page) findingTable(chosen func(result.Finding) bool) table {
	t := table{head: []string{"Library"}}
	findings := slices.DeleteFunc(slices.Clone(p.run.Behaviour), func(f result.Finding) bool { return !chosen(f) })
	for _, f := range findings {
		if !slices.Contains(t.head, f.Question) {
			t.head = append(t.head, f.Question)
		}
	}
	for _, l := range p.run.Libraries {
		row := slices.Repeat([]string{none}, len(t.head))
		for _, f := range findings {
			if f.Library == l.Name {
				row[0], row[slices.Index(t.head, f.Question)] = l.Name, f.Answer
			}
		}
		if row[0] != none {
			t.add(row...)
		}
	}
	return t
}
