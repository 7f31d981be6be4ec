//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	stdv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json/v2"
)

// An optionSet is the same options, made with each side's constructors.
type optionSet struct {
	names        []string
	theirs, ours []std.Options
	given        difftest.Traits // those that the options do not show
}

func (s *optionSet) add(name string, theirs, ours std.Options) {
	s.names, s.theirs, s.ours = append(s.names, name), append(s.theirs, theirs), append(s.ours, ours)
}

func (s *optionSet) addShared(name string, o std.Options) { s.add(name, o, o) }

func (s optionSet) of(side difftest.Side) []std.Options { return difftest.Of(side, s.theirs, s.ours) }

func (s optionSet) traits() difftest.Traits {
	joined, traits := std.JoinOptions(s.theirs...), s.given
	on := func(switches ...func(bool) std.Options) (count int) {
		for _, set := range switches {
			if value, _ := std.GetOption(joined, set); value {
				count++
			}
		}
		return count
	}
	if !slices.ContainsFunc(difftest.V1Switches, func(sw difftest.Switch) bool { return on(sw.Set) > 0 }) {
		traits |= difftest.NoLegacy
	}
	if on(stdv1.CallMethodsWithLegacySemantics, stdv1.ReportErrorsWithLegacySemantics, stdv1.StringifyWithLegacySemantics)%3 != 0 {
		traits |= difftest.MixedLegacy
	}
	if on(jsontext.CanonicalizeRawFloats, jsontext.CanonicalizeRawInts, jsontext.ReorderRawObjects) > 0 {
		traits |= difftest.ReformatsRaw
	}
	if on(jsontext.AllowInvalidUTF8) > on(jsontext.PreserveRawStrings) {
		traits |= difftest.RepairsRaw
	}
	return traits
}

func (s optionSet) String() string { return "[" + strings.Join(s.names, ", ") + "]" }

var ourSwitches = map[string]func(bool) json.Options{
	"Deterministic":             json.Deterministic,
	"FormatNilMapAsNull":        json.FormatNilMapAsNull,
	"FormatNilSliceAsNull":      json.FormatNilSliceAsNull,
	"MatchCaseInsensitiveNames": json.MatchCaseInsensitiveNames,
	"OmitZeroStructFields":      json.OmitZeroStructFields,
	"RejectUnknownMembers":      json.RejectUnknownMembers,
	"StringifyNumbers":          json.StringifyNumbers,
}

func (s *optionSet) addSwitch(c *difftest.Case, group []difftest.Switch) {
	sw, on := testkit.Pick(c.Rand, group...), !c.OneIn(5)
	ours := sw.Set
	if set, ok := ourSwitches[sw.Name]; ok {
		ours = set
	}
	s.add(fmt.Sprintf("%s(%t)", sw.Name, on), sw.Set(on), ours(on))
}

func randomOptions(c *difftest.Case) (s optionSet) {
	if c.OneIn(8) {
		s.addShared("DefaultOptionsV1", stdv1.DefaultOptionsV1())
	}
	if c.OneIn(3) {
		s.add("Deterministic(true)", std.Deterministic(true), json.Deterministic(true))
	}
	for range testkit.Pick(c.Rand, 0, 0, 1, 1, 2, 3, 6) {
		switch n := c.IntN(40); {
		case n < 13:
			s.addSwitch(c, difftest.V2Switches)
		case n < 25:
			s.addSwitch(c, difftest.TextSwitches)
		case n < 27:
			indent := testkit.Pick(c.Rand, "", "\t", "  ")
			s.addShared(fmt.Sprintf("WithIndent(%q)", indent), jsontext.WithIndent(indent))
		case n < 28:
			s.addShared(`WithIndentPrefix(" ")`, jsontext.WithIndentPrefix(" "))
		case n < 29:
			s.add("DefaultOptionsV2", std.DefaultOptionsV2(), json.DefaultOptionsV2())
		case n < 35:
			s.addFunctions(c)
		default:
			s.addSwitch(c, testkit.Pick(c.Rand, difftest.V1Switches, difftest.V1Switches, difftest.V1Switches, difftest.RawSwitches))
		}
	}
	if c.OneIn(6) {
		s.theirs, s.ours = []std.Options{std.JoinOptions(s.theirs...), nil}, []std.Options{json.JoinOptions(s.ours...), nil}
		s.names = append(s.names, "all joined")
	}
	return s
}

