//go:build jink_inside_v2

package jsonv1

import (
	std "encoding/json"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/stdjson"
)

// The engine is inside encoding/json/v2, below the types that it is given here.
func init() {
	gotype.Number = reflect.TypeFor[std.Number]()
	stdjson.Number = func(text string) any { return std.Number(text) }
	stdjson.UnsupportedValue = func(text string) error { return &std.UnsupportedValueError{Str: text} }
	stdjson.MoveSyntaxError = func(err error, by int64) error {
		e, ok := err.(*std.SyntaxError)
		if !ok {
			return nil
		}
		moved := *e
		moved.Offset += by
		return &moved
	}
	stdjson.NewTypeError = func() error { return new(std.UnmarshalTypeError) }
	stdjson.AsTypeError = func(err error) *stdjson.TypeErrorFields {
		e, _ := err.(*std.UnmarshalTypeError)
		return (*stdjson.TypeErrorFields)(e)
	}
	stdjson.AsUnsupportedType = func(err error) *reflect.Type {
		if e, ok := err.(*std.UnsupportedTypeError); ok && e != nil {
			return &e.Type
		}
		return nil
	}
	stdjson.AsMarshalerError = func(err error) (*reflect.Type, *error) {
		if e, ok := err.(*std.MarshalerError); ok && e != nil {
			return &e.Type, &e.Err
		}
		return nil, nil
	}
}
