// Package json is a scaffold that fixes the API until the codec replaces it.
package json

import std "encoding/json"

type Decoder = std.Decoder
type Encoder = std.Encoder
type Delim = std.Delim
type Token = std.Token
type Number = std.Number
type RawMessage = std.RawMessage
type Marshaler = std.Marshaler
type Unmarshaler = std.Unmarshaler
type SyntaxError = std.SyntaxError
type UnmarshalTypeError = std.UnmarshalTypeError
type InvalidUnmarshalError = std.InvalidUnmarshalError
type MarshalerError = std.MarshalerError
type UnsupportedTypeError = std.UnsupportedTypeError
type UnsupportedValueError = std.UnsupportedValueError

var Marshal = std.Marshal
var MarshalIndent = std.MarshalIndent
var Unmarshal = std.Unmarshal
var Valid = std.Valid
var Compact = std.Compact
var Indent = std.Indent
var HTMLEscape = std.HTMLEscape
var NewDecoder = std.NewDecoder
var NewEncoder = std.NewEncoder

func MarshalString(v any) (string, error)   { b, err := Marshal(v); return string(b), err }
func UnmarshalString(s string, v any) error { return Unmarshal([]byte(s), v) }
func Append(dst []byte, v any) ([]byte, error) {
	b, err := Marshal(v)
	if err != nil {
		return dst, err
	}
	return append(dst, b...), nil
}
