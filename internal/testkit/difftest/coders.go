//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package difftest

import (
	"cmp"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"strings"
)

// Modern reports whether encoding/json is built on v2.
const Modern = true

var (
	coderTypes = typesOf(WholeValue{}, WholeValue{}, ByTokens{}, ByTokens{}, Delegate{}, Delegate{}, Quantity(0), Declines{}, Unruly{})
	// These cannot all be map keys.
	nestingTypes = typesOf(Optional[string]{}, Optional[int64]{}, Optional[Pair]{}, Optional[map[string][]float64]{}, Chain{}, Chain{}, Ordered{}, Union{}, Picky{}, Rescued{},
		Scalar(0), Sequence{}, Dictionary{})

	dialectSentinels = []error{json.ErrUnknownName, jsontext.ErrDuplicateName, jsontext.ErrNonStringName}
)

// A Switch is an option that is on or off.
type Switch struct {
	Name string
	Set  func(bool) json.Options
}

// The switches, by where they are declared.
var (
	V2Switches = []Switch{
		{"Deterministic", json.Deterministic},
		{"FormatNilMapAsNull", json.FormatNilMapAsNull},
		{"FormatNilSliceAsNull", json.FormatNilSliceAsNull},
		{"MatchCaseInsensitiveNames", json.MatchCaseInsensitiveNames},
		{"OmitZeroStructFields", json.OmitZeroStructFields},
		{"RejectUnknownMembers", json.RejectUnknownMembers},
		{"StringifyNumbers", json.StringifyNumbers},
	}
	TextSwitches = []Switch{
		{"AllowDuplicateNames", jsontext.AllowDuplicateNames},
		{"AllowInvalidUTF8", jsontext.AllowInvalidUTF8},
		{"EscapeForHTML", jsontext.EscapeForHTML},
		{"EscapeForJS", jsontext.EscapeForJS},
		{"Multiline", jsontext.Multiline},
		{"SpaceAfterColon", jsontext.SpaceAfterColon},
		{"SpaceAfterComma", jsontext.SpaceAfterComma},
	}
	RawSwitches = []Switch{
		{"CanonicalizeRawFloats", jsontext.CanonicalizeRawFloats},
		{"CanonicalizeRawInts", jsontext.CanonicalizeRawInts},
		{"PreserveRawStrings", jsontext.PreserveRawStrings},
		{"ReorderRawObjects", jsontext.ReorderRawObjects},
	}
	V1Switches = []Switch{
		{"CallMethodsWithLegacySemantics", jsonv1.CallMethodsWithLegacySemantics},
		{"FormatByteArrayAsArray", jsonv1.FormatByteArrayAsArray},
		{"FormatBytesWithLegacySemantics", jsonv1.FormatBytesWithLegacySemantics},
		{"FormatDurationAsNano", jsonv1.FormatDurationAsNano},
		{"MatchCaseSensitiveDelimiter", jsonv1.MatchCaseSensitiveDelimiter},
		{"MergeWithLegacySemantics", jsonv1.MergeWithLegacySemantics},
		{"OmitEmptyWithLegacySemantics", jsonv1.OmitEmptyWithLegacySemantics},
		{"ParseBytesWithLooseRFC4648", jsonv1.ParseBytesWithLooseRFC4648},
		{"ParseTimeWithLooseRFC3339", jsonv1.ParseTimeWithLooseRFC3339},
		{"ReportErrorsWithLegacySemantics", jsonv1.ReportErrorsWithLegacySemantics},
		{"StringifyWithLegacySemantics", jsonv1.StringifyWithLegacySemantics},
		{"UnmarshalArrayFromAnyLength", jsonv1.UnmarshalArrayFromAnyLength},
	}
)

type coder interface {
	Options() json.Options
	StackDepth() int
	StackIndex(int) (jsontext.Kind, int64)
	StackPointer() jsontext.Pointer
}

// LogEncoder records a call with all the state that the encoder shows.
func LogEncoder(name string, enc *jsontext.Encoder) { logCoder(name, enc, enc.OutputOffset()) }

// LogDecoder records a call with all the state that the decoder shows.
func LogDecoder(name string, dec *jsontext.Decoder) { logCoder(name, dec, dec.InputOffset()) }

