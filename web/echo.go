package web

import (
	"net/http"
	"reflect"

	"github.com/jink-json/jink/json"
)

// An EchoV5Binder is a Binder for echo v5. [EchoBinder] makes one.
type EchoV5Binder[C interface{ Request() *http.Request }] struct{ config *config }

// EchoBinder returns a binder for echo v5 that reads bodies as [Bind] does with opts:
//
//	e.Binder = web.EchoBinder[*echo.Context]()
//
// It binds the body alone, not the path or the query.
func EchoBinder[C interface{ Request() *http.Request }](opts ...Option) EchoV5Binder[C] {
	return EchoV5Binder[C]{newBindConfig(opts)}
}

// Bind decodes the request's body into v. Its error is an [*Error].
func (b EchoV5Binder[C]) Bind(c C, v any) error { return asError(b.config.read(c.Request(), v)) }

// An EchoV4Binder is a Binder for echo v4. [EchoBinderV4] makes one.
type EchoV4Binder[C interface{ Request() *http.Request }] struct {
	config *config
	wrap   func(*Error) error
}

// EchoBinderV4 is [EchoBinder] for echo v4, which takes a status only from its own type of error:
//
//	e.Binder = web.EchoBinderV4[echo.Context](echo.NewHTTPError)
func EchoBinderV4[C interface{ Request() *http.Request }, H interface {
	error
	SetInternal(error) H
}](newHTTPError func(int, ...any) H, opts ...Option) EchoV4Binder[C] {
	return EchoV4Binder[C]{newBindConfig(opts), func(e *Error) error { return newHTTPError(e.Status, e).SetInternal(e) }}
}

// Bind decodes the request's body into v. Its error is echo's, and wraps an [*Error].
func (b EchoV4Binder[C]) Bind(v any, c C) error {
	if e := b.config.read(c.Request(), v); e != nil {
		return b.wrap(e)
	}
	return nil
}

// EchoContext is what the serializer needs of echo's context.
type EchoContext[W http.ResponseWriter] interface {
	Request() *http.Request
	Response() W
}

// An EchoSerializer is a JSONSerializer for echo. [Echo] makes one.
type EchoSerializer[C EchoContext[W], W http.ResponseWriter] struct{ opts []Option }

// Echo returns a serializer for echo that reads bodies as [Read] does with opts.
// C is echo's context, and W is inferred:
//
//	e.JSONSerializer = web.Echo[echo.Context]()  // v4
//	e.JSONSerializer = web.Echo[*echo.Context]() // v5
func Echo[C EchoContext[W], W http.ResponseWriter](opts ...Option) EchoSerializer[C, W] {
	return EchoSerializer[C, W]{opts}
}

// Serialize writes v to the response, or nothing if v cannot be encoded.
func (EchoSerializer[C, W]) Serialize(c C, v any, indent string) error {
	enc := json.NewEncoder(c.Response())
	enc.SetIndent("", indent)
	return enc.Encode(v)
}

// Deserialize decodes the request's body into v. Its error is or wraps an [*Error].
func (s EchoSerializer[C, W]) Deserialize(c C, v any) error {
	e := newConfig(s.opts).read(c.Request(), v)
	if e != nil && e.Status == http.StatusRequestEntityTooLarge {
		return insideEchoError(e)
	}
	return asError(e)
}

// insideEchoError puts e inside a copy of its cause, if that is from the middleware
// of echo v4. That version answers 400 to all errors but its own.
func insideEchoError(e *Error) error {
	if with := reflect.ValueOf(e.Err).MethodByName("WithInternal"); with.IsValid() &&
		with.Type() == reflect.FuncOf([]reflect.Type{reflect.TypeFor[error]()}, []reflect.Type{reflect.TypeOf(e.Err)}, false) {
		return with.Call([]reflect.Value{reflect.ValueOf(e)})[0].Interface().(error)
	}
	return e
}
