//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"reflect"
	"strings"
	"sync"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// The commonest errors are built here, because a call that fails is often a hot path. Each
// starts as a copy of one of the standard library's, for the sake of its private fields.

var (
	semanticSample = sync.OnceValue(func() *stdjson.SemanticError {
		_, err := stdjson.MarshalV2(func() {})
		return err.(*stdjson.SemanticError)
	})
	unsupportedTypeSample = sync.OnceValue(func() error { return v1ErrorFor(func() {}) })
	methodErrorSample     = sync.OnceValue(func() error { return v1ErrorFor(&echoJSON{err: io.ErrNoProgress}) })
)

// v1ErrorFor returns the error with which v1 refuses v.
func v1ErrorFor(v any) error {
	_, err := stdjson.Marshal(v)
	return err
}

// copyError returns a pointer to a copy of the struct that sample points to.
func copyError(sample error) error {
	original := reflect.ValueOf(sample).Elem()
	copied := reflect.New(original.Type())
	copied.Elem().Set(original)
	return copied.Interface().(error)
}

// knowsPlace reports whether b and the trail are all that an error at the end of b depends on.
func (e *encoder) knowsPlace() bool { return e.coders.current == nil && e.out.base == 0 && !e.inName }

// failBefore ends a v2 call before a value of n.
func (e *encoder) failBefore(n *node, b []byte, cause error) []byte {
	err := *semanticSample()
	err.GoType, err.Err, err.ByteOffset = n.typ.Type, cause, int64(len(b))
	if e.trail.Depth > 0 {
		err.JSONPointer = jsontext.Pointer(e.trail.Pointer(b))
	}
	return e.fail(e.trimSeparator(b), &err)
}

// encodeUnsupported is the step of a channel, a function or a complex number.
func encodeUnsupported(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.knowsPlace() {
		return e.explain(n, p, b)
	}
	if !e.flags.Has(option.Legacy) {
		return e.failBefore(n, b, nil)
	}
	err := copyError(unsupportedTypeSample())
	*stdjson.AsUnsupportedType(err) = n.typ.Type
	return e.fail(b, err)
}

func (e *encoder) failNotFinite(n *node, p mem.Ptr, b []byte) []byte {
	if !e.knowsPlace() {
		return e.explain(n, p, b)
	}
	value := n.typ.Value(p)
	text := spellNotFinite(value.Float())
	if !e.flags.Has(option.Legacy) {
		return e.failBefore(n, b, errors.New("unsupported value: "+text))
	}
	err := stdjson.UnsupportedValue(text)
	// The type cannot be named here; see package stdjson. Its first field is Value.
	*reflect.ValueOf(err).Elem().Field(0).Addr().Interface().(*reflect.Value) = reflect.ValueOf(value.Interface())
	return e.fail(b, err)
}

// failMethod ends the call after n's MarshalJSON has returned text and cause.
func (e *encoder) failMethod(n *node, b, text []byte, cause error) []byte {
	switch {
	case !e.knowsPlace() || !isPassedOn(cause):
		return e.replay(n, b, fromJSONMethod, text, cause)
	case e.flags.Has(option.Legacy):
		return e.fail(b, n.v1MethodError(cause))
	}
	return e.failBefore(n, b, cause)
}

// v1MethodError returns the error of a v1 call in which n's MarshalJSON has returned
// cause, or nil if the standard library has to word it.
func (n *node) v1MethodError(cause error) error {
	if !isPassedOn(cause) {
		return nil
	}
	err := copyError(methodErrorSample())
	typ, inner := stdjson.AsMarshalerError(err)
	*typ, *inner = reflect.TypeOf(n.typ.Pointer(nil)), cause
	return err
}

// isPassedOn reports whether the standard library wraps this error of a method as it is.
func isPassedOn(err error) bool {
	t := reflect.TypeOf(err)
	isStd := t.Kind() == reflect.Pointer && strings.HasPrefix(t.Elem().PkgPath(), "encoding/json")
	return !isStd && err != io.EOF && !errors.Is(err, errors.ErrUnsupported)
}
