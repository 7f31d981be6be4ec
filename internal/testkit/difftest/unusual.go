package difftest

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// This file restates the tables of hand-overs and of differences in docs/compatibility.md.

// mayHandOver reports whether the trial's value or input is among the hand-overs.
func (trial Trial) mayHandOver() bool {
	if trial.MayHandOver || trial.Subject == nil {
		return trial.MayHandOver
	}
	if trial.Input == nil && strings.Contains(trial.Call, "AllowInvalidUTF8(true)") && invalidText.MatchString(Dump(trial.Subject())) {
		return true
	}
	s := survey{types: map[reflect.Type]bool{}, pointers: map[uintptr]bool{}, input: trial.Input, functions: trial.Functions}
	return s.value(reflect.ValueOf(trial.Subject()))
}

var invalidText = regexp.MustCompile(`\\x[89a-f]|\\u[dD][89a-fA-F]`)

var nullInQuotes = regexp.MustCompile(`"(n|\\u006[eE])(u|\\u0075)(l|\\u006[cC]){2}"`)

// mayDiffer reports whether a failing trial is one of the differences that the same page lists
// for v1 decoding: into a held struct with a "format" tag, or an embedded raw value that is not an object,
// or past the point where the standard library has broken its own decoder.
func (trial Trial) mayDiffer(want *Outcome) bool {
	if slices.ContainsFunc(want.facts, func(f fact) bool { return strings.Contains(f.text, "is in an invalid state") }) {
		return true
	}
	isV2 := strings.Contains(trial.Call, "[") && !strings.Contains(trial.Call, "DefaultOptionsV1")
	if trial.Input == nil || trial.Subject == nil || isV2 {
		return false
	}
	v := trial.Subject()
	s := survey{types: map[reflect.Type]bool{}, pointers: map[uintptr]bool{}, onlyBadRaw: true}
	// A dump spells out a type only where an interface holds it.
	return strings.Contains(Dump(v), "format:") || s.value(reflect.ValueOf(v))
}

var brokenUnit = regexp.MustCompile(`invalid (escape sequence|surrogate pair|character '(\\+[xuU][0-9a-f]+|[^\x00-\x7f])')`)

// quotesMore reports whether both sides quote a broken escape or character from a
// reader, of which more may have arrived on one.
func (trial Trial) quotesMore(got, want string) bool {
	return (strings.HasPrefix(trial.Call, "Decoder") || strings.HasPrefix(trial.Call, "UnmarshalRead")) && brokenUnit.MatchString(got) && brokenUnit.MatchString(want)
}

type survey struct {
	types      map[reflect.Type]bool
	pointers   map[uintptr]bool
	input      []byte // nil when encoding
	functions  bool
	onlyBadRaw bool // look for nothing but an embedded raw value that is not an object
}

func (s *survey) value(v reflect.Value) bool {
	if !v.IsValid() {
		return false
	}
	if !s.onlyBadRaw && s.typ(v.Type()) {
		return true
	}
	switch v.Kind() {
	case reflect.Interface:
		nilMarshaler := v.NumMethod() > 0 && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil()
		return nilMarshaler && !s.onlyBadRaw || s.value(v.Elem())
	case reflect.Pointer:
		seen := s.pointers[v.Pointer()] && v.Type().Elem().Kind() == reflect.Interface
		s.pointers[v.Pointer()] = true
		return !seen && s.value(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if raw := reflect.Indirect(v.Field(i)); s.onlyBadRaw && strings.Contains(v.Type().Field(i).Tag.Get("json"), ",embed") &&
				raw.Kind() == reflect.Slice && raw.Type() == reflect.TypeFor[json.RawMessage]() && raw.Len() > 0 && !bytes.HasSuffix(bytes.TrimSpace(raw.Bytes()), []byte("}")) {
				return true
			}
			if v.Type() != timeType && s.value(v.Field(i)) {
				return true
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		if v.Kind() == reflect.Slice { // v1 merges into spare capacity too
			v = v.Slice(0, v.Cap())
		}
		for _, item := range v.Seq2() {
			if s.value(item) {
				return true
			}
		}
	}
	return false
}

func (s *survey) typ(t reflect.Type) bool {
	if s.types[t] {
		return false
	}
	s.types[t] = true
	for _, name := range []string{"MarshalJSONTo", "UnmarshalJSONFrom"} {
		if _, ok := reflect.PointerTo(t).MethodByName(name); ok && t != numberType {
			return true
		}
	}
	quotedNull := nullInQuotes.Match(s.input)
	switch t.Kind() {
	case reflect.Map:
		return quotedNull || s.functions && s.input == nil || oddKey(t.Key()) || s.typ(t.Key()) || s.typ(t.Elem())
	case reflect.Array:
		return s.input != nil && t.Elem().Kind() == reflect.Uint8 || s.typ(t.Elem())
	case reflect.Pointer, reflect.Slice:
		return s.typ(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			tag := f.Tag.Get("json")
			if strings.Contains(tag, "format:") || s.input == nil && strings.Contains(tag, ",embed") ||
				quotedNull && strings.Contains(tag, ",string") || s.typ(f.Type) {
				return true
			}
		}
	}
	return false
}

func oddKey(t reflect.Type) bool {
	pointer, kind := reflect.PointerTo(t), t.Kind()
	if pointer.Implements(reflect.TypeFor[json.Marshaler]()) && t != timeType {
		return true
	}
	scalar := kind == reflect.String || reflect.Int <= kind && kind <= reflect.Float64
	return !scalar && (kind == reflect.Interface || kind == reflect.Pointer || !t.Implements(reflect.TypeFor[encoding.TextMarshaler]()))
}
