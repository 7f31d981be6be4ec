//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/jink-json/jink/internal/codec/option"
)

// MarshalFunc returns a list with one function, which encodes values of type T.
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers {
	f := &option.Func{Type: reflect.TypeFor[T](), Marshal: func(ptr any) ([]byte, error) { return fn(argument[T](ptr)) }}
	return record(jsonv2.MarshalFunc(func(v T) ([]byte, error) {
		runtime.KeepAlive(f)
		return fn(v)
	}), f)
}

// MarshalToFunc returns a list with one function, which writes values of type T to an Encoder.
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	f := &option.Func{Type: reflect.TypeFor[T]()}
	return record(jsonv2.MarshalToFunc(func(enc *jsontext.Encoder, v T) error {
		runtime.KeepAlive(f)
		return fn(enc, v)
	}), f)
}

// UnmarshalFunc returns a list with one function, which decodes into a T: a pointer or an interface.
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers {
	f := &option.Func{Type: reflect.TypeFor[T](), Unmarshal: func(data []byte, ptr any) error { return fn(data, ptr.(T)) }}
	return record(jsonv2.UnmarshalFunc(func(data []byte, v T) error {
		runtime.KeepAlive(f)
		return fn(data, v)
	}), f)
}

// UnmarshalFromFunc returns a list with one function, which reads from a Decoder into a T: a pointer or an interface.
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	f := &option.Func{Type: reflect.TypeFor[T]()}
	return record(jsonv2.UnmarshalFromFunc(func(dec *jsontext.Decoder, v T) error {
		runtime.KeepAlive(f)
		return fn(dec, v)
	}), f)
}

// JoinMarshalers combines lists. The first function that takes a value encodes it.
func JoinMarshalers(ms ...*Marshalers) *Marshalers {
	return recordJoin(jsonv2.JoinMarshalers(ms...), ms)
}

// JoinUnmarshalers combines lists. The first function that takes a value decodes it.
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers {
	return recordJoin(jsonv2.JoinUnmarshalers(us...), us)
}

// argument turns a pointer to a value into what a function of T takes.
func argument[T any](ptr any) T {
	if v, ok := ptr.(T); ok {
		return v
	}
	return *ptr.(*T)
}

// The standard library's lists are opaque, so records says what is in those
// made here. It holds everything weakly, since a function may refer to its own
// list. Each Func stays alive through the closure that the list holds.
var records sync.Map // weak.Pointer to a list, to listRecord

type listRecord struct {
	funcs []weak.Pointer[option.Func]
	shape string
}

func record[L Marshalers | Unmarshalers](list *L, funcs ...*option.Func) *L {
	var r listRecord
	for _, f := range funcs {
		r.funcs = append(r.funcs, weak.Make(f))
		r.shape += fmt.Sprintf("%p %t,", f.Type, f.NeedsCoder())
	}
	recorder.Store(&recordedFuncs{recorded[Marshalers], recorded[Unmarshalers]})
	key := weak.Make(list)
	records.Store(key, r)
	runtime.AddCleanup(list, func(key weak.Pointer[L]) { records.Delete(key) }, key)
	return list
}

func recordJoin[L Marshalers | Unmarshalers](joined *L, parts []*L) *L {
	var funcs []*option.Func
	for _, part := range parts {
		if part == nil {
			continue
		}
		known := recorded(part)
		if known == nil {
			return joined
		}
		funcs = append(funcs, known.List...)
	}
	if joined == nil {
		return nil
	}
	return record(joined, funcs...)
}

// recorded returns the functions in list, or nil if it was not made by this package.
func recorded[L Marshalers | Unmarshalers](list *L) *option.Funcs {
	found, ok := records.Load(weak.Make(list))
	if !ok {
		return nil
	}
	r := found.(listRecord)
	funcs := &option.Funcs{List: make([]*option.Func, len(r.funcs)), Shape: r.shape}
	for i, f := range r.funcs {
		funcs.List[i] = f.Value()
	}
	runtime.KeepAlive(list)
	return funcs
}

// recorder leads to recorded once there is a record. A program that makes none thus
// links neither it nor package weak.
var recorder atomic.Pointer[recordedFuncs]

type recordedFuncs struct {
	marshalers   func(*Marshalers) *option.Funcs
	unmarshalers func(*Unmarshalers) *option.Funcs
}
