//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package option

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"
	"strings"
	"sync"
)

// Classic reports whether encoding/json is the engine of Go 1.26.
const Classic = false

// Std is a set of the standard library's options.
type Std = jsonv2.Options

// ForV1 returns the settings for a variant of V1.
func ForV1(flags Flags) *Config {
	opts := []Std{json.DefaultOptionsV1()}
	if flags.Has(UseNumber) {
		opts[0] = useNumber()
	}
	if !flags.Has(EscapeForHTML) {
		opts = append(opts, jsontext.EscapeForHTML(false))
	}
	if flags.Has(RejectUnknownMembers) {
		opts = append(opts, jsonv2.RejectUnknownMembers(true))
	}
	return &Config{Flags: flags, Std: jsonv2.JoinOptions(opts...)}
}

// spy copies the options that the standard library shows to a method. That is
// the only way to obtain those without a constructor.
type spy struct{ seen Std }

func (s *spy) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	s.seen = jsonv2.JoinOptions(dec.Options())
	return dec.SkipValue()
}

var useNumber = sync.OnceValue(func() Std {
	var s spy
	dec := json.NewDecoder(strings.NewReader("0"))
	dec.UseNumber()
	_ = dec.Decode(&s) //nolint:staticcheck // the input is valid, and spy has a method that takes it
	return s.seen
})

// StringTag returns the option that is in force inside a field tagged ",string".
var StringTag = sync.OnceValue(func() Std {
	var v struct {
		F spy `json:",string"` //nolint:staticcheck // v2 passes the tag on to methods
	}
	_ = jsonv2.Unmarshal([]byte(`{"F":0}`), &v) // the input is valid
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
	{jsonv2.StringifyNumbers, StringifyNumbers},
	{jsonv2.Deterministic, Deterministic},
	{jsonv2.FormatNilMapAsNull, NilMapAsNull},
	{jsonv2.FormatNilSliceAsNull, NilSliceAsNull},
	{jsonv2.OmitZeroStructFields, OmitZeroStructFields},
	{jsonv2.MatchCaseInsensitiveNames, CaseInsensitiveNames},
	{jsonv2.RejectUnknownMembers, RejectUnknownMembers},
	{json.FormatByteArrayAsArray, ByteArrayAsArray},
	{json.FormatBytesWithLegacySemantics, LegacyBytes},
	{json.FormatDurationAsNano, DurationAsNano},
	{json.MatchCaseSensitiveDelimiter, CaseSensitiveDelimiter},
	{json.MergeWithLegacySemantics, LegacyMerge},
	{json.OmitEmptyWithLegacySemantics, LegacyOmitEmpty},
	{json.ParseBytesWithLooseRFC4648, LooseBase64},
	{json.ParseTimeWithLooseRFC3339, LooseTime},
	{json.UnmarshalArrayFromAnyLength, AnyArrayLength},
	{json.CallMethodsWithLegacySemantics, Legacy},
	{json.ReportErrorsWithLegacySemantics, Legacy},
	{json.StringifyWithLegacySemantics, Legacy},
}

// Parse reads joined, a result of JoinOptions, except for its functions. It
// returns nil if the codec cannot honour all of it.
func Parse(joined Std) *Config {
	c := &Config{Indent: "\t", Std: joined}
	var rebuilt []Std
	if s, ok := jsonv2.GetOption(joined, jsontext.WithIndent); ok {
		c.Indent, rebuilt = s, append(rebuilt, jsontext.WithIndent(s))
	}
	if s, ok := jsonv2.GetOption(joined, jsontext.WithIndentPrefix); ok {
		c.Prefix, rebuilt = s, append(rebuilt, jsontext.WithIndentPrefix(s))
	}
	legacy := 0
	for _, s := range switches {
		on, present := jsonv2.GetOption(joined, s.set)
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
	if _, present := jsonv2.GetOption(joined, jsontext.SpaceAfterColon); !present && c.Flags.Has(Multiline) {
		c.Flags |= SpaceAfterColon
	}
	// An option that GetOption did not show, such as one from a later Go, makes the sets differ.
	if legacy%3 != 0 || !same(WithoutFuncs(joined), WithoutFuncs(jsonv2.JoinOptions(rebuilt...))) {
		return nil
	}
	return c
}

// WithoutFuncs returns a copy of opts with no marshal or unmarshal functions.
func WithoutFuncs(opts Std) Std {
	return jsonv2.JoinOptions(opts, jsonv2.WithMarshalers(nil), jsonv2.WithUnmarshalers(nil))
}

// same compares two results of JoinOptions. reflect.DeepEqual would add 20 KB to a binary.
func same(a, b Std) bool {
	x, y := reflect.Indirect(reflect.ValueOf(a)), reflect.Indirect(reflect.ValueOf(b))
	return x.Type().Comparable() && x.Interface() == y.Interface()
}
