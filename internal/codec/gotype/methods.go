package gotype

import (
	"encoding"
	"reflect"
	"slices"

	"github.com/jink-json/jink/internal/codec/stdjson"
)

// Methods is a set of the methods that the standard library looks for.
type Methods uint8

const (
	MarshalJSON Methods = 1 << iota
	MarshalText
	UnmarshalJSON
	UnmarshalText
	IsZero
	AppendText // this and the following count from Go 1.27
	MarshalJSONTo
	UnmarshalJSONFrom

	Marshalers   = MarshalJSON | MarshalText | AppendText | MarshalJSONTo
	Unmarshalers = UnmarshalJSON | UnmarshalText | UnmarshalJSONFrom
)

// Zeroer is a type that decides for itself when omitzero applies.
type Zeroer interface{ IsZero() bool }

// interfaces is in the order of the Methods bits.
var interfaces = append([]reflect.Type{
	reflect.TypeFor[stdjson.Marshaler](),
	reflect.TypeFor[encoding.TextMarshaler](),
	reflect.TypeFor[stdjson.Unmarshaler](),
	reflect.TypeFor[encoding.TextUnmarshaler](),
	reflect.TypeFor[Zeroer](),
}, laterInterfaces...)

// Has reports whether any of mask is in m.
func (m Methods) Has(mask Methods) bool { return m&mask != 0 }

// MethodsOf returns the methods of t.
func MethodsOf(t reflect.Type) (m Methods) {
	if t.NumMethod() > 0 {
		for i, iface := range interfaces {
			if t.Implements(iface) {
				m |= 1 << i
			}
		}
	}
	return m
}

// PointerMethodsOf returns the methods of *T, which include those of T.
func PointerMethodsOf(t reflect.Type) Methods {
	if t.PkgPath() == "" && t.Kind() != reflect.Struct {
		return 0 // nothing can declare or promote one, so *T need not be built
	}
	return MethodsOf(reflect.PointerTo(t))
}

// IsMarshalerInterface reports whether t is itself one of the interfaces of Marshalers.
func IsMarshalerInterface(t reflect.Type) bool {
	i := slices.Index(interfaces, t)
	return i >= 0 && Marshalers.Has(1<<i)
}

// WithoutMethods returns a type that has the layout of t and none of its methods. For a
// struct it returns the empty one, which serves only to be refused a value.
func WithoutMethods(t reflect.Type) reflect.Type {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return reflect.ArrayOf(t.Len(), t.Elem())
	case reflect.Slice:
		return reflect.SliceOf(t.Elem())
	case reflect.Map:
		return reflect.MapOf(t.Key(), t.Elem())
	case reflect.Struct:
		return reflect.TypeFor[struct{}]()
	default:
		samples := []any{
			false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0),
			float32(0), 0.0, complex64(0), 0i, "",
		}
		for _, sample := range samples {
			if plain := reflect.TypeOf(sample); plain.Kind() == kind {
				return plain
			}
		}
	}
	return reflect.TypeFor[func()]()
}
