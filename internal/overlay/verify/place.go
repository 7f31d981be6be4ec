package verify

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/wire"
)

// step returns the part of a JSON Pointer that enters the member with this name.
func step(name string) string { return string(wire.AppendPointerToken(nil, name)) }

const hiddenStep = "/*"

// textPlace returns the JSON Pointer of the first byte of want that got lacks.
// It reads the text itself, because jink's own reader is what is in doubt.
func textPlace(want, got []byte, fieldNames map[string]bool) string {
	type container struct {
		isArray bool
		index   int
		name    []byte // nil until the member's colon
	}
	var (
		open              []container
		inString, escaped bool
		start, end        int // of the last string
	)
	for i := 0; i < len(want) && i < len(got) && want[i] == got[i]; i++ {
		switch c, top := want[i], len(open)-1; {
		case inString:
			inString, escaped, end = escaped || c != '"', !escaped && c == '\\', i
		case c == '"':
			inString, start = true, i+1
		case c == '[' || c == '{':
			open = append(open, container{isArray: c == '['})
		case top < 0:
		case c == ']' || c == '}':
			open = open[:top]
		case c == ':':
			open[top].name = want[start:end]
		case c == ',':
			open[top].index, open[top].name = open[top].index+1, nil
		}
	}
	var place strings.Builder
	for _, c := range open {
		switch {
		case c.isArray:
			place.WriteString(step(strconv.Itoa(c.index)))
		case c.name == nil:
		case fieldNames[string(c.name)]:
			place.WriteString(step(string(c.name)))
		default:
			place.WriteString(hiddenStep)
		}
	}
	return place.String()
}

// valuePlace returns the JSON Pointer of a difference between two decoded values, if they have one.
func valuePlace(want, got reflect.Value) (place string, differs bool) {
	if !want.IsValid() || !got.IsValid() || want.Type() != got.Type() {
		return "", want.IsValid() || got.IsValid()
	}
	if isShared(want, got) {
		return "", false
	}
	switch want.Kind() {
	case reflect.Pointer, reflect.Interface:
		return valuePlace(want.Elem(), got.Elem())
	case reflect.Struct:
		for i := range want.NumField() {
			if place, differs = valuePlace(want.Field(i), got.Field(i)); differs {
				if name := memberName(want.Type().Field(i)); name != "" {
					place = step(name) + place
				}
				return place, true
			}
		}
		return "", false
	case reflect.Slice, reflect.Array:
		for i := range min(want.Len(), got.Len()) {
			if place, differs = valuePlace(want.Index(i), got.Index(i)); differs {
				if want.Type().Elem().Kind() == reflect.Uint8 { // one string or raw value
					return "", true
				}
				return step(strconv.Itoa(i)) + place, true
			}
		}
		return "", want.Len() != got.Len() || want.IsZero() != got.IsZero()
	case reflect.Map:
		return mapPlace(want, got)
	case reflect.Float32, reflect.Float64:
		return "", math.Float64bits(want.Float()) != math.Float64bits(got.Float())
	case reflect.Complex64, reflect.Complex128: // only a method makes one, and it may be NaN
		return "", false
	case reflect.Func:
		return "", want.IsNil() != got.IsNil()
	case reflect.String:
		return "", want.String() != got.String()
	case reflect.Bool:
		return "", want.Bool() != got.Bool()
	}
	switch { // Value.Equal would add 10 KB to every program
	case want.CanInt():
		return "", want.Int() != got.Int()
	case want.CanUint():
		return "", want.Uint() != got.Uint()
	}
	return "", want.Pointer() != got.Pointer()
}

// isShared reports whether two values refer to the same memory: a time.Location, or
// what a user's method has built. It may hold cycles, and others may be writing to it.
func isShared(want, got reflect.Value) bool {
	switch want.Kind() {
	case reflect.Pointer, reflect.Map:
		return want.Pointer() == got.Pointer()
	case reflect.Slice:
		return want.Pointer() == got.Pointer() && want.Len() == got.Len()
	}
	return false
}

func mapPlace(want, got reflect.Value) (place string, differs bool) {
	if want.Len() != got.Len() || want.IsNil() != got.IsNil() {
		return "", true
	}
	switch want.Type().Key().Kind() {
	case reflect.Pointer, reflect.Struct, reflect.Array, reflect.Interface:
		return "", false // such keys can hold addresses, so one map's keys do not find the other's
	}
	for entry := want.MapRange(); entry.Next(); {
		if place, differs = valuePlace(entry.Value(), got.MapIndex(entry.Key())); differs {
			return hiddenStep + place, true
		}
	}
	return "", false
}
