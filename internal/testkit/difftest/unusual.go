package difftest

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"strings"
)

// This file restates the table of hand-overs in docs/compatibility.md.

// mayHandOver reports whether the trial's value or input is in that table.
func (trial Trial) mayHandOver() bool {
	if trial.MayHandOver || trial.Subject == nil {
		return trial.MayHandOver
	}
	s := survey{types: map[reflect.Type]bool{}, pointers: map[uintptr]bool{}, input: trial.Input, functions: trial.Functions}
	return s.value(reflect.ValueOf(trial.Subject()))
}

type survey struct {
	types     map[reflect.Type]bool
	pointers  map[uintptr]bool
	input     []byte // nil when encoding
	functions bool
}

func (s *survey) value(v reflect.Value) bool {
	if !v.IsValid() {
		return false
	}
	if s.typ(v.Type()) {
		return true
	}
	switch v.Kind() {
	case reflect.Interface:
		nilMarshaler := v.NumMethod() > 0 && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil()
		return nilMarshaler || s.value(v.Elem())
	case reflect.Pointer:
		seen := s.pointers[v.Pointer()] && v.Type().Elem().Kind() == reflect.Interface
		s.pointers[v.Pointer()] = true
		return !seen && s.value(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type() != timeType && s.value(v.Field(i)) {
				return true
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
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
	quotedNull := bytes.Contains(s.input, []byte(`"null"`))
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