func logCoder(name string, c coder, offset int64) {
	if calls == nil {
		return
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s depth %d", name, c.StackDepth())
	opts := c.Options()
	for _, group := range [][]Switch{V2Switches, TextSwitches, RawSwitches, V1Switches} {
		for _, s := range group {
			if on, present := json.GetOption(opts, s.Set); present {
				// The capitals name the option and keep the line short.
				b.WriteString(map[bool]string{true: " +", false: " -"}[on])
				b.WriteString(strings.Map(dropLower, s.Name))
			}
		}
	}
	indent, _ := json.GetOption(opts, jsontext.WithIndent)
	prefix, _ := json.GetOption(opts, jsontext.WithIndentPrefix)
	marshalers, _ := json.GetOption(opts, json.WithMarshalers)
	unmarshalers, _ := json.GetOption(opts, json.WithUnmarshalers)
	fmt.Fprintf(&b, " indent %q %q functions %t %t", prefix, indent, marshalers != nil, unmarshalers != nil)
	fmt.Fprintf(&b, "%soffset %d pointer %q stack", positionMark, offset, c.StackPointer())
	for i := range c.StackDepth() + 1 {
		kind, n := c.StackIndex(i)
		fmt.Fprintf(&b, " %q%d", byte(kind), n)
	}
	calls = append(calls, b.String())
}

func dropLower(c rune) rune {
	if 'a' <= c && c <= 'z' {
		return -1
	}
	return c
}

// WholeValue writes and reads one raw value.
type WholeValue struct{ S Script }

func (v WholeValue) MarshalJSONTo(enc *jsontext.Encoder) error {
	LogEncoder("WholeValue.MarshalJSONTo", enc)
	if err := Obey("with", string(v.S)); err != nil {
		return err
	}
	return enc.WriteValue(v.S.text())
}

func (v *WholeValue) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	LogDecoder("WholeValue.UnmarshalJSONFrom", dec)
	value, err := dec.ReadValue()
	if err != nil {
		return err
	}
	return absorb("read", &v.S, value)
}

// ByTokens works token by token, and looks at the coder on the way.
type ByTokens struct{ T string }

func (v *ByTokens) MarshalJSONTo(enc *jsontext.Encoder) error {
	for _, t := range []jsontext.Token{jsontext.BeginObject, jsontext.String(v.T), jsontext.BeginArray, jsontext.Int(1), jsontext.EndArray, jsontext.EndObject} {
		if err := enc.WriteToken(t); err != nil {
			return err
		}
		if t.Kind() == '0' || t.Kind() == '}' {
			LogEncoder("ByTokens.MarshalJSONTo", enc)
		}
	}
	return nil
}

func (v *ByTokens) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	for depth, n := dec.StackDepth(), 0; n == 0 || dec.StackDepth() > depth; n++ {
		t, err := dec.ReadToken()
		if err != nil {
			return err
		}
		v.T += t.String()
		if n < 3 {
			LogDecoder("ByTokens.UnmarshalJSONFrom", dec)
		}
	}
	return nil
}

// Delegate passes the coder on, which shows options that have no public getter.
type Delegate struct{ V *any }

func (v Delegate) MarshalJSONTo(enc *jsontext.Encoder) error {
	LogEncoder("Delegate.MarshalJSONTo", enc)
	return library().MarshalEncode(enc, v.V)
}

func (v *Delegate) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	LogDecoder("Delegate.UnmarshalJSONFrom", dec)
	return library().UnmarshalDecode(dec, &v.V)
}

// Quantity delegates a number to the standard library on both sides, which the string option reaches.
type Quantity int

func (v Quantity) MarshalJSONTo(enc *jsontext.Encoder) error {
	LogEncoder("Quantity.MarshalJSONTo", enc)
	return json.MarshalEncode(enc, int(v))
}

func (v *Quantity) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	LogDecoder("Quantity.UnmarshalJSONFrom", dec)
	return json.UnmarshalDecode(dec, (*int)(v))
}

// Declines leaves the work to its next method, or to the default for its kind.
type Declines struct{ S Script }

func (v Declines) MarshalJSON() ([]byte, error) { return v.S.emit("Declines.MarshalJSON") }

func (Declines) MarshalJSONTo(enc *jsontext.Encoder) error {
	LogEncoder("Declines.MarshalJSONTo", enc)
	return errors.ErrUnsupported
}

func (*Declines) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	LogDecoder("Declines.UnmarshalJSONFrom", dec)
	LogCall("peeked", dec.PeekKind().String())
	return errors.ErrUnsupported
}

// Unruly writes or reads too little or too much, and may swallow the coder's errors.
type Unruly struct{ Mode uint8 }

func (v Unruly) MarshalJSONTo(enc *jsontext.Encoder) error {
	LogEncoder("Unruly.MarshalJSONTo", enc)
	word := jsontext.String("x")
	scripts := [][]jsontext.Token{{word}, {word}, {}, {word, word}, {jsontext.BeginArray}, {jsontext.EndArray, word}, {word, jsontext.EndObject}}
	for _, t := range scripts[int(v.Mode)%len(scripts)] {
		LogCall("wrote", fmt.Sprint(enc.WriteToken(t) == nil))
	}
	return [...]error{nil, nil, nil, errors.ErrUnsupported, &json.SemanticError{Err: ErrUser}}[v.Mode%5]
}

func (v *Unruly) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	LogDecoder("Unruly.UnmarshalJSONFrom", dec)
	v.Mode++
	if legacy, _ := json.GetOption(dec.Options(), jsonv1.ReportErrorsWithLegacySemantics); legacy {
		// Here the standard library goes on after the error, and would try an unread element for ever.
		return cmp.Or(dec.SkipValue(), ErrUser)
	}
	switch dec.PeekKind() {
	case 't':
		return nil
	case 'f':
		_ = dec.SkipValue()
		return errors.ErrUnsupported
	case 'n':
		_ = dec.SkipValue()
		_, _ = dec.ReadToken()
		return nil
	case '[':
		_, err := dec.ReadToken()
		return err
	case '{':
		return &json.SemanticError{Err: ErrUser}
	}
	return dec.SkipValue()
}
