//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import std "encoding/json"

// Options configure the calls of json/v2.
type Options = std.Options

// DefaultOptionsV1 returns the options that make json/v2 behave as this package does.
func DefaultOptionsV1() Options { return std.DefaultOptionsV1() }

// CallMethodsWithLegacySemantics calls user methods when v1 would.
func CallMethodsWithLegacySemantics(v bool) Options { return std.CallMethodsWithLegacySemantics(v) }

// FormatByteArrayAsArray writes a byte array as an array of numbers.
func FormatByteArrayAsArray(v bool) Options { return std.FormatByteArrayAsArray(v) }

// FormatBytesWithLegacySemantics treats slices of named byte types as v1 does.
func FormatBytesWithLegacySemantics(v bool) Options { return std.FormatBytesWithLegacySemantics(v) }

// FormatDurationAsNano writes a time.Duration as a number of nanoseconds.
func FormatDurationAsNano(v bool) Options { return std.FormatDurationAsNano(v) }

// MatchCaseSensitiveDelimiter keeps dashes and underscores significant when case is ignored.
func MatchCaseSensitiveDelimiter(v bool) Options { return std.MatchCaseSensitiveDelimiter(v) }

// MergeWithLegacySemantics merges into filled targets as v1 does.
func MergeWithLegacySemantics(v bool) Options { return std.MergeWithLegacySemantics(v) }

// OmitEmptyWithLegacySemantics makes omitempty look at the Go value.
func OmitEmptyWithLegacySemantics(v bool) Options { return std.OmitEmptyWithLegacySemantics(v) }

// ParseBytesWithLooseRFC4648 allows line breaks in base64.
func ParseBytesWithLooseRFC4648(v bool) Options { return std.ParseBytesWithLooseRFC4648(v) }

// ParseTimeWithLooseRFC3339 allows every time that package time does.
func ParseTimeWithLooseRFC3339(v bool) Options { return std.ParseTimeWithLooseRFC3339(v) }

// ReportErrorsWithLegacySemantics returns v1's errors, when v1 would.
func ReportErrorsWithLegacySemantics(v bool) Options { return std.ReportErrorsWithLegacySemantics(v) }

// StringifyWithLegacySemantics gives the ",string" tag its v1 meaning.
func StringifyWithLegacySemantics(v bool) Options { return std.StringifyWithLegacySemantics(v) }

// UnmarshalArrayFromAnyLength lets a Go array take a JSON array of another length.
func UnmarshalArrayFromAnyLength(v bool) Options { return std.UnmarshalArrayFromAnyLength(v) }
