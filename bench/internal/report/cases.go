package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/result"
)

// everyCase writes a file for each set, and lists the files and their charts on the page.
func (p *page) everyCase() {
	var links, images []string
	for _, set := range sets {
		groups := slices.DeleteFunc(p.run.Groups(), func(g []result.Case) bool { return g[0].Set != set.name })
		if len(groups) == 0 {
			continue
		}
		link := p.detail(set.name, set.title, func(d *page) {
			d.say("%s", set.about)
			d.say("In the tables of MB/s of JSON text, the fastest library without a %s is in bold. ± is half the distance between the quartiles of the rounds.", mark)
			for _, c := range setCharts(set, groups) {
				if d.show(c) {
					images = append(images, fmt.Sprintf(`<details><summary>Chart: %[1]s</summary><img src="%[2]s/%[3]s.svg" alt="%[1]s"></details>`, c.Title, ChartDir, c.Name))
				}
			}
			for _, group := range groups {
				d.say("## %s", opTitle(group[0].Op))
				if set.name == "patterns" {
					byLibrary(group, "`"+group[0].Group()+"`", cost).transposed().markdown(d)
					continue
				}
				byLibrary(group, "`"+group[0].Group()+"`, MB/s", speedAndSpread).markdown(d)
				d.say("<details><summary>Time, bytes and allocations per call</summary>")
				byLibrary(group, "Library", cost).markdown(d)
				d.say("</details>")
			}
		})
		links = append(links, fmt.Sprintf("[%s](%s)", set.title, link))
	}
	p.say("## Every case")
	p.say("Every library's figures on every input: %s.", strings.Join(links, " · "))
	p.say("%s", strings.Join(images, "\n"))
}

// byLibrary has a row for each library and a column for each case.
func byLibrary(group []result.Case, corner string, format func(result.Case, result.Cell) string) table {
	t := table{head: []string{corner}}
	for _, c := range group {
		t.head = append(t.head, c.Input)
	}
	for _, e := range result.Entrants(group) {
		row := []string{label(e)}
		for _, c := range group {
			row = append(row, figure(c, e.Library, func(cell result.Cell) string { return format(c, cell) }))
		}
		t.add(row...)
	}
	return t
}

func speedAndSpread(c result.Case, cell result.Cell) string {
	speed := result.Rough(c.Speed(cell))
	checked := func(_ result.Case, _, other result.Cell) bool { return other.Unchecked == "" }
	if fastest, _ := c.Fastest(cell, checked); fastest.Library == cell.Library {
		speed = "**" + speed + "**"
	}
	return speed + " " + spread(cell)
}

func cost(_ result.Case, cell result.Cell) string {
	return result.Nanoseconds(cell.Time) + ", " + result.Bytes(cell.Bytes) + ", " + result.Count(cell.Allocs)
}
