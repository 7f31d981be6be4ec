// Package patterns holds the ways in which programs call a JSON package, as
// opposed to the kinds of data. Each is written once, against a library's
// calls, so that it can be timed on jink and on the standard library.
package patterns

import (
	"errors"
	"slices"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// A Pattern is one way of calling a library.
type Pattern struct {
	Name, About string
	Family      library.Family // whose API it needs; empty if Marshal and Unmarshal are enough
	Fails       bool           // it must end with an error
	// Prepare returns the work. Each call makes new inputs and targets.
	Prepare func() (Work, error)
}

// Work is a pattern with its inputs.
type Work struct {
	Inputs int
	Size   int // the mean length of an input's JSON text
	do     func(input int) Outcome
}

// An Outcome is what must be the same whichever library does the work.
type Outcome struct {
	Value any // a pointer, which costs no allocation here
	Text  []byte
	Err   error
}

// lib is the library at work. It is global because UnmarshalJSON and MarshalJSON methods call it too.
var lib *library.Library

// Do runs the pattern on one input. It must not be called concurrently.
func (w Work) Do(l *library.Library, input int) Outcome {
	lib = l
	return w.do(input)
}

// All returns every pattern that this toolchain can build.
func All() []Pattern {
	return slices.Concat(decoderPatterns(), unmarshalPatterns(), marshalPatterns(), failingPatterns(), coderPatterns())
}

const variety = 256

var (
	users    = data.Web[0]
	families = data.Web[2]
	rows     = data.Rows("rows", 100_000)
)

// onTexts is a pattern's work on each text of a source.
func onTexts(s data.Source, do func(text []byte) Outcome) func() (Work, error) {
	return func() (Work, error) {
		texts, err := s.Texts()
		return Work{len(texts), meanSize(texts), func(i int) Outcome { return do(texts[i]) }}, err
	}
}

// onValues is a pattern's work on each value of a source.
func onValues(s data.Source, do func(v any) Outcome) func() (Work, error) {
	return func() (Work, error) {
		texts, err1 := s.Texts()
		values, err2 := s.Values()
		return Work{len(values), meanSize(texts), func(i int) Outcome { return do(values[i]) }}, errors.Join(err1, err2)
	}
}

// onText is a pattern's work on one fixed text.
func onText(text string, do func(text []byte) Outcome) func() (Work, error) {
	return func() (Work, error) {
		input := []byte(text)
		return Work{1, max(len(text), 1), func(int) Outcome { return do(input) }}, nil
	}
}

func meanSize(texts [][]byte) int { return len(slices.Concat(texts...)) / max(len(texts), 1) }

func unmarshal[T any](text []byte) Outcome {
	v := new(T)
	return Outcome{Value: v, Err: lib.Unmarshal(text, v)}
}

func marshal(v any) Outcome {
	text, err := lib.Marshal(v)
	return Outcome{Text: text, Err: err}
}
