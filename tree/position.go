package tree

import (
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/walk"
)

// A lineTable holds the position of every markEvery-th byte, so that finding
// any position is quick even on one huge line.
type lineTable struct {
	start position // not zero for an excerpt
	once  sync.Once
	marks []position
}

const markEvery = 1024

// A position counts from 0.
type position struct{ line, column int }

func (p position) after(text []byte) position {
	p.line, p.column = walk.Advance(p.line, p.column, text)
	return p
}

// Position returns where the value started in the text it was parsed from,
// counted from 1 as in a rawjson.Error. It is 0, 0 for any other node.
func (n Node) Position() (line, column int) {
	if n.v == nil || n.v.src == nil || n.v.src.lines == nil {
		return 0, 0
	}
	p := n.v.position()
	return p.line + 1, p.column + 1
}

func (v *value) position() position {
	text, table := v.src.text, v.src.lines
	if v.src.index == nil {
		return table.start
	}
	offset := v.src.index[v.entry].Start
	if offset < markEvery {
		return table.start.after(text[:offset])
	}
	table.once.Do(func() {
		p := table.start
		table.marks = make([]position, 0, len(text)/markEvery+1)
		for block := range slices.Chunk(text, markEvery) {
			table.marks = append(table.marks, p)
			p = p.after(block)
		}
	})
	return table.marks[offset/markEvery].after(text[offset-offset%markEvery : offset])
}

// linesFromHere returns the table for a source that starts with v.
func (v *value) linesFromHere() *lineTable {
	if v.src.lines == nil {
		return nil
	}
	return &lineTable{start: v.position()}
}
