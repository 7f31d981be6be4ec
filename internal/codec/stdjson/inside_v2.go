//go:build jink_inside_v2

package stdjson

// This file compiles only where "jink go" puts it, inside encoding/json/v2.
// It has the names of v1.go and v1_modern.go, which describe them.

import (
	"encoding/json/internal/jsonflags"
	"encoding/json/internal/jsonopts"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
	"reflect"
)

type (
	RawMessage  = jsontext.Value
	Marshaler   = jsonv2.Marshaler
	Unmarshaler = jsonv2.Unmarshaler
)

// TypeErrorFields is UnmarshalTypeError without its methods.
type TypeErrorFields struct {
	Value         string
	Type          reflect.Type
	Offset        int64
	Struct, Field string
	Err           error
}

// internal/overlay/jsonv1 sets these when encoding/json starts. A program that does
// not link that package has neither its types nor the options that lead to them.
var (
	Number            func(text string) any
	UnsupportedValue  func(text string) error
	MoveSyntaxError   func(err error, by int64) error
	NewTypeError      func() error
	AsTypeError       = func(error) *TypeErrorFields { return nil }
	AsUnsupportedType = func(error) *reflect.Type { return nil }
	AsMarshalerError  = func(error) (typ *reflect.Type, cause *error) { return nil, nil }
)

// NumberType returns a type that no value has, until the hooks put the real one in gotype.Number.
func NumberType() reflect.Type {
	type absent string
	return reflect.TypeFor[absent]()
}

func Marshal(v any) ([]byte, error)      { return jsonv2.Marshal(v, DefaultOptionsV1()) }
func Unmarshal(data []byte, v any) error { return jsonv2.Unmarshal(data, v, DefaultOptionsV1()) }

func Decode(r io.Reader, v any, useNumber bool) error {
	opts := DefaultOptionsV1()
	if useNumber {
		opts = jsonv2.JoinOptions(opts, switchFor(jsonflags.UnmarshalAnyWithRawNumber)(true))
	}
	return jsonv2.UnmarshalDecode(jsontext.NewDecoder(r, opts), v)
}

func DefaultOptionsV1() Options { return &jsonopts.DefaultOptionsV1 }

var (
	CallMethodsWithLegacySemantics  = switchFor(jsonflags.CallMethodsWithLegacySemantics)
	FormatByteArrayAsArray          = switchFor(jsonflags.FormatByteArrayAsArray)
	FormatBytesWithLegacySemantics  = switchFor(jsonflags.FormatBytesWithLegacySemantics)
	FormatDurationAsNano            = switchFor(jsonflags.FormatDurationAsNano)
	MatchCaseSensitiveDelimiter     = switchFor(jsonflags.MatchCaseSensitiveDelimiter)
	MergeWithLegacySemantics        = switchFor(jsonflags.MergeWithLegacySemantics)
	OmitEmptyWithLegacySemantics    = switchFor(jsonflags.OmitEmptyWithLegacySemantics)
	ParseBytesWithLooseRFC4648      = switchFor(jsonflags.ParseBytesWithLooseRFC4648)
	ParseTimeWithLooseRFC3339       = switchFor(jsonflags.ParseTimeWithLooseRFC3339)
	ReportErrorsWithLegacySemantics = switchFor(jsonflags.ReportErrorsWithLegacySemantics)
	StringifyWithLegacySemantics    = switchFor(jsonflags.StringifyWithLegacySemantics)
	UnmarshalArrayFromAnyLength     = switchFor(jsonflags.UnmarshalArrayFromAnyLength)
)

// switchFor returns the constructor of a boolean option, whose value is its lowest bit.
func switchFor(flag jsonflags.Bools) func(bool) Options {
	return func(on bool) Options {
		if on {
			return flag | 1
		}
		return flag
	}
}
