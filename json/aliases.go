package json

import std "encoding/json"

type (
	// RawMessage is encoded JSON that passes through unchanged.
	RawMessage = std.RawMessage
	// Number is the text of a JSON number.
	Number = std.Number
	// Token is a [Delim], bool, float64, [Number], string or nil.
	Token = std.Token
	// Delim is one of [ ] { }.
	Delim = std.Delim

	// Marshaler is a type that encodes itself.
	Marshaler = std.Marshaler
	// Unmarshaler is a type that decodes itself.
	Unmarshaler = std.Unmarshaler

	// SyntaxError reports text that is not JSON.
	SyntaxError = std.SyntaxError
	// UnmarshalTypeError reports a JSON value that does not fit its Go type.
	UnmarshalTypeError = std.UnmarshalTypeError
	// InvalidUnmarshalError reports a target that is not a non-nil pointer.
	InvalidUnmarshalError = std.InvalidUnmarshalError
	// MarshalerError wraps the error of a user's marshal method.
	MarshalerError = std.MarshalerError
	// UnsupportedTypeError reports a Go type that JSON cannot express.
	UnsupportedTypeError = std.UnsupportedTypeError
	// UnsupportedValueError reports a Go value that JSON cannot express.
	UnsupportedValueError = std.UnsupportedValueError

	// InvalidUTF8Error is never returned.
	//
	// Deprecated: It exists because encoding/json has it.
	InvalidUTF8Error = std.InvalidUTF8Error //nolint:staticcheck // part of the API being replaced
	// UnmarshalFieldError is never returned.
	//
	// Deprecated: It exists because encoding/json has it.
	UnmarshalFieldError = std.UnmarshalFieldError //nolint:staticcheck // part of the API being replaced
)
