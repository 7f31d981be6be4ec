//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package option

import (
	"encoding/json/jsontext"
	"reflect"
	"strings"
	"sync"

	"github.com/jink-json/jink/internal/codec/stdjson"
)

// Classic reports whether encoding/json is the engine of Go 1.26.
const Classic = false

// Std is a set of the standard library's options.
type Std = stdjson.Options

// ForV1 returns the settings for a variant of V1.
func ForV1(flags Flags) *Config {
	opts := []Std{stdjson.DefaultOptionsV1()}
	if flags.Has(UseNumber) {
		opts[0] = useNumber()
	}
	if !flags.Has(EscapeForHTML) {
		opts = append(opts, jsontext.EscapeForHTML(false))
	}
	if flags.Has(RejectUnknownMembers) {
		opts = append(opts, stdjson.RejectUnknownMembers(true))
	}
	return &Config{Flags: flags, Std: stdjson.JoinOptions(opts...)}
}

// spy copies the options that the standard library shows to a method. That is
// the only way to obtain those without a constructor.
type spy struct{ seen Std }

func (s *spy) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	s.seen = stdjson.JoinOptions(dec.Options())
	return dec.SkipValue()
}

var useNumber = sync.OnceValue(func() Std {
	var s spy
	_ = stdjson.Decode(strings.NewReader("0"), &s, true) // the input is valid
	return s.seen
})

// StringTag returns the option that is in force inside a field tagged ",string".
var StringTag = sync.OnceValue(func() Std {
	var v struct {
		F spy `json:",string"` //nolint:staticcheck // v2 passes the tag on to methods
	}
	_ = stdjson.UnmarshalV2([]byte(`{"F":0}`), &v) // the input is valid
	return v.F.seen
})

// switches lists the public boolean options.
var switches = [...]struct {
	set  func(bool) Std
	flag Flags
}{
	{jsontext.AllowDuplicateNames, AllowDuplicateNames},
	{jsontext.AllowInvalidUTF8, AllowInvalidUTF8},
	{jsontext.EscapeForHTML, EscapeForHTML},
	{jsontext.EscapeForJS, EscapeForJS},
	{jsontext.PreserveRawStrings, PreserveRawStrings},
	{jsontext.CanonicalizeRawInts, RewriteRaw},
	{jsontext.CanonicalizeRawFloats, RewriteRaw},
	{jsontext.ReorderRawObjects, RewriteRaw},
	{jsontext.Multiline, Multiline},
	{jsontext.SpaceAfterColon, SpaceAfterColon},
	{jsontext.SpaceAfterComma, SpaceAfterComma},
	{stdjson.StringifyNumbers, StringifyNumbers},
	{stdjson.Deterministic, Deterministic},
	{stdjson.FormatNilMapAsNull, NilMapAsNull},
	{stdjson.FormatNilSliceAsNull, NilSliceAsNull},
	{stdjson.OmitZeroStructFields, OmitZeroStructFields},
	{stdjson.MatchCaseInsensitiveNames, CaseInsensitiveNames},
	{stdjson.RejectUnknownMembers, RejectUnknownMembers},
	{stdjson.FormatByteArrayAsArray, ByteArrayAsArray},
	{stdjson.FormatBytesWithLegacySemantics, LegacyBytes},
	{stdjson.FormatDurationAsNano, DurationAsNano},
	{stdjson.MatchCaseSensitiveDelimiter, CaseSensitiveDelimiter},
	{stdjson.MergeWithLegacySemantics, LegacyMerge},
	{stdjson.OmitEmptyWithLegacySemantics, LegacyOmitEmpty},
	{stdjson.ParseBytesWithLooseRFC4648, LooseBase64},
	{stdjson.ParseTimeWithLooseRFC3339, LooseTime},
	{stdjson.UnmarshalArrayFromAnyLength, AnyArrayLength},
	{stdjson.CallMethodsWithLegacySemantics, Legacy},
	{stdjson.ReportErrorsWithLegacySemantics, Legacy},
	{stdjson.StringifyWithLegacySemantics, Legacy},
}

// Parse reads joined, a result of JoinOptions, except for its functions. It
// returns nil if the codec cannot honour all of it.
func Parse(joined Std) *Config {
	c := &Config{Indent: "\t", Std: joined}
	var rebuilt []Std
	if s, ok := stdjson.GetOption(joined, jsontext.WithIndent); ok {
		c.Indent, rebuilt = s, append(rebuilt, jsontext.WithIndent(s))
	}
	if s, ok := stdjson.GetOption(joined, jsontext.WithIndentPrefix); ok {
		c.Prefix, rebuilt = s, append(rebuilt, jsontext.WithIndentPrefix(s))
	}
	legacy := 0
	for _, s := range switches {
		on, present := stdjson.GetOption(joined, s.set)
		if present {
			rebuilt = append(rebuilt, s.set(on))
		}
		if present && !on && s.flag == StringifyNumbers {
			c.Flags |= BareNumber
		}
		if on {
			c.Flags |= s.flag
			if s.flag == Legacy {
				legacy++
			}
		}
	}
	if _, present := stdjson.GetOption(joined, jsontext.SpaceAfterColon); !present && c.Flags.Has(Multiline) {
		c.Flags |= SpaceAfterColon
	}
	// An option that GetOption did not show, such as one from a later Go, makes the sets differ.
	if legacy%3 != 0 || !reflect.DeepEqual(withoutFuncs(joined), withoutFuncs(stdjson.JoinOptions(rebuilt...))) {
		return nil
	}
	return c
}

// withoutFuncs returns a copy of opts with no marshal or unmarshal functions.
func withoutFuncs(opts Std) Std {
	return stdjson.JoinOptions(opts, stdjson.WithMarshalers(nil), stdjson.WithUnmarshalers(nil))
}
