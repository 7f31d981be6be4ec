//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package encode

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// maxDepth stops a value well before the stack ends. Go 1.26 itself has no limit.
const maxDepth = bits.UintSize << 13

// coders is empty: Go 1.26's errors have no place, and its methods no coder.
type coders struct{}

func (*coders) reset() {}

func stdMarshal(v any, _ *option.Config) ([]byte, error) { return stdjson.Marshal(v) }

// The commonest errors are built here, because a call that fails is often a hot path.

func encodeUnsupported(e *encoder, n *node, _ mem.Ptr, b []byte) []byte {
	return e.fail(b, &stdjson.UnsupportedTypeError{Type: n.typ.Type})
}

func (e *encoder) failNotFinite(n *node, p mem.Ptr, b []byte) []byte {
	value := reflect.ValueOf(n.typ.Value(p).Interface())
	return e.fail(b, &stdjson.UnsupportedValueError{Value: value, Str: spellNotFinite(value.Float())})
}

// methodErrorSample has the private field that names MarshalJSON.
var methodErrorSample = sync.OnceValue(func() *stdjson.MarshalerError {
	_, err := stdjson.Marshal(&echoJSON{err: errors.ErrUnsupported})
	return err.(*stdjson.MarshalerError)
})

// v1MethodError returns the error of a call in which n's MarshalJSON has returned cause.
func (n *node) v1MethodError(cause error) error {
	err := *methodErrorSample()
	err.Type, err.Err = n.nameInErrors(), cause
	return &err
}

func (e *encoder) failMethod(n *node, b, _ []byte, cause error) []byte {
	return e.fail(b, n.v1MethodError(cause))
}

// explain words the error of the value at p, which runs no user code.
func (e *encoder) explain(n *node, p mem.Ptr, b []byte) []byte {
	if e.trail.Depth >= maxDepth {
		return e.fail(b, errTooDeep)
	}
	_, err := stdjson.Marshal(n.typ.Value(p).Interface())
	if m, ok := err.(*stdjson.MarshalerError); ok {
		m.Type = n.nameInErrors()
	}
	return e.fail(b, err)
}

func (n *node) nameInErrors() reflect.Type {
	if n.use&viaPointer != 0 {
		return reflect.PointerTo(n.typ.Type)
	}
	return n.typ.Type
}

// replay words the error of user code that returned text and err.
func (e *encoder) replay(n *node, b []byte, from source, text []byte, err error) []byte {
	if !e.inName {
		_, err = stdjson.Marshal(newEcho(from, text, err))
		if m, ok := err.(*stdjson.MarshalerError); ok {
			m.Type = n.nameInErrors()
		}
	}
	return e.fail(b, err)
}

func keyError(mapType reflect.Type, err error) error {
	return fmt.Errorf("json: encoding error for type %q: %q", mapType.String(), err.Error())
}

func (e *encoder) failCycle(n *node, p mem.Ptr, b []byte) []byte {
	value := reflect.ValueOf(n.typ.Value(p).Interface())
	return e.fail(b, &stdjson.UnsupportedValueError{Value: value, Str: "encountered a cycle via " + n.typ.Type.String()})
}

// Only flags and methods that Go 1.26 lacks lead to the rest.

func (e *encoder) failName(b []byte, _ string) []byte { return e.fail(b, errors.ErrUnsupported) }
func (e *encoder) failDuplicate(_ *walk, b []byte, _ int) []byte {
	return e.fail(b, errors.ErrUnsupported)
}
func (e *encoder) flush(b []byte) []byte { return e.fail(b, errors.ErrUnsupported) }
func encodeByCoder(e *encoder, _ *node, _ mem.Ptr, b []byte) []byte {
	return e.fail(b, errors.ErrUnsupported)
}
func bridged() bool { return false }
