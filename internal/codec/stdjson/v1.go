// Package stdjson is all that the engine uses of encoding/json and
// encoding/json/v2: their types, and the calls that word errors or take work
// over. No other internal package imports those two, so `jink go` can build the
// engine into them by pointing this one at their original code.
package stdjson

import (
	"encoding/json"
	"io"
)

// Types of encoding/json.
type (
	Number                = json.Number
	RawMessage            = json.RawMessage
	Marshaler             = json.Marshaler
	Unmarshaler           = json.Unmarshaler
	MarshalerError        = json.MarshalerError
	SyntaxError           = json.SyntaxError
	UnmarshalTypeError    = json.UnmarshalTypeError
	UnsupportedValueError = json.UnsupportedValueError
)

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
