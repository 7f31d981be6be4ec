// Package data holds the inputs of the benchmarks: public documents and
// seeded generators of everything else.
package data

//go:generate go run github.com/mailru/easyjson/easyjson -no_std_marshalers -pkg -output_filename easyjson_generated.go .

import (
	"encoding/json"
	"fmt"
)

// A Source is one kind of input with the Go type that it decodes into.
// Nothing is loaded until it is asked for, and nothing is kept afterwards,
// so a timed process holds only the input of its own case.
type Source struct {
	Name string
	// New returns a pointer to a fresh zero value of the source's type.
	New func() any
	// Huge marks a source on which one call takes a good part of a second.
	Huge bool

	// At least one of these is set, and the other is derived from it.
	texts  func() ([][]byte, error)
	values func() []any
}

// Texts returns the source's JSON texts. Small sources have many, so that
// neither a string cache nor the branch predictor can learn the input.
func (s Source) Texts() ([][]byte, error) {
	if s.texts != nil {
		return s.texts()
	}
	return s.encodeValues(json.Marshal)
}

// WrittenBy returns a generated source with its texts written by marshal instead of encoding/json.
func (s Source) WrittenBy(marshal func(any) ([]byte, error)) Source {
	s.texts = func() ([][]byte, error) { return s.encodeValues(marshal) }
	return s
}

func (s Source) encodeValues(marshal func(any) ([]byte, error)) ([][]byte, error) {
	var texts [][]byte
	for _, v := range s.values() {
		text, err := marshal(v)
		if err != nil {
			return nil, fmt.Errorf("encoding %s: %w", s.Name, err)
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// Values returns a pointer to the value that each text stands for.
func (s Source) Values() ([]any, error) {
	if s.values != nil {
		return s.values(), nil
	}
	texts, err := s.texts()
	if err != nil {
		return nil, err
	}
	values := make([]any, len(texts))
	for i, text := range texts {
		values[i] = s.New()
		if err := json.Unmarshal(text, values[i]); err != nil {
			return nil, fmt.Errorf("decoding %s: %w", s.Name, err)
		}
	}
	return values, nil
}

func newOf[T any]() any { return new(T) }

// Generated is a source of count values drawn from generate.
func Generated[T any](name string, count int, generate func(*Rand) T) Source {
	return Source{Name: name, New: newOf[T], values: func() []any {
		r := NewRand(name)
		values := make([]any, count)
		for i := range values {
			values[i] = new(generate(r))
		}
		return values
	}}
}

// written is a source of count texts drawn from write, which decode into T.
func written[T any](name string, count int, write func(*Rand) ([]byte, error)) Source {
	return Source{Name: name, New: newOf[T], texts: func() ([][]byte, error) {
		r := NewRand(name)
		texts := make([][]byte, count)
		for i := range texts {
			var err error
			if texts[i], err = write(r); err != nil {
				return nil, fmt.Errorf("writing %s: %w", name, err)
			}
		}
		return texts, nil
	}}
}
