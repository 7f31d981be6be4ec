package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// table reads and writes the entries of one map type. m is the address of the map.
type table struct {
	make func(size int) mem.Ptr
	// load reports whether key is present and copies its value, unless value is nil.
	load        func(m, key, value mem.Ptr) bool
	store       func(m, key, value mem.Ptr)
	keyLast     bool // see classicEntry
	integerKeys bool // they have no method or function
	stringKeys  bool // a key is its own name
	allStrings  bool // and it is a map[string]string without functions
	allAny      bool // or a map[string]any that decoder.anyObject can make
}

// tableFor returns the table for the map type t.
func tableFor(t reflect.Type) *table {
	mapType, keyType, valueType := gotype.Fast(t), gotype.Fast(t.Key()), gotype.Fast(t.Elem())
	made := &table{
		make: func(size int) mem.Ptr { return reflect.MakeMapWithSize(t, size).UnsafePointer() },
		load: func(m, key, value mem.Ptr) bool {
			v := mapType.Value(m).MapIndex(keyType.Value(key))
			if v.IsValid() && value != nil {
				valueType.Value(value).Set(v)
			}
			return v.IsValid()
		},
		store: func(m, key, value mem.Ptr) {
			mapType.Value(m).SetMapIndex(keyType.Value(key), valueType.Value(value))
		},
	}
	if t.Key() != reflect.TypeFor[string]() {
		return made
	}
	switch t.Elem() {
	case reflect.TypeFor[string]():
		bypassReflect[string](made)
	case reflect.TypeFor[any]():
		bypassReflect[any](made)
	case reflect.TypeFor[int]():
		bypassReflect[int](made)
	case reflect.TypeFor[[]string]():
		bypassReflect[[]string](made)
	case gotype.Raw:
		bypassReflect[stdjson.RawMessage](made)
	}
	return made
}

// bypassReflect makes t faster for one of the commonest maps, from strings to V. Each V adds 5 KB to a program.
//
//go:noinline
func bypassReflect[V any](t *table) {
	t.make = func(size int) mem.Ptr { return mem.Unbox(make(map[string]V, size)).Data }
	t.load = func(m, key, value mem.Ptr) bool {
		v, ok := (*mem.At[map[string]V](m))[*mem.At[string](key)]
		if ok && value != nil {
			*mem.At[V](value) = v
		}
		return ok
	}
	t.store = func(m, key, value mem.Ptr) {
		(*mem.At[map[string]V](m))[*mem.At[string](key)] = *mem.At[V](value)
	}
}
