package difftest

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// These are the rows of the table of differences in docs/compatibility.md that a trial can meet.
var (
	stdPanics   = &Waiver{row: "Other values on which it panics", percent: 0.6}
	mapOrder    = &Waiver{row: "The order of a map's members", percent: 8}
	brokenQuote = &Waiver{row: "quotes a broken escape or character", percent: 0.2}
	brokenCoder = &Waiver{row: "A coder method that fails inside an object", percent: 0.1}

	heldFormatTag = &Waiver{"an interface that already holds a struct with a `format:` tag", 0.1, func(s *survey) bool {
		return s.decodesAsV1() && (s.has(CoderFunctions) && s.hasTag("format:") || s.hasValue(func(v reflect.Value) bool {
			return v.Kind() == reflect.Interface && !v.IsNil() && strings.Contains(v.Elem().Type().String(), "format:")
		}))
	}}
	embeddedNonObject = &Waiver{"an embedded raw value that holds something other than an object", 0.1, func(s *survey) bool {
		return s.decodesAsV1() && s.hasValue(func(v reflect.Value) bool { return slices.ContainsFunc(fallbacks(v), isRawNonObject) })
	}}

	// The tests that meet these apply them.
	GarbledPointer    = &Waiver{row: "The JSON Pointer of an error inside a raw value that spans reads", percent: 0.2}
	WrappedWriteError = &Waiver{row: "A failing writer in the middle of `MarshalWrite`", percent: 0.5}
	EndlessIndent     = &Waiver{row: "`Indent` with a prefix that is not white space", percent: 1.5}

	differences = []*Waiver{stdPanics, mapOrder, brokenQuote, brokenCoder, heldFormatTag, embeddedNonObject, GarbledPointer, WrappedWriteError, EndlessIndent}
)

func isRawNonObject(v reflect.Value) bool {
	return v.Type() == rawType && v.Len() > 0 && !bytes.HasSuffix(bytes.TrimSpace(v.Bytes()), []byte("}"))
}

// partsWays returns the waiver under which the two sides go on differently after an error, or nil.
func partsWays(trial Trial, want *Outcome) *Waiver {
	if slices.ContainsFunc(want.facts, func(f fact) bool { return strings.Contains(f.text, "is in an invalid state") }) {
		return brokenCoder
	}
	return firstCovering(differences, newSurvey(trial))
}

var brokenUnit = regexp.MustCompile(`invalid (escape sequence|surrogate pair|character '(\\+[xuU][0-9a-f]+|[^\x00-\x7f])')`)

// quotesMore reports whether both sides quote a broken escape or character from a
// reader, of which more may have arrived on one.
func quotesMore(trial Trial, got, want fact) bool {
	return trial.Traits&FromReader != 0 && got.name == want.name && brokenUnit.MatchString(got.text) && brokenUnit.MatchString(want.text)
}
