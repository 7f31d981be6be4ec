// Package result holds what a run measured, in a form that can be saved as
// JSON, and the comparisons that are drawn from it.
package result

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

// A Run is everything that a report is made from.
type Run struct {
	Date, CPU, Platform, Go, Kernel, Commit string
	Cores                                   int
	Settings                                string // how the timing was set up, in words
	Command                                 string
	Seconds                                 float64
	Libraries                               []Library
	Cases                                   []Case
	Behaviour                               []Finding
	Programs                                Programs
}

// Programs is the comparison of whole programs.
type Programs struct {
	List     []Program
	Growth   int64  // of their binary, in bytes
	Settings string // how the timing was set up, in words
}

// A Program is a whole program, built by go and by "jink go".
type Program struct {
	Name        string
	Plain, Jink Usage
}

// Usage is what one build of a program takes.
type Usage struct {
	Time float64 // nanoseconds per step
	Peak float64 // resident bytes; 0 where unknown
}

// A Library is a library as it took part in a run.
type Library struct {
	Name, About, Import, Version string
}

// A Case is the measurements of one case.
type Case struct {
	Op, Set, Input string
	Size           int  // bytes of JSON text in one call
	Text           bool // v2 libraries are peers of v1 libraries too
	Cells          []Cell
}

// A Cell is one library's part of a case.
type Cell struct {
	Library   string
	Family    string
	Subject   bool      `json:",omitempty"`
	Unchecked string    `json:",omitempty"` // why it is nobody's peer in this case
	Failure   string    `json:",omitempty"` // how it was wrong or crashed; it then has no figures
	Samples   []float64 `json:",omitempty"` // nanoseconds per call in each round
	Time      float64   // nanoseconds per call
	Bytes     float64   // allocated per call
	Allocs    float64   // per call
	Peak      uint64    `json:",omitempty"` // bytes
}

// A Finding is one library's answer to one probe.
type Finding struct {
	Topic, Question, Library, Answer string
	Value                            int64 `json:",omitempty"` // the answer as a number, where it is one
}

// Name returns the name that filters match.
func (c Case) Name() string { return c.Group() + "/" + c.Input }

// Group returns the name of the cases that are averaged together.
func (c Case) Group() string { return c.Op + "/" + c.Set }

// Cell returns a library's measurements, if it has any.
func (c Case) Cell(library string) (Cell, bool) {
	i := slices.IndexFunc(c.Cells, func(cell Cell) bool { return cell.Library == library })
	if i < 0 {
		return Cell{}, false
	}
	return c.Cells[i], c.Cells[i].Timed()
}

// Timed reports whether the cell has figures.
func (c Cell) Timed() bool { return c.Failure == "" && c.Time > 0 }

// Finding returns a library's answer to a question.
func (r *Run) Finding(question, library string) (Finding, bool) {
	i := slices.IndexFunc(r.Behaviour, func(f Finding) bool { return f.Question == question && f.Library == library })
	if i < 0 {
		return Finding{}, false
	}
	return r.Behaviour[i], true
}

// Save writes the run as JSON.
func (r *Run) Save(file string) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(text, '\n'), 0o644)
}

// Load reads a saved run.
func Load(file string) (*Run, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var r Run
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, fmt.Errorf("%s is not a saved run: %w", file, err)
	}
	if len(r.Cases) == 0 {
		return nil, fmt.Errorf("%s holds no cases", file)
	}
	return &r, nil
}
