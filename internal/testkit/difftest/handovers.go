package difftest

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// handOvers is the table of that name in docs/compatibility.md: the only calls
// that may succeed through the standard library. A trial counts for the first that covers it.
var handOvers = []*Waiver{
	{"Without the bridge", 100, func(s *survey) bool {
		return !bridged() && (s.Traits&(OnCoder|Functions|ReformatsRaw|RepairsRaw) != 0 || s.hasType(takesCoder) ||
			s.has(FromReader) && s.hasType(isInterface) ||
			s.encodes() && (s.hasMapWithKey(mayNotBeString) || s.hasValue(hasAwkwardFallback) || s.hasValue(isNilInInterface)))
	}},
	{"Some but not all of", 2.5, func(s *survey) bool { return s.has(MixedLegacy) }},
	{"`CanonicalizeRawInts`", 0.4, func(s *survey) bool { return s.has(ReformatsRaw) && writesRawText(s) }},
	{"Raw text with invalid UTF-8", 0.2, func(s *survey) bool {
		return s.has(RepairsRaw) && writesRawText(s) && invalidText.MatchString(Dump(s.Subject()))
	}},
	{"Encoding a map whose keys", 3.5, func(s *survey) bool {
		return s.encodes() && s.hasMapWithKey(func(key reflect.Type) bool { return s.has(Functions) || takesCoder(key) || mayNotBeString(key) })
	}},
	{"Decoding a map whose keys", 1.5, func(s *survey) bool {
		return !s.encodes() && (s.has(CoderFunctions) && s.hasType(isInterface) || s.hasMapWithKey(func(key reflect.Type) bool {
			return s.has(CoderFunctions) || takesCoder(key) || s.has(Functions) && (isInterface(key) || key.Kind() == reflect.Pointer)
		}))
	}},
	{"in the place of a name", 1.5, func(s *survey) bool {
		return s.has(OnCoder) || s.hasType(func(t reflect.Type) bool { return t.Name() == "Ordered" })
	}},
	{"Encoding an embedded map or raw value", 0.3, func(s *survey) bool { return s.encodes() && s.hasValue(hasAwkwardFallback) }},
	{"a type that contains a `format:` tag", 0.2, func(s *survey) bool { return s.decodesAsV1() && s.hasTag("format:") }},
	{"v1's oddities", 0.2, func(s *survey) bool {
		quotedNull := nullInQuotes.Match(s.Input) && (s.hasTag(",string") || s.hasMapWithKey(func(reflect.Type) bool { return true }))
		return !s.has(NoLegacy) && (quotedNull || hasBase64OfWrongLength(s) || s.encodes() && s.hasValue(isNilInInterface))
	}},
}

var (
	invalidText  = regexp.MustCompile(`\\x[89a-f]|\\u[dD][89a-fA-F]`) // in a dump
	nullInQuotes = regexp.MustCompile(`"(n|\\u006[eE])(u|\\u0075)(l|\\u006[cC]){2}"`)
	stringToken  = regexp.MustCompile(`("(?:[^"\\]|\\.)*")(\s*:)?`) // the second group marks a name
)

func isInterface(t reflect.Type) bool { return t.Kind() == reflect.Interface }

func takesCoder(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t != numberType && (hasMethod(t, "MarshalJSONTo") || hasMethod(t, "UnmarshalJSONFrom"))
}

func writesRawText(s *survey) bool {
	return s.encodes() && (s.has(Functions) || s.hasType(func(t reflect.Type) bool { return t == numberType || hasMethod(t, "MarshalJSON") }))
}

func mayNotBeString(key reflect.Type) bool {
	kind := key.Kind()
	if kind == reflect.Interface || kind == reflect.Pointer || key != timeType && hasMethod(key, "MarshalJSON") {
		return true
	}
	_, isText := key.MethodByName("MarshalText")
	return !isText && kind != reflect.String && (kind < reflect.Int || kind > reflect.Float64)
}

// hasAwkwardFallback reports whether v is a struct that embeds invalid text, or a name that may match a field.
func hasAwkwardFallback(v reflect.Value) bool {
	withoutDelimiters := strings.NewReplacer("_", "", "-", "").Replace
	return slices.ContainsFunc(fallbacks(v), func(fallback reflect.Value) bool {
		if fallback.Kind() != reflect.Map {
			if invalidText.MatchString(Dump(string(fallback.Bytes()))) {
				return true
			}
			var object map[string]json.RawMessage
			_ = json.Unmarshal(fallback.Bytes(), &object)
			fallback = reflect.ValueOf(object)
		}
		return slices.ContainsFunc(fallback.MapKeys(), func(name reflect.Value) bool {
			return invalidText.MatchString(Dump(name.String())) || slices.ContainsFunc(members(v.Type(), 0), func(f reflect.StructField) bool {
				return strings.EqualFold(withoutDelimiters(jsonName(f)), withoutDelimiters(name.String()))
			})
		})
	})
}

func hasBase64OfWrongLength(s *survey) bool {
	return slices.ContainsFunc(stringToken.FindAllSubmatch(s.Input, -1), func(token [][]byte) bool {
		var text string
		if len(token[2]) > 0 || json.Unmarshal(token[1], &text) != nil {
			return false
		}
		data, err := base64.StdEncoding.DecodeString(text)
		return err == nil && s.hasType(func(t reflect.Type) bool {
			return t.Kind() == reflect.Array && t.Elem().Kind() == reflect.Uint8 && t.Len() != len(data)
		})
	})
}

func isNilInInterface(v reflect.Value) bool {
	return v.Kind() == reflect.Interface && v.NumMethod() > 0 && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil()
}
