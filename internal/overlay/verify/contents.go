package verify

import (
	"cmp"
	"encoding"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// contents says what can occur in a value of some type, without looking inside interfaces.
type contents struct {
	encodesItself, decodesItself bool // by a user's method
	hasInterface                 bool
	fieldNames                   map[string]bool
}

var (
	encodingMethods = append([]reflect.Type{
		reflect.TypeFor[interface{ MarshalJSON() ([]byte, error) }](),
		reflect.TypeFor[encoding.TextMarshaler](),
		reflect.TypeFor[encoding.TextAppender](),
		reflect.TypeFor[interface{ IsZero() bool }](),
	}, encoderMethods...)
	decodingMethods = append([]reflect.Type{
		reflect.TypeFor[interface{ UnmarshalJSON([]byte) error }](),
		reflect.TypeFor[encoding.TextUnmarshaler](),
	}, decoderMethods...)

	// The methods of these packages' types have no effects, and can run any number of times.
	harmlessPackages = []string{"encoding/json", "encoding/json/jsontext", "math/big", "net", "net/netip", "time"}

	knownContents sync.Map // reflect.Type to *contents
)

func contentsOf(t reflect.Type) *contents {
	if c, ok := knownContents.Load(t); ok {
		return c.(*contents)
	}
	c := &contents{fieldNames: map[string]bool{}}
	c.add(t, map[reflect.Type]bool{})
	knownContents.Store(t, c)
	return c
}

func (c *contents) add(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	if !slices.Contains(harmlessPackages, t.PkgPath()) {
		c.encodesItself = c.encodesItself || slices.ContainsFunc(encodingMethods, reflect.PointerTo(t).Implements)
		c.decodesItself = c.decodesItself || slices.ContainsFunc(decodingMethods, reflect.PointerTo(t).Implements)
	}
	switch t.Kind() {
	case reflect.Interface:
		c.hasInterface = true
	case reflect.Map:
		c.add(t.Key(), seen)
		c.add(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		c.add(t.Elem(), seen)
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); isVisible(f) {
				c.fieldNames[memberName(f)] = true
				c.add(f.Type, seen)
			}
		}
	}
}

func isVisible(f reflect.StructField) bool {
	return (f.IsExported() || f.Anonymous) && f.Tag.Get("json") != "-"
}

// memberName returns the name of a field in JSON, or "" if it has none of its own.
func memberName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	if f.Anonymous || !f.IsExported() {
		return name
	}
	return cmp.Or(name, f.Name)
}

// maxDepth is where a value is taken for a cycle.
const maxDepth = 1000

// everyType reports whether ok holds for the type of v and for the type inside
// each of its interfaces. It is false for a value too deep to tell.
func everyType(v reflect.Value, ok func(*contents) bool) bool { return everyTypeFrom(v, ok, 0) }

func everyTypeFrom(v reflect.Value, ok func(*contents) bool, depth int) bool {
	if !v.IsValid() {
		return true
	}
	c := contentsOf(v.Type())
	if !ok(c) || depth > maxDepth {
		return false
	}
	if !c.hasInterface {
		return true
	}
	all := true
	switch depth++; v.Kind() {
	case reflect.Interface, reflect.Pointer:
		all = everyTypeFrom(v.Elem(), ok, depth)
	case reflect.Slice, reflect.Array:
		for i := 0; all && i < v.Len(); i++ {
			all = everyTypeFrom(v.Index(i), ok, depth)
		}
	case reflect.Map:
		for entry := v.MapRange(); all && entry.Next(); {
			all = everyTypeFrom(entry.Key(), ok, depth) && everyTypeFrom(entry.Value(), ok, depth)
		}
	case reflect.Struct:
		for i := 0; all && i < v.NumField(); i++ {
			all = !isVisible(v.Type().Field(i)) || everyTypeFrom(v.Field(i), ok, depth)
		}
	}
	return all
}
