package jsonptr

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// Raw returns the text of the value at pointer. The result points into doc and
// has no spare capacity.
func Raw(doc []byte, pointer string, opts ...rawjson.Option) (json.RawMessage, error) {
	tokens, err := appendTokens(make([]string, 0, 8), pointer)
	if err != nil {
		return nil, err
	}
	p, err := locate(doc, pointer, tokens, opts)
	if err != nil {
		return nil, err
	}
	return doc[p.Start:p.End:p.End], nil
}

// Get decodes the value at pointer as [json.Unmarshal] does. The error is
//
//   - [ErrNotFound] if there is no such value;
//   - [ErrNull] if it is null and T cannot be nil;
//   - [ErrType] if it, or a value in it, is of the wrong type;
//   - [ErrOverflow] if it, or a number in it, does not fit.
//
// With an error, the result is the zero T.
func Get[T any](doc []byte, pointer string, opts ...rawjson.Option) (T, error) {
	var value, zero T
	raw, err := Raw(doc, pointer, opts...)
	if err != nil {
		return zero, err
	}
	if raw[0] == 'n' {
		switch reflect.TypeFor[T]().Kind() {
		case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice:
		default:
			return zero, &Error{pointer, ErrNull}
		}
	}
	if err := json.Unmarshal(raw, &value); err != nil {
		return zero, &Error{pointer, classify(err)}
	}
	return value, nil
}

// classify adds ErrType or ErrOverflow to a type mismatch, which json reports
// alike for both.
func classify(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	reason := ErrType
	if number, ok := strings.CutPrefix(mismatch.Value, "number "); ok && mismatch.Type != nil {
		kind := mismatch.Type.Kind()
		integer := reflect.Int <= kind && kind <= reflect.Uintptr
		float := kind == reflect.Float32 || kind == reflect.Float64 || kind == reflect.Interface
		if rawjson.Valid(number) && (float || integer && strings.Trim(number, "-0123456789") == "") {
			reason = ErrOverflow
		}
	}
	return fmt.Errorf("%w: %w", reason, err)
}
