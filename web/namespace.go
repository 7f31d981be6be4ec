package web

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/trail"
)

// pointerOf turns a path of Go names into v, such as "Order.Items[0].SKU", into a
// JSON Pointer. It stops at the first step that JSON does not have.
func pointerOf(namespace string, v reflect.Value) string {
	if v = concrete(v); !v.IsValid() {
		return ""
	}
	path := namespace
	if v.Kind() == reflect.Struct {
		var ours bool
		if path, ours = strings.CutPrefix(namespace, v.Type().Name()); !ours {
			return ""
		}
	}
	var pointer []byte
	for path != "" && len(pointer) <= maxPointer {
		var token string
		switch v.Kind() {
		case reflect.Struct:
			token, v, path = intoField(v, strings.TrimPrefix(path, "."))
		case reflect.Slice, reflect.Array:
			token, v, path = intoElement(v, path)
		case reflect.Map:
			token, v, path = intoEntry(v, path)
		default:
			v = reflect.Value{}
		}
		if !v.IsValid() {
			break
		}
		pointer, v = trail.AppendToken(pointer, []byte(token)), concrete(v)
	}
	return string(pointer)
}

// concrete follows pointers and interfaces. The result is invalid if one is nil.
func concrete(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// The next three take one step along path. Their value is invalid if there is no such step.

func intoField(v reflect.Value, path string) (token string, _ reflect.Value, rest string) {
	for _, f := range fields.Of(v.Type()).Fields {
		// The path names the embedded structs that JSON leaves out.
		names := append(slices.Clip(f.Via), f.Declaration(v.Type()).Name)
		rest, ok := strings.CutPrefix(path, strings.Join(names, "."))
		if !ok || rest != "" && rest[0] != '.' && rest[0] != '[' {
			continue
		}
		for _, name := range names {
			if v = concrete(v); !v.IsValid() {
				return f.Name, reflect.Zero(f.Type), rest
			}
			v = v.FieldByName(name)
		}
		return f.Name, v, rest
	}
	return "", reflect.Value{}, ""
}

func intoElement(v reflect.Value, path string) (token string, _ reflect.Value, rest string) {
	token, rest, _ = strings.Cut(strings.TrimPrefix(path, "["), "]")
	if k, err := strconv.Atoi(token); err == nil && 0 <= k && k < v.Len() {
		return token, v.Index(k), rest
	}
	return "", reflect.Value{}, ""
}

func intoEntry(v reflect.Value, path string) (token string, _ reflect.Value, rest string) {
	path = strings.TrimPrefix(path, "[")
	keyType := v.Type().Key()
	if keyType.Kind() != reflect.String {
		token, rest, _ = strings.Cut(path, "]")
		elem := v.Type().Elem()
		return token, reflect.New(fields.Indirect(elem)), rest
	}
	// A key may hold brackets itself, so the map is asked which one ends it.
	for end := min(len(path)-1, maxPointer); end >= 0; end-- {
		if path[end] != ']' {
			continue
		}
		if elem := v.MapIndex(reflect.ValueOf(path[:end]).Convert(keyType)); elem.IsValid() {
			return path[:end], elem, path[end+1:]
		}
	}
	return "", reflect.Value{}, ""
}
