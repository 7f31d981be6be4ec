package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/result"
)

// level is the lowest ratio that noise can explain.
const level = 0.95

// lossesShown limits the table on the main page.
const lossesShown = 10

// lossTable lists the cases in which one of jink's ordinary builds is slower than a rival, worst first.
func lossTable(run *result.Run, rivals result.Rivals) table {
	type loss struct {
		ratio                float64
		name, library, rival string
	}
	var losses []loss
	for _, c := range run.Cases {
		for _, cell := range c.Cells {
			if !cell.Subject || !cell.Timed() || strings.HasSuffix(cell.Library, "-purego") {
				continue
			}
			if rival, ok := c.Fastest(cell, rivals); ok && rival.Time < level*cell.Time {
				losses = append(losses, loss{rival.Time / cell.Time, c.Name(), cell.Library, label(rival)})
			}
		}
	}
	slices.SortStableFunc(losses, func(a, b loss) int { return cmp.Compare(a.ratio, b.ratio) })
	t := table{head: []string{"Case", "Library", "Speed", "Against"}}
	for _, l := range losses {
		t.add("`"+l.name+"`", l.library, rough.times(l.ratio), l.rival)
	}
	return t
}

func uncheckedRivals(_ result.Case, subject, other result.Cell) bool {
	return other.Unchecked != "" && other.Family == subject.Family && !strings.HasPrefix(other.Library, "jink")
}

func (p *page) losses() {
	peers, unchecked := lossTable(p.run, result.Peers), lossTable(p.run, uncheckedRivals)
	link := p.detail("losses", "Where jink loses", func(d *page) {
		d.say("Every result under %v× a rival's speed, worst first.", level)
		d.section("## To a peer", "", peers)
		d.section("## To a library that skips checks", "", unchecked)
	})
	p.say("## Where jink loses")
	text := fmt.Sprintf("Across %d cases, jink's packages fell under %v× the speed of a peer %d times, and of a library marked %s %d times. [The full list](%s) has both.",
		len(p.run.Cases), level, len(peers.rows), mark, len(unchecked.rows), link)
	if len(peers.rows) == 0 {
		p.say("%s", text)
		return
	}
	p.say("%s These are the worst against peers:", text)
	peers.rows = peers.rows[:min(len(peers.rows), lossesShown)]
	peers.markdown(p)
}
