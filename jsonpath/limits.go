package jsonpath

import (
	"errors"
	"fmt"
)

// The limits on evaluation. Both grow with the document, so that they stop only
// a query that goes over the same values again and again, such as $..*..*..* on
// a deep document.
var (
	// ErrTooManyMatches means more than 2^20 matches plus one for every two
	// bytes of the document, which is more than it has values.
	ErrTooManyMatches = errors.New("jsonpath: too many matches")

	// ErrTooComplex means more than 2^23 steps plus four for every byte of the
	// document and every selector or operator of the query, or a regular
	// expression that is too large.
	ErrTooComplex = errors.New("jsonpath: query too complex")
)

const (
	baseMatches = 1 << 20
	baseSteps   = 1 << 23

	// What counts as one step, besides visiting a value.
	bytesPerStep = 16 // of a string or number that is read
	itemsPerStep = 32 // of a regular expression, applied to one byte
)

// A meter enforces the limits.
type meter struct {
	steps, maxSteps int64
	maxMatches      int64
	weight          int64
	sized           bool // the document's share has been added to the limits
	err             error
}

func newMeter(p *Path) meter {
	return meter{maxSteps: baseSteps, maxMatches: baseMatches, weight: p.weight + 1}
}

// overLimit is called once a limit seems to be passed. The document is measured
// only then, because measuring a tree takes a walk through it.
func (m *meter) overLimit(matches int, size func() int) {
	if !m.sized {
		n := int64(size())
		m.sized = true
		m.maxMatches += n / 2
		m.maxSteps += int64(min(4*float64(n)*float64(m.weight), 1<<61))
	}
	switch {
	case m.err != nil:
	case int64(matches) > m.maxMatches:
		m.err = fmt.Errorf("%w: over %d for this document", ErrTooManyMatches, m.maxMatches)
	case m.steps > m.maxSteps:
		m.err = fmt.Errorf("%w: over %d steps for this document", ErrTooComplex, m.maxSteps)
	}
}
