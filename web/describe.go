package web

import (
	"encoding"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// Problems are worded in JSON's own terms. The text of an error is never used, as
// it may name Go types and quote the body; Invalid is the one exception.

const (
	invalidValue  = "invalid value"
	duplicateName = "duplicate name"
	required      = "a value is required"
	expectedTime  = "expected an RFC 3339 time"
	expectedBytes = "expected a base64 string"
)

func (r *report) addFinding(f decode.Finding) {
	if f.Kind != decode.UserError {
		r.add(Problem{Detail: describe(f, r.body[f.Offset]), Pointer: f.Pointer}, f.Offset)
		return
	}
	problems := problemsIn(f.Err, reflect.Value{})
	if e, ok := errors.AsType[*json.UnmarshalTypeError](f.Err); ok && len(problems) == 1 && problems[0].Detail == invalidValue {
		problems[0] = r.describeNested(f, *e)
	}
	if f.Cut || f.InName {
		for k := range problems {
			problems[k].Pointer = ""
		}
	}
	r.addWithin(f.Pointer, f.Offset, problems)
}

// describe words a fault that the engine has found in the value that starts with first.
func describe(f decode.Finding, first byte) string {
	switch f.Kind {
	case decode.UnknownName:
		return "unknown name"
	case decode.DuplicateName:
		return duplicateName
	case decode.Missing:
		return required
	case decode.Mismatch:
		if f.InName {
			return mismatch(f.Type, 0, false) + " as the name"
		}
		return mismatch(f.Type, first, f.Quoted)
	}
	return invalidValue
}

// describeNested words e, which a method got from decoding its own value. The pointer leads on from that value.
func (r *report) describeNested(f decode.Finding, e json.UnmarshalTypeError) Problem {
	value := r.body[f.Offset:walk.ValueEnd(r.body, f.Offset)]
	e.Offset -= int64(f.Offset - f.ErrBase)
	if at := rawjson.Explain(&e, value); at != nil {
		return Problem{Detail: mismatch(e.Type, value[at.Offset], false), Pointer: at.Pointer}
	}
	return Problem{Detail: mismatch(e.Type, value[0], false)}
}

// describePrivate words an error of the user's that is not meant for the client.
func describePrivate(err error) string {
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return expectedBytes
	}
	if e, ok := errors.AsType[*time.ParseError](err); ok && e.Layout == time.RFC3339 {
		return expectedTime
	}
	return invalidValue
}

// mismatch says what t takes, given a value that starts with first and does not fit.
func mismatch(t reflect.Type, first byte, quoted bool) string {
	for t != nil && t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	if t == nil {
		return invalidValue
	}
	// Where the kind of value is right, naming that kind would not help.
	unless := func(kind byte, detail string) string {
		if first == kind {
			return invalidValue
		}
		return detail
	}
	switch p := reflect.PointerTo(t); {
	case t == reflect.TypeFor[time.Time]():
		return expectedTime
	case t == reflect.TypeFor[json.Number]() && quoted:
		return "expected a quoted number"
	case t == reflect.TypeFor[json.Number]():
		return "expected a number"
	case p.Implements(reflect.TypeFor[json.Unmarshaler]()):
		return invalidValue
	case p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return unless('"', "expected a string")
	}
	switch kind, numbers := t.Kind(), numberRange(t); {
	case numbers != "" && quoted:
		return "expected a quoted number: " + numbers
	case numbers != "":
		return "expected " + numbers
	case kind == reflect.Bool && quoted:
		return "expected a quoted true or false"
	case kind == reflect.Bool:
		return "expected true or false"
	case kind == reflect.String && quoted:
		return "expected a quoted string inside a string"
	case kind == reflect.String:
		return unless('"', "expected a string")
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return expectedBytes
	case kind == reflect.Slice || kind == reflect.Array:
		return unless('[', "expected an array")
	case kind == reflect.Map || kind == reflect.Struct:
		return unless('{', "expected an object")
	case kind == reflect.Interface && t.NumMethod() == 0: // only a number can be too much for it
		return "expected " + numberRange(reflect.TypeFor[float64]())
	}
	return invalidValue
}

// numberRange says which numbers t holds, or nothing if it is not a numeric type.
func numberRange(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		most := int64(math.MaxInt64) >> (64 - t.Bits())
		return fmt.Sprintf("an integer from %d to %d", -most-1, most)
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return fmt.Sprintf("an integer from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
	case reflect.Float32, reflect.Float64:
		return fmt.Sprintf("a number that fits %d-bit floating point", t.Bits())
	}
	return ""
}

// cause returns the error for the server's log.
func cause(f decode.Finding) error {
	switch {
	case f.Err != nil:
		return f.Err
	case f.Kind == decode.NilEmbedded:
		return fmt.Errorf("web: %v embeds a pointer to an unexported struct, so %q cannot be set", f.Type, f.Pointer)
	case f.Kind == decode.Mismatch:
		return &json.UnmarshalTypeError{Value: "value", Type: f.Type, Offset: int64(f.Offset), Field: f.Pointer}
	}
	return fmt.Errorf("web: %s at %q (Go type %v)", describe(f, 0), f.Pointer, f.Type)
}
