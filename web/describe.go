package web

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/jink-json/jink/json"
)

// Problems are worded in JSON's own terms. The text of an error is never shown, as
// it may name Go types and quote the body; Invalid is the one exception.

const (
	invalidValue  = "invalid value"
	duplicateName = "duplicate name"
	required      = "a value is required"
	rounded       = "the integer has too many digits to be kept exactly"
	expectedTime  = "expected an RFC 3339 time"
	expectedBytes = "expected a base64 string"
)

// A format is a kind of value that well-known types decode. This package imports
// none of them, so it knows them by their names and by how their errors begin.
type format struct {
	detail string
	types  []string // the ends of their names, as reflect writes them
	errors []string
}

var formats = []format{
	{"expected a UUID", []string{"UUID"}, []string{"invalid UUID", "invalid uuid", "invalid urn prefix", "uuid: "}},
	{"expected a ULID", []string{"ULID"}, []string{"ulid: "}},
	{"expected a decimal number", []string{"Decimal", "big.Float", "big.Rat"}, []string{"error decoding string"}},
	{"expected an integer", []string{"big.Int"}, nil},
	{"expected an IP address", []string{"netip.Addr", "net.IP"}, []string{"ParseAddr(", "invalid IP address"}},
	{"expected an IP address and a port", []string{"netip.AddrPort"}, nil},
	{"expected an IP address with a prefix length, as in 192.0.2.0/24", []string{"netip.Prefix"}, []string{"netip.ParsePrefix(", "invalid CIDR address"}},
	{"expected a regular expression", []string{"regexp.Regexp"}, []string{"error parsing regexp"}},
	{"expected a duration, as in 1h30m", nil, []string{"time: invalid duration", "time: unknown unit", "time: missing unit"}},
}

// describeFormat says what t takes, if it is one of the formats or embeds only that.
func describeFormat(t reflect.Type) (detail string, known bool) {
	t = indirect(t)
	if t == nil {
		return "", false
	}
	for _, f := range formats {
		if slices.ContainsFunc(f.types, func(end string) bool { return t.Name() != "" && strings.HasSuffix(t.String(), end) }) {
			return f.detail, true
		}
	}
	if t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Anonymous && t.Field(0).Type.Kind() != reflect.Pointer {
		return describeFormat(t.Field(0).Type)
	}
	return "", false
}

// describeRefusal words an error that is not meant for the client, from a decoding method of t.
func describeRefusal(t reflect.Type, err error) string {
	if detail, known := describeFormat(t); known {
		return detail
	}
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return expectedBytes
	}
	if e, ok := errors.AsType[*time.ParseError](err); ok {
		return expectedLayout(e.Layout)
	}
	if _, nested := errors.AsType[*Error](err); nested {
		return invalidValue
	}
	for ; err != nil; err = errors.Unwrap(err) {
		text := err.Error()
		for _, f := range formats {
			if slices.ContainsFunc(f.errors, func(start string) bool { return strings.HasPrefix(text, start) }) {
				return f.detail
			}
		}
	}
	return invalidValue
}

func expectedLayout(layout string) string {
	// A method may parse the text with its quotes.
	layout = strings.Trim(layout, `"`)
	if layout == time.RFC3339 || layout == time.RFC3339Nano {
		return expectedTime
	}
	return "expected a time like " + time.Date(2001, time.December, 31, 23, 59, 58, 0, time.UTC).Format(layout)
}

func indirect(t reflect.Type) reflect.Type {
	for t != nil && t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	return t
}

// mismatch says what t takes, given a value that does not fit it.
func mismatch(t reflect.Type, value []byte, quoted bool) string {
	t = indirect(t)
	if t == nil {
		return invalidValue
	}
	// Where the kind of value is right, naming that kind would not help.
	unless := func(kind, detail string) string {
		if bytes.HasPrefix(value, []byte(kind)) {
			return invalidValue
		}
		return detail
	}
	p := reflect.PointerTo(t)
	readsJSON, readsText := p.Implements(reflect.TypeFor[json.Unmarshaler]()), p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	if detail, known := describeFormat(t); known && (readsJSON || readsText) {
		return detail
	}
	switch {
	case t == reflect.TypeFor[time.Time]():
		return expectedTime
	case t == reflect.TypeFor[json.Number]() && quoted:
		return "expected a quoted number"
	case t == reflect.TypeFor[json.Number]():
		return "expected a number"
	case readsJSON:
		return invalidValue
	case readsText:
		return unless(`"`, "expected a string")
	}
	if quoted && value[0] == '"' {
		value = value[1 : len(value)-1]
	} else if quoted {
		value = nil // it is the quotes that are missing, whatever the number
	}
	switch kind, numbers := t.Kind(), describeNumbers(t, value); {
	case numbers == "a number" && quoted:
		return "expected a quoted number"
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
		return unless(`"`, "expected a string")
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return expectedBytes
	case kind == reflect.Array:
		return expectedArray(t)
	case kind == reflect.Slice:
		return unless("[", "expected an array")
	case kind == reflect.Map || kind == reflect.Struct:
		return unless("{", "expected an object")
	case kind == reflect.Interface && t.NumMethod() == 0: // only a number can be too much for it
		return "expected " + describeNumbers(reflect.TypeFor[float64](), value)
	}
	return invalidValue
}

func expectedArray(t reflect.Type) string {
	t = indirect(t)
	if t.Len() == 1 {
		return "expected an array of 1 element"
	}
	return fmt.Sprintf("expected an array of %d elements", t.Len())
}

// describeNumbers says which numbers t holds, as far as that explains why text does not fit.
// It returns nothing if t is not a numeric type.
func describeNumbers(t reflect.Type, text []byte) string {
	digits := bytes.TrimPrefix(text, []byte("-"))
	isNumber := len(digits) > 0 && '0' <= digits[0] && digits[0] <= '9' && len(bytes.Trim(digits, "0123456789.eE+-")) == 0
	isInteger := isNumber && len(bytes.Trim(digits, "0123456789")) == 0
	isNegative := len(digits) < len(text)

	var least int64
	var most uint64
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		least, most = math.MinInt64>>(64-t.Bits()), math.MaxInt64>>(64-t.Bits())
	case zero.CanUint():
		most = math.MaxUint64 >> (64 - t.Bits())
	case zero.CanFloat() && isNumber:
		return fmt.Sprintf("a number that fits %d-bit floating point", t.Bits())
	case zero.CanFloat():
		return "a number"
	default:
		return ""
	}
	detail := fmt.Sprintf("an integer from %d to %d", least, most)
	// A wide range is worth reading only for an integer that lies beyond it.
	if t.Bits() > 16 && (!isInteger || isNegative && least == 0) {
		detail = "an integer"
		if least == 0 {
			detail = "an integer of 0 or more"
		}
	}
	if isNumber && !isInteger {
		detail += ", with no fraction or exponent"
	}
	return detail
}