// A functionPair is a marshal and an unmarshal function for one type, made by each side.
type functionPair struct {
	name                         string
	theirMarshal, ourMarshal     *std.Marshalers
	theirUnmarshal, ourUnmarshal *std.Unmarshalers
}

// byBytes makes functions on whole values; P is a pointer or an interface.
func byBytes[T, P any](name, output string) functionPair {
	marshal := func(v T) ([]byte, error) { return []byte(output), difftest.Obey("MarshalFunc "+name, difftest.Dump(v)) }
	unmarshal := func(b []byte, p P) error {
		difftest.LogCall("UnmarshalFunc "+name+" into", difftest.Dump(p))
		return difftest.Obey("with", string(b))
	}
	return functionPair{"Func[" + name + "]", std.MarshalFunc(marshal), json.MarshalFunc(marshal), std.UnmarshalFunc(unmarshal), json.UnmarshalFunc(unmarshal)}
}

// byCoder makes functions that take a coder, and that decline some values or all.
func byCoder[T, P any](name string, declineAll bool) functionPair {
	marshal := func(enc *jsontext.Encoder, v T) error {
		difftest.LogEncoder(fmt.Sprintf("MarshalToFunc %s %T", name, v), enc)
		if text := difftest.Dump(v); !declineAll && len(text)%3 > 0 {
			return enc.WriteToken(jsontext.String(text))
		}
		return errors.ErrUnsupported
	}
	unmarshal := func(dec *jsontext.Decoder, p P) error {
		difftest.LogDecoder(fmt.Sprintf("UnmarshalFromFunc %s %T", name, p), dec)
		if kind := dec.PeekKind(); !declineAll && kind != 'n' && kind != '{' {
			return dec.SkipValue()
		}
		return errors.ErrUnsupported
	}
	return functionPair{"CoderFunc[" + name + "]", std.MarshalToFunc(marshal), json.MarshalToFunc(marshal), std.UnmarshalFromFunc(unmarshal), json.UnmarshalFromFunc(unmarshal)}
}

var functionPairs = []functionPair{
	byBytes[string, *string]("string", `"s"`),
	byBytes[int, *int]("int", ` [ 1 ] `),
	byBytes[*float64, *float64]("*float64", `null`),
	byBytes[bool, *bool]("bool", `{"broken":`),
	byBytes[time.Time, *time.Time]("Time", `""`),
	byBytes[[]any, *[]any]("[]any", `{}`),
	byBytes[difftest.Pair, *difftest.Pair]("Pair", `{"<":1}`),
	byBytes[std.Marshaler, std.Unmarshaler]("Marshaler", `0`),
	byCoder[string, *string]("string", false),
	byCoder[float64, *float64]("float64", false),
	byCoder[*int64, *int64]("*int64", false),
	byCoder[map[string]any, *map[string]any]("map[string]any", false),
	byCoder[*any, *any]("*any", true),
	byCoder[difftest.Zeroer, difftest.Zeroer]("Zeroer", false),
	byCoder[any, any]("any", true),
}

func (s *optionSet) addFunctions(c *difftest.Case) {
	var all functionPair
	s.given |= difftest.Functions
	for range 1 + c.IntN(4) {
		p := testkit.Pick(c.Rand, functionPairs...)
		if strings.HasPrefix(p.name, "Coder") {
			s.given |= difftest.CoderFunctions
		}
		if c.OneIn(15) {
			p.name, p.ourMarshal, p.ourUnmarshal = "std."+p.name, p.theirMarshal, p.theirUnmarshal
		}
		all = functionPair{
			all.name + " " + p.name,
			std.JoinMarshalers(all.theirMarshal, p.theirMarshal), json.JoinMarshalers(all.ourMarshal, p.ourMarshal),
			std.JoinUnmarshalers(all.theirUnmarshal, p.theirUnmarshal), json.JoinUnmarshalers(all.ourUnmarshal, p.ourUnmarshal),
		}
	}
	s.add("functions"+all.name,
		std.JoinOptions(std.WithMarshalers(all.theirMarshal), std.WithUnmarshalers(all.theirUnmarshal)),
		json.JoinOptions(json.WithMarshalers(all.ourMarshal), json.WithUnmarshalers(all.ourUnmarshal)))
}
