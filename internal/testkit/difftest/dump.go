package difftest

import (
	"errors"
	"fmt"
	"go/token"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Dump prints v so that two values print alike only if a caller could not tell
// them apart: nil differs from empty, -0 from 0, and no address appears.
// Struct fields that are zero are left out.
func Dump(v any) string { return string(appendDump(nil, reflect.ValueOf(v))) }

func typeName(t reflect.Type) string {
	return strings.NewReplacer("difftest.", "", "interface {}", "any", `\"`, `'`).Replace(fmt.Sprint(t))
}

func appendDump(dst []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Invalid:
		return append(dst, "nil"...)
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice, reflect.Chan, reflect.Func:
		if v.IsNil() {
			return append(dst, "nil"...)
		}
	}
	switch v.Kind() {
	case reflect.String:
		return strconv.AppendQuote(dst, v.String())
	case reflect.Pointer:
		return appendDump(append(dst, '&'), v.Elem())
	case reflect.Interface:
		dst = append(append(dst, v.Elem().Type().String()...), '(')
		return append(appendDump(dst, v.Elem()), ')')
	case reflect.Struct:
		return appendStruct(dst, v)
	case reflect.Map:
		var entries []string
		for key, elem := range v.Seq2() {
			entries = append(entries, string(appendDump(append(appendDump(nil, key), ':'), elem)))
		}
		slices.Sort(entries)
		return fmt.Appendf(dst, "map%v", entries)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
			return fmt.Appendf(dst, "%#q", v.Bytes())
		}
		dst = append(dst, '[')
		for i := range v.Len() {
			dst = append(appendDump(dst, v.Index(i)), ' ')
		}
		return closeWith(dst, ']')
	case reflect.Bool:
		return strconv.AppendBool(dst, v.Bool())
	}
	switch {
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(dst, v.Uint(), 10)
	case v.CanFloat():
		return strconv.AppendFloat(dst, v.Float(), 'g', -1, v.Type().Bits())
	}
	return append(dst, v.Kind().String()...)
}

func appendStruct(dst []byte, v reflect.Value) []byte {
	if v.Type() == timeType && v.CanInterface() {
		t := v.Interface().(time.Time)
		return fmt.Appendf(dst, "%v in %q", t, t.Location())
	}
	dst = append(dst, '{')
	for i := range v.NumField() {
		// IsZero holds for -0 too, so only what prints as zero may go.
		start := len(dst)
		dst = append(appendDump(append(append(dst, v.Type().Field(i).Name...), ':'), v.Field(i)), ' ')
		if v.Field(i).IsZero() && !strings.Contains(string(dst[start:]), "-0") {
			dst = dst[:start]
		}
	}
	return closeWith(dst, '}')
}

func closeWith(dst []byte, bracket byte) []byte {
	if dst[len(dst)-1] == ' ' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, bracket)
}

var sentinels = append([]error{io.EOF, io.ErrUnexpectedEOF, errors.ErrUnsupported, strconv.ErrRange, strconv.ErrSyntax, ErrUser}, dialectSentinels...)

// DescribeError prints all that a caller can learn from err: its text, and for
// each error that it wraps, the exported type and fields or the sentinel.
func DescribeError(err error) string {
	if err == nil {
		return "nil"
	}
	text := strconv.Quote(err.Error())
	for e := err; e != nil; e = errors.Unwrap(e) {
		v := reflect.Indirect(reflect.ValueOf(e))
		if v.Comparable() && slices.Contains(sentinels, e) {
			text += fmt.Sprintf("\n  the sentinel %q", e)
		}
		if v.Kind() != reflect.Struct || !token.IsExported(v.Type().Name()) {
			continue
		}
		text += "\n  " + reflect.TypeOf(e).String()
		for field, value := range v.Fields() {
			if !field.IsExported() {
				continue
			}
			switch value := value.Interface().(type) {
			case error:
			case reflect.Value:
				text += fmt.Sprintf(" %s=%v", field.Name, value.Kind())
			case reflect.Type:
				text += fmt.Sprintf(" %s=%s", field.Name, typeName(value))
			default:
				text += fmt.Sprintf(" %s=%s", field.Name, Dump(value))
			}
		}
	}
	return text
}
