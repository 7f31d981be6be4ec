//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
)

// Types of encoding/json/v2.
type (
	Options         = jsonv2.Options
	MarshalerTo     = jsonv2.MarshalerTo
	UnmarshalerFrom = jsonv2.UnmarshalerFrom
	Marshalers      = jsonv2.Marshalers
	Unmarshalers    = jsonv2.Unmarshalers
	SemanticError   = jsonv2.SemanticError
)

// The options of encoding/json/v2.
var (
	DefaultOptionsV2          = jsonv2.DefaultOptionsV2
	Deterministic             = jsonv2.Deterministic
	FormatNilMapAsNull        = jsonv2.FormatNilMapAsNull
	FormatNilSliceAsNull      = jsonv2.FormatNilSliceAsNull
	MatchCaseInsensitiveNames = jsonv2.MatchCaseInsensitiveNames
	OmitZeroStructFields      = jsonv2.OmitZeroStructFields
	RejectUnknownMembers      = jsonv2.RejectUnknownMembers
	StringifyNumbers          = jsonv2.StringifyNumbers
	WithMarshalers            = jsonv2.WithMarshalers
	WithUnmarshalers          = jsonv2.WithUnmarshalers
)

// ErrUnknownName returns encoding/json/v2's error of that name.
func ErrUnknownName() error { return jsonv2.ErrUnknownName }

// JoinOptions is encoding/json/v2's.
func JoinOptions(opts ...Options) Options { return jsonv2.JoinOptions(opts...) }

// GetOption is encoding/json/v2's.
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return jsonv2.GetOption(opts, setter)
}

// MarshalFunc is encoding/json/v2's.
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers { return jsonv2.MarshalFunc(fn) }

// MarshalToFunc is encoding/json/v2's.
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return jsonv2.MarshalToFunc(fn)
}

// UnmarshalFromFunc is encoding/json/v2's.
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return jsonv2.UnmarshalFromFunc(fn)
}

// MarshalV2 is encoding/json/v2's Marshal.
func MarshalV2(v any, opts ...Options) ([]byte, error) { return jsonv2.Marshal(v, opts...) }

// MarshalWrite is encoding/json/v2's.
func MarshalWrite(w io.Writer, v any, opts ...Options) error {
	return jsonv2.MarshalWrite(w, v, opts...)
}

// MarshalEncode is encoding/json/v2's.
func MarshalEncode(enc *jsontext.Encoder, v any, opts ...Options) error {
	return jsonv2.MarshalEncode(enc, v, opts...)
}

// UnmarshalV2 is encoding/json/v2's Unmarshal.
func UnmarshalV2(data []byte, v any, opts ...Options) error {
	return jsonv2.Unmarshal(data, v, opts...)
}

// UnmarshalRead is encoding/json/v2's.
func UnmarshalRead(r io.Reader, v any, opts ...Options) error {
	return jsonv2.UnmarshalRead(r, v, opts...)
}

// UnmarshalDecode is encoding/json/v2's.
func UnmarshalDecode(dec *jsontext.Decoder, v any, opts ...Options) error {
	return jsonv2.UnmarshalDecode(dec, v, opts...)
}
