package web

import (
	"encoding"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/jink-json/jink/json"
)

// describe words a decoding error in JSON's own terms. It never uses the
// error's text, which names Go types and quotes the body.
func describe(err error) string {
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return "expected a base64 string"
	}
	if e, ok := errors.AsType[*time.ParseError](err); ok && e.Layout == time.RFC3339 {
		return "expected an RFC 3339 time"
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Type != nil {
		found, _, _ := strings.Cut(e.Value, " ")
		if want, kind := expected(e.Type); want != "" {
			// A value of the right kind was refused for what it holds. Numbers are the
			// only ones for which want says what that must be.
			if found != kind || kind == "number" {
				return "expected " + want
			}
		}
	}
	if strings.HasPrefix(err.Error(), "json: unknown field ") {
		return "unknown name"
	}
	return "invalid value"
}

// expected says what decodes into t: in words, and as an UnmarshalTypeError would name its kind.
func expected(t reflect.Type) (want, kind string) {
	for t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	switch p := reflect.PointerTo(t); {
	case t == reflect.TypeFor[time.Time]():
		return "an RFC 3339 time", ""
	case t == reflect.TypeFor[json.Number]():
		return "a number", "number"
	case p.Implements(reflect.TypeFor[json.Unmarshaler]()):
		return "", ""
	case p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "a string", "string"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "true or false", "bool"
	case reflect.String:
		return "a string", "string"
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		most := int64(math.MaxInt64) >> (64 - t.Bits())
		return fmt.Sprintf("an integer from %d to %d", -most-1, most), "number"
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return fmt.Sprintf("an integer from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits())), "number"
	case reflect.Float32, reflect.Float64:
		return fmt.Sprintf("a number that fits %d-bit floating point", t.Bits()), "number"
	case reflect.Slice, reflect.Array:
		if t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 {
			return "a base64 string", ""
		}
		return "an array", "array"
	case reflect.Map, reflect.Struct:
		return "an object", "object"
	}
	return "", ""
}
