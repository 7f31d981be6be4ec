//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import "encoding/json"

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
