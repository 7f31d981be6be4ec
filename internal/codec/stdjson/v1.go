//go:build !jink_inside_v2

package stdjson

import (
	"encoding/json"
	"io"
	"reflect"
)

// Types of encoding/json.
type (
	RawMessage  = json.RawMessage
	Marshaler   = json.Marshaler
	Unmarshaler = json.Unmarshaler
)

// NumberType returns the type of encoding/json's Number.
func NumberType() reflect.Type { return reflect.TypeFor[json.Number]() }

// Number returns text as encoding/json's Number.
func Number(text string) any { return json.Number(text) }

// MoveSyntaxError returns a copy of err with a larger offset, or nil if err is not encoding/json's SyntaxError.
func MoveSyntaxError(err error, by int64) error {
	e, ok := err.(*json.SyntaxError)
	if !ok {
		return nil
	}
	moved := *e
	moved.Offset += by
	return &moved
}

// NewTypeError returns an empty UnmarshalTypeError of encoding/json.
func NewTypeError() error { return new(json.UnmarshalTypeError) }

// AsTypeError returns err if it is encoding/json's UnmarshalTypeError, or else nil.
// The result is for changing err's fields, and must not stand in for it.
func AsTypeError(err error) *json.UnmarshalTypeError {
	e, _ := err.(*json.UnmarshalTypeError)
	return e
}

// Marshal is encoding/json's.
func Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// Unmarshal is encoding/json's.
func Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

// Decode reads one value with a new Decoder of encoding/json.
func Decode(r io.Reader, v any, useNumber bool) error {
	dec := json.NewDecoder(r)
	if useNumber {
		dec.UseNumber()
	}
	return dec.Decode(v)
}
