//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import jsonv2 "encoding/json/v2"

type (
	// Options configure a call. Later ones override earlier ones.
	Options = jsonv2.Options

	// Marshaler is a type that returns its own encoding.
	Marshaler = jsonv2.Marshaler
	// MarshalerTo is a type that writes itself to a jsontext.Encoder.
	MarshalerTo = jsonv2.MarshalerTo
	// Unmarshaler is a type that decodes itself from its encoding.
	Unmarshaler = jsonv2.Unmarshaler
	// UnmarshalerFrom is a type that reads itself from a jsontext.Decoder.
	UnmarshalerFrom = jsonv2.UnmarshalerFrom

	// Marshalers is a list of functions that encode chosen types.
	Marshalers = jsonv2.Marshalers
	// Unmarshalers is a list of functions that decode chosen types.
	Unmarshalers = jsonv2.Unmarshalers

	// SemanticError reports that a JSON value and a Go value do not fit each other.
	SemanticError = jsonv2.SemanticError
)

// ErrUnknownName is the cause of the [SemanticError] for a member that [RejectUnknownMembers] refuses.
var ErrUnknownName = jsonv2.ErrUnknownName

// DefaultOptionsV2 returns the options that undo those of v1.
func DefaultOptionsV2() Options { return jsonv2.DefaultOptionsV2() }

// JoinOptions combines options into one.
func JoinOptions(srcs ...Options) Options { return jsonv2.JoinOptions(srcs...) }

// GetOption returns the value that opts has for setter, and whether it has one.
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return jsonv2.GetOption(opts, setter)
}

// WithMarshalers has the given functions encode the types they take.
func WithMarshalers(v *Marshalers) Options { return jsonv2.WithMarshalers(v) }

// WithUnmarshalers has the given functions decode the types they take.
func WithUnmarshalers(v *Unmarshalers) Options { return jsonv2.WithUnmarshalers(v) }

// StringifyNumbers writes and expects numbers inside strings.
func StringifyNumbers(v bool) Options { return jsonv2.StringifyNumbers(v) }

// Deterministic makes equal values give equal bytes, by sorting map keys.
func Deterministic(v bool) Options { return jsonv2.Deterministic(v) }

// FormatNilSliceAsNull writes a nil slice as null rather than as an empty array.
func FormatNilSliceAsNull(v bool) Options { return jsonv2.FormatNilSliceAsNull(v) }

// FormatNilMapAsNull writes a nil map as null rather than as an empty object.
func FormatNilMapAsNull(v bool) Options { return jsonv2.FormatNilMapAsNull(v) }

// OmitZeroStructFields treats every field as if it were tagged omitzero.
func OmitZeroStructFields(v bool) Options { return jsonv2.OmitZeroStructFields(v) }

// MatchCaseInsensitiveNames matches names to fields without regard to case, dashes or underscores.
func MatchCaseInsensitiveNames(v bool) Options { return jsonv2.MatchCaseInsensitiveNames(v) }

// RejectUnknownMembers makes a member that matches no field of its struct an error.
func RejectUnknownMembers(v bool) Options { return jsonv2.RejectUnknownMembers(v) }
