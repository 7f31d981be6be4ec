//go:build go1.27 && goexperiment.jsonv2

// Package json is a scaffold that fixes the API until the codec replaces it.
package json

import std "encoding/json/v2"
import "encoding/json/jsontext"

type Options = std.Options
type Marshaler = std.Marshaler
type MarshalerTo = std.MarshalerTo
type Unmarshaler = std.Unmarshaler
type UnmarshalerFrom = std.UnmarshalerFrom
type Marshalers = std.Marshalers
type Unmarshalers = std.Unmarshalers
type SemanticError = std.SemanticError

var Marshal = std.Marshal
var MarshalWrite = std.MarshalWrite
var MarshalEncode = std.MarshalEncode
var Unmarshal = std.Unmarshal
var UnmarshalRead = std.UnmarshalRead
var UnmarshalDecode = std.UnmarshalDecode
var JoinOptions = std.JoinOptions
var DefaultOptionsV2 = std.DefaultOptionsV2
var Deterministic = std.Deterministic
var FormatNilMapAsNull = std.FormatNilMapAsNull
var FormatNilSliceAsNull = std.FormatNilSliceAsNull
var MatchCaseInsensitiveNames = std.MatchCaseInsensitiveNames
var OmitZeroStructFields = std.OmitZeroStructFields
var RejectUnknownMembers = std.RejectUnknownMembers
var StringifyNumbers = std.StringifyNumbers
var WithMarshalers = std.WithMarshalers
var WithUnmarshalers = std.WithUnmarshalers
var JoinMarshalers = std.JoinMarshalers
var JoinUnmarshalers = std.JoinUnmarshalers
var ErrUnknownName = std.ErrUnknownName

func MarshalString(v any, opts ...Options) (string, error) {
	b, err := Marshal(v, opts...)
	return string(b), err
}
func UnmarshalString(s string, v any, opts ...Options) error { return Unmarshal([]byte(s), v, opts...) }
func Append(dst []byte, v any, opts ...Options) ([]byte, error) {
	b, err := Marshal(v, opts...)
	if err != nil {
		return dst, err
	}
	return append(dst, b...), nil
}

func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers   { return std.MarshalFunc(fn) }
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers { return std.UnmarshalFunc(fn) }
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return std.MarshalToFunc(fn)
}
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return std.UnmarshalFromFunc(fn)
}
