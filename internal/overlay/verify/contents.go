package verify

import (
	"cmp"
	"encoding"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// contents says what can occur in a value of some type, without looking inside interfaces.
type contents struct {
	decodesItself bool // by a user's method
	hasLock       bool // in the value's own fields
	hasInterface  bool
	fieldNames    map[string]bool
}

var (
	encodingMethods = append([]reflect.Type{
		reflect.TypeFor[jsonMarshaler](),
		reflect.TypeFor[encoding.TextMarshaler](),
		reflect.TypeFor[encoding.TextAppender](),
	}, encoderMethods...)
	decodingMethods = append([]reflect.Type{
		reflect.TypeFor[jsonUnmarshaler](),
		reflect.TypeFor[encoding.TextUnmarshaler](),
	}, decoderMethods...)

	knownContents sync.Map // reflect.Type to *contents
)

// hasAny reports whether t or *t has one of the methods, written by a user.
func hasAny(t reflect.Type, methods []reflect.Type) bool {
	return !isBuiltIn(t) && slices.ContainsFunc(methods, reflect.PointerTo(t).Implements)
}

func contentsOf(t reflect.Type) *contents {
	if c, ok := knownContents.Load(t); ok {
		return c.(*contents)
	}
	c := &contents{hasLock: hasLock(t), fieldNames: map[string]bool{}}
	c.add(t, map[reflect.Type]bool{})
	knownContents.Store(t, c)
	return c
}

func (c *contents) add(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	c.decodesItself = c.decodesItself || hasAny(t, decodingMethods)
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

// hasLock reports whether t holds a lock or an atomic value, or has a field that points to one.
func hasLock(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer:
		t = t.Elem()
	case reflect.Array:
		return hasLock(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasLock(t.Field(i).Type) {
				return true
			}
		}
	}
	return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic"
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

// fieldNamesIn returns the names of the struct fields in v, those inside interfaces included.
func fieldNamesIn(v reflect.Value) map[string]bool {
	s := nameSearch{names: map[string]bool{}, seen: map[*contents]bool{}, stepsLeft: 100_000}
	s.visit(v)
	return s.names
}

type nameSearch struct {
	names     map[string]bool
	seen      map[*contents]bool
	stepsLeft int // ends a cycle; a name that is missed is only hidden
}

func (s *nameSearch) visit(v reflect.Value) {
	if !v.IsValid() || s.stepsLeft == 0 {
		return
	}
	s.stepsLeft--
	c := contentsOf(v.Type())
	if !s.seen[c] {
		s.seen[c] = true
		maps.Copy(s.names, c.fieldNames)
	}
	// What a method encodes may be under a lock that only the method takes.
	if !c.hasInterface || hasAny(v.Type(), encodingMethods) {
		return
	}
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		s.visit(v.Elem())
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			s.visit(v.Index(i))
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			s.visit(entry.Value())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if isVisible(v.Type().Field(i)) {
				s.visit(v.Field(i))
			}
		}
	}
}
