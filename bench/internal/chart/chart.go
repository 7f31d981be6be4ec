// Package chart describes bar charts. The command in the draw folder renders them, so that
// the plotting library and its fonts are in neither the build nor the heap of what is timed.
package chart

// A Chart is a grid of panels, saved as Name.svg.
type Chart struct {
	Name, Title, Note string
	Columns           int
	Panels            []Panel
}

// A Panel is a list of horizontal bars, top to bottom, with an axis of its own.
type Panel struct {
	Title string
	Bars  []Bar
}

// A Bar is one library's speed as a multiple of encoding/json's.
type Bar struct {
	Label string
	Value float64
	Kind  Kind
}

// A Kind decides a bar's colour.
type Kind int

// The kinds of bar.
const (
	Peer Kind = iota
	Subject
	Unchecked
)
