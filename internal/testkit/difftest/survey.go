package difftest

import (
	"reflect"
	"slices"
	"strings"
)

// Traits are the facts about a call that decide which waivers cover it. A call of package json with text in memory has none.
type Traits uint16

// The traits.
const (
	FromReader     Traits = 1 << iota
	ToWriter              // MarshalWrite
	OnCoder               // MarshalEncode or UnmarshalDecode
	NoLegacy              // none of v1's options is on
	MixedLegacy           // some but not all of v1's rules for methods, errors and ",string" are on
	ReformatsRaw          // an option reorders raw text or rewrites its numbers
	RepairsRaw            // AllowInvalidUTF8 without PreserveRawStrings
	Functions             // marshal or unmarshal functions are set
	CoderFunctions        // one of them takes a coder
)

// A survey is a trial, with every value and type that its subject reaches.
type survey struct {
	Trial
	values   []reflect.Value
	types    map[reflect.Type]bool
	visiting map[uintptr]bool // pointers to interfaces, which can form cycles
}

func newSurvey(trial Trial) *survey {
	s := &survey{Trial: trial, types: map[reflect.Type]bool{}, visiting: map[uintptr]bool{}}
	if trial.Subject != nil {
		s.addValue(reflect.ValueOf(trial.Subject()))
	}
	return s
}

func (s *survey) addValue(v reflect.Value) {
	if !v.IsValid() {
		return
	}
	s.values = append(s.values, v)
	s.addType(v.Type())
	switch v.Kind() {
	case reflect.Interface:
		s.addValue(v.Elem())
	case reflect.Pointer:
		if v.Type().Elem().Kind() == reflect.Interface {
			if s.visiting[v.Pointer()] {
				return
			}
			s.visiting[v.Pointer()] = true
		}
		s.addValue(v.Elem())
	case reflect.Struct:
		for i := 0; i < v.NumField() && v.Type() != timeType; i++ {
			s.addValue(v.Field(i))
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		if v.Kind() == reflect.Slice { // v1 merges into spare capacity too
			v = v.Slice(0, v.Cap())
		}
		for _, item := range v.Seq2() {
			s.addValue(item)
		}
	}
}

func (s *survey) addType(t reflect.Type) {
	if s.types[t] {
		return
	}
	s.types[t] = true
	switch t.Kind() {
	case reflect.Map:
		s.addType(t.Key())
		s.addType(t.Elem())
	case reflect.Array, reflect.Pointer, reflect.Slice:
		s.addType(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			s.addType(f.Type)
		}
	}
}

func (s *survey) has(traits Traits) bool { return s.Traits&traits == traits }
func (s *survey) encodes() bool          { return s.Input == nil }
func (s *survey) decodesAsV1() bool      { return !s.encodes() && !s.has(NoLegacy) }

func (s *survey) hasValue(match func(reflect.Value) bool) bool {
	return slices.ContainsFunc(s.values, match)
}

func (s *survey) hasType(match func(reflect.Type) bool) bool {
	for t := range s.types {
		if match(t) {
			return true
		}
	}
	return false
}

func (s *survey) hasMapWithKey(match func(reflect.Type) bool) bool {
	return s.hasType(func(t reflect.Type) bool { return t.Kind() == reflect.Map && match(t.Key()) })
}

// hasTag reports whether any field has a tag that contains option.
func (s *survey) hasTag(option string) bool {
	return s.hasType(func(t reflect.Type) bool { return hasTag(t, option) })
}

func hasTag(t reflect.Type, option string) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if strings.Contains(t.Field(i).Tag.Get("json"), option) {
			return true
		}
	}
	return false
}

func hasMethod(t reflect.Type, name string) bool {
	_, ok := reflect.PointerTo(t).MethodByName(name)
	return ok
}

// fallbacks returns the maps and raw values that v embeds for unknown members, at any depth of embedding.
func fallbacks(v reflect.Value) (found []reflect.Value) {
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		f, inner := v.Type().Field(i), reflect.Indirect(v.Field(i))
		embedded := strings.Contains(f.Tag.Get("json"), ",embed")
		switch {
		case embedded && (inner.Kind() == reflect.Map || inner.IsValid() && inner.Type() == rawType):
			found = append(found, inner)
		case embedded || f.Anonymous:
			found = append(found, fallbacks(inner)...)
		}
	}
	return found
}
