//go:build (go1.28 || (go1.27 && goexperiment.jsonv2)) && !jink_inside_v2

package stdjson

import (
	"encoding/json"
	"reflect"
)

// The options of encoding/json.
var (
	DefaultOptionsV1                = json.DefaultOptionsV1
	CallMethodsWithLegacySemantics  = json.CallMethodsWithLegacySemantics
	FormatByteArrayAsArray          = json.FormatByteArrayAsArray
	FormatBytesWithLegacySemantics  = json.FormatBytesWithLegacySemantics
	FormatDurationAsNano            = json.FormatDurationAsNano
	MatchCaseSensitiveDelimiter     = json.MatchCaseSensitiveDelimiter
	MergeWithLegacySemantics        = json.MergeWithLegacySemantics
	OmitEmptyWithLegacySemantics    = json.OmitEmptyWithLegacySemantics
	ParseBytesWithLooseRFC4648      = json.ParseBytesWithLooseRFC4648
	ParseTimeWithLooseRFC3339       = json.ParseTimeWithLooseRFC3339
	ReportErrorsWithLegacySemantics = json.ReportErrorsWithLegacySemantics
	StringifyWithLegacySemantics    = json.StringifyWithLegacySemantics
	UnmarshalArrayFromAnyLength     = json.UnmarshalArrayFromAnyLength
)

// AsMarshalerError returns the addresses of err's Type and Err, if err is
// encoding/json's MarshalerError, or else nil.
func AsMarshalerError(err error) (typ *reflect.Type, cause *error) {
	if e, ok := err.(*json.MarshalerError); ok && e != nil {
		return &e.Type, &e.Err
	}
	return nil, nil
}

// AsUnsupportedType returns the address of err's Type, if err is encoding/json's
// UnsupportedTypeError, or else nil.
func AsUnsupportedType(err error) *reflect.Type {
	if e, ok := err.(*json.UnsupportedTypeError); ok && e != nil {
		return &e.Type
	}
	return nil
}

// UnsupportedValue returns encoding/json's UnsupportedValueError.
func UnsupportedValue(text string) error { return &json.UnsupportedValueError{Str: text} }
