package jsonpath

import (
	"errors"
	"fmt"

	"github.com/jink-json/jink/json"
)

// The limits on evaluation. Both grow with the document, so that they stop only
// a query that goes over the same values again and again, such as $..*..*..* on
// a deep document.
var (
	// ErrTooManyMatches means more than 2^20 matches plus one for every two
	// bytes of the document, which is more than it has values. From [SelectAs] it
	// also means matches that overlap so much that their text is over 1 MiB plus
	// 16 times the document's.
	ErrTooManyMatches = errors.New("jsonpath: too many matches")

	// ErrTooComplex means more than 2^23 steps plus four for every byte of the
	// document and every selector or operator of the query, or regular
	// expressions that are too large.
	ErrTooComplex = errors.New("jsonpath: query too complex")
)

const (
	baseMatches = 1 << 20
	baseSteps   = 1 << 23

	// What counts as one step, besides visiting a value.
	bytesPerStep    = 16 // of a string or number that is read
	itemsPerStep    = 32 // of a regular expression, applied to one byte
	compiledPerStep = 64 // bytes of a regular expression that is compiled

	baseDecoded, decodedFactor = 1 << 20, 16
	// The memory for a query's own patterns, and more for each of its bytes.
	basePatternBytes, patternFactor = 32 << 20, 256
)

// A meter enforces the limits.
type meter struct {
	steps, maxSteps int64
	maxMatches      int64
	weight          int64
	// How much of the base allowances earlier queries on this document have
	// used. They share those, or many small queries would each get them in full.
	spentSteps, spentMatches int64
	sized                    bool // the document's share has been added to the limits
	err                      error
}

// start prepares m for a query.
func (m *meter) start(p *Path) {
	*m = meter{
		maxSteps: baseSteps - m.spentSteps, maxMatches: baseMatches - m.spentMatches, weight: p.weight + 1,
		spentSteps: m.spentSteps, spentMatches: m.spentMatches,
	}
}

// shares returns what a document of this size adds to the limits.
func (m *meter) shares(size int) (matches, steps int64) {
	return int64(size / 2), int64(min(4*float64(size)*float64(m.weight), 1<<61))
}

// settle records what a finished query took beyond the document's shares.
func (m *meter) settle(matches, size int) {
	freeMatches, freeSteps := m.shares(size)
	m.spentMatches += max(int64(matches)-freeMatches, 0)
	m.spentSteps += max(m.steps-freeSteps, 0)
}

// overLimit is called once a limit seems to be passed. The document is measured
// only then, because measuring a tree takes a walk through it.
func (m *meter) overLimit(matches int, size func() int) {
	if !m.sized {
		matches, steps := m.shares(size())
		m.sized, m.maxMatches, m.maxSteps = true, m.maxMatches+matches, m.maxSteps+steps
	}
	switch {
	case m.err != nil:
	case int64(matches) > m.maxMatches:
		m.err = fmt.Errorf("%w: over %d for this document", ErrTooManyMatches, m.maxMatches)
	case m.steps > m.maxSteps:
		m.err = fmt.Errorf("%w: over %d steps for this document", ErrTooComplex, m.maxSteps)
	}
}

// checkOverlap refuses to decode matches that hold one another many times over.
func checkOverlap(matches []json.RawMessage, size int) error {
	limit := baseDecoded + decodedFactor*int64(size)
	room := limit
	for _, text := range matches {
		room -= int64(len(text))
	}
	if room < 0 {
		return fmt.Errorf("%w: over %d bytes to decode for this document", ErrTooManyMatches, limit)
	}
	return nil
}
