// Package gotype holds what the encoder and the decoder both need to know about
// a Go type, and the cache of their plans.
package gotype

import (
	"reflect"
	"time"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// Types that the codec treats by name.
var (
	Any      = reflect.TypeFor[any]()
	Duration = reflect.TypeFor[time.Duration]()
	Number   = stdjson.NumberType()
	Raw      = reflect.TypeFor[stdjson.RawMessage]()
	Time     = reflect.TypeFor[time.Time]()
)

// Type turns addresses into values of one type.
type Type struct {
	// Embedding this would promote MethodByName, and the linker would then keep every
	// exported method of the whole program.
	Type    reflect.Type
	pointer mem.Ptr // the type word of *T; nil if that has not been looked up, or T is opaque
}

// Of returns a Type for occasional use.
func Of(t reflect.Type) Type { return Type{Type: t} }

// Fast returns a Type for use on a hot path. It costs more to make, since the
// program may not contain *T yet.
func Fast(t reflect.Type) Type {
	if IsOpaque(t) {
		return Of(t)
	}
	return Type{t, Word(reflect.PointerTo(t))}
}

// IsOpaque reports whether t is an incomplete type of C. An interface holds a pointer
// to such a type as it would an integer: in a box, and not in its data word.
func IsOpaque(t reflect.Type) bool { return !InDataWord(reflect.PointerTo(t)) }

// Word returns the type word of an interface that holds a t.
func Word(t reflect.Type) mem.Ptr { return mem.Unbox(reflect.Zero(t).Interface()).Type }

// Kind returns the kind of T.
func (t Type) Kind() reflect.Kind { return t.Type.Kind() }

// Pointer returns p as a *T.
func (t Type) Pointer(p mem.Ptr) any {
	if t.pointer == nil {
		return pointerByReflect(t.Type, p)
	}
	return mem.Box(t.pointer, p)
}

func pointerByReflect(t reflect.Type, p mem.Ptr) any {
	null := mem.Unbox(reflect.Zero(reflect.PointerTo(t)).Interface())
	if null.Data != nil { // t is opaque
		p = mem.Addr(new(uintptr(p)))
	}
	return mem.Box(null.Type, p)
}

// Template returns a nil *T from which mem.Rebind can make a receiver, or nil if it cannot.
func (t Type) Template() any {
	if t.pointer == nil {
		return nil
	}
	return t.Pointer(nil)
}

// Value returns the settable T at p.
func (t Type) Value(p mem.Ptr) reflect.Value { return reflect.ValueOf(t.Pointer(p)).Elem() }

// InDataWord reports whether an interface holds a t itself rather than its address.
func InDataWord(t reflect.Type) bool {
	return t.Size() == reflect.TypeFor[uintptr]().Size() && mem.Unbox(reflect.Zero(t).Interface()).Data == nil
}

// IsNilPointer reports whether v holds a pointer that is nil.
func IsNilPointer(v any) bool {
	held := reflect.ValueOf(v)
	return held.Kind() == reflect.Pointer && held.IsNil()
}

// IsInt reports whether k is a signed integer.
func IsInt(k reflect.Kind) bool { return reflect.Int <= k && k <= reflect.Int64 }

// IsUint reports whether k is an unsigned integer.
func IsUint(k reflect.Kind) bool { return reflect.Uint <= k && k <= reflect.Uintptr }

// IsFloat reports whether k is a floating-point number.
func IsFloat(k reflect.Kind) bool { return k == reflect.Float32 || k == reflect.Float64 }

// IsNumber reports whether k is an integer or a floating-point number.
func IsNumber(k reflect.Kind) bool { return reflect.Int <= k && k <= reflect.Float64 }
