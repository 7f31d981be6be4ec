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
	load       func(m, key, value mem.Ptr) bool
	store      func(m, key, value mem.Ptr)
	keyLast    bool // see classicEntry
	stringKeys bool // a key is its own name
	allStrings bool // and it is a map[string]string without functions
	allAny     bool // or a map[string]any that decoder.anyObject can make
}

// nativeTable serves the most common maps without reflect.
func nativeTable[V any]() table {
	return table{
		make: func(size int) mem.Ptr { return mem.Unbox(make(map[string]V, size)).Data },
		load: func(m, key, value mem.Ptr) bool {
			v, ok := (*mem.At[map[string]V](m))[*mem.At[string](key)]
			if ok && value != nil {
				*mem.At[V](value) = v
			}
			return ok
		},
		store: func(m, key, value mem.Ptr) {
			(*mem.At[map[string]V](m))[*mem.At[string](key)] = *mem.At[V](value)
		},
	}
}

func tableFor(t reflect.Type) table {
	if t.Key() == reflect.TypeFor[string]() {
		switch t.Elem() {
		case reflect.TypeFor[string]():
			return nativeTable[string]()
		case reflect.TypeFor[any]():
			return nativeTable[any]()
		case reflect.TypeFor[int]():
			return nativeTable[int]()
		case reflect.TypeFor[float64]():
			return nativeTable[float64]()
		case reflect.TypeFor[bool]():
			return nativeTable[bool]()
		case reflect.TypeFor[struct{}]():
			return nativeTable[struct{}]()
		case reflect.TypeFor[[]string]():
			return nativeTable[[]string]()
		case gotype.Raw:
			return nativeTable[stdjson.RawMessage]()
		}
	}
	mapType, keyType, valueType := gotype.Fast(t), gotype.Fast(t.Key()), gotype.Fast(t.Elem())
	return table{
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
}
