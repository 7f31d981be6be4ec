package web

import (
	"errors"
	"net/http"
	"reflect"
	"slices"
	"strconv"

	"github.com/jink-json/jink/json"
)

// A GinBinder is a binding for gin. [GinBinding] makes one.
type GinBinder struct{ config *config }

// GinBinding returns a binding that reads bodies as [Bind] does with opts, and then has
// gin's validator check the `binding` tags. To put it behind ShouldBindJSON:
//
//	binding.JSON = web.GinBinding(binding.Validator)
//
// With a nil validator those tags are not checked.
func GinBinding(validator interface{ ValidateStruct(any) error }, opts ...Option) GinBinder {
	if validator != nil {
		opts = append(slices.Clip(opts), Validator(func(v any) error {
			return errors.Join(appendTagErrors(nil, validator.ValidateStruct, reflect.ValueOf(v), "")...)
		}))
	}
	return GinBinder{newBindConfig(opts)}
}

// Name returns "json".
func (GinBinder) Name() string { return "json" }

// Bind decodes the body of r into v. Its error is an [*Error].
func (b GinBinder) Bind(r *http.Request, v any) error { return b.forGin(b.config.read(r, v)) }

// BindBody is Bind for a body that gin has read already.
func (b GinBinder) BindBody(body []byte, v any) error { return b.forGin(b.config.parse(body, v)) }

// forGin adds the one cause to which gin's BindJSON answers 413.
func (b GinBinder) forGin(e *Error) error {
	if e != nil && e.Status == http.StatusRequestEntityTooLarge {
		e.Err = errors.Join(e.Err, &http.MaxBytesError{Limit: b.config.maxBytes})
	}
	return asError(e)
}

// appendTagErrors validates v, which has the given pointer. It goes through a list
// itself, since gin's errors for one do not say which elements they are about.
func appendTagErrors(errs []error, validate func(any) error, v reflect.Value, pointer string) []error {
	switch v = concrete(v); v.Kind() {
	case reflect.Slice, reflect.Array:
		for k := 0; k < v.Len() && len(errs) < MaxProblems; k++ {
			errs = appendTagErrors(errs, validate, v.Index(k), pointer+"/"+strconv.Itoa(k))
		}
	case reflect.Struct:
		if v.CanAddr() {
			v = v.Addr()
		}
		if err := validate(v.Interface()); err != nil {
			errs = append(errs, &elementError{err, v, pointer})
		}
	}
	return errs
}

// An elementError is from validating one part of a body.
type elementError struct {
	error
	element reflect.Value
	pointer string
}

func (e *elementError) Unwrap() error { return e.error }

// Gin is a codec for gin. E and D are gin's own encoder and decoder interfaces:
//
//	import ginjson "github.com/gin-gonic/gin/codec/json"
//
//	ginjson.API = web.Gin[ginjson.Encoder, ginjson.Decoder]{}
//
// It behaves as encoding/json does, and sets no limits: see [GinBinding] for those.
type Gin[E, D any] struct{ codec[E, D] }

// MarshalIndent calls json.MarshalIndent.
func (Gin[E, D]) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}
