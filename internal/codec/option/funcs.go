package option

import (
	"reflect"
	"slices"
)

// Func is a caller's marshal or unmarshal function. It gets a pointer to the
// value. One that works on a jsontext coder has neither field set, since only
// the standard library can call it.
type Func struct {
	Type      reflect.Type
	Marshal   func(ptr any) ([]byte, error)
	Unmarshal func(data []byte, ptr any) error
}

// NeedsCoder reports whether f works on a jsontext coder.
func (f *Func) NeedsCoder() bool { return f.Marshal == nil && f.Unmarshal == nil }

// Funcs is a list of functions in order of precedence.
type Funcs struct {
	List []*Func
	// Shape is the same for lists that apply to the same types in the same way.
	// Such lists share plans, so functions made anew for each call stay cheap.
	Shape string
}

// Find returns the index of the first function that applies to t, or -1.
func (fs *Funcs) Find(t reflect.Type) int {
	if fs == nil {
		return -1
	}
	ptr := reflect.PointerTo(t)
	for i, f := range fs.List {
		var applies bool
		switch f.Type.Kind() {
		case reflect.Interface:
			applies = ptr.Implements(f.Type)
		case reflect.Pointer:
			applies = ptr == f.Type
		default:
			applies = t == f.Type
		}
		if applies {
			return i
		}
	}
	return -1
}

// TouchAny reports whether a function applies to one of the types that JSON
// takes inside an empty interface.
func (fs *Funcs) TouchAny() bool {
	if fs == nil {
		return false
	}
	for _, sample := range []any{new(any), new(bool), new(string), new(float64), new(map[string]any), new([]any)} {
		if fs.Find(reflect.TypeOf(sample).Elem()) >= 0 {
			return true
		}
	}
	return false
}

// NeedCoder reports whether any of the functions works on a jsontext coder.
func (fs *Funcs) NeedCoder() bool {
	return fs != nil && slices.ContainsFunc(fs.List, (*Func).NeedsCoder)
}

// Key returns the key of the plans for flags and fs.
func (fs *Funcs) Key(flags Flags) PlanKey {
	if fs == nil {
		return PlanKey{Flags: flags}
	}
	return PlanKey{flags, fs.Shape}
}
