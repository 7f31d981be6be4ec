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
// Before the body it fills the fields tagged `param`, `query` and `header`, by echo's rules.
// A request with no body passes, unless it should have brought a required member:
// GET, HEAD and DELETE need not.
func EchoBinder[C interface{ Request() *http.Request }](opts ...Option) EchoV5Binder[C] {
	return EchoV5Binder[C]{newBindConfig(opts)}
}

// Bind fills v from the request. Its error is an [*Error].
func (b EchoV5Binder[C]) Bind(c C, v any) error { return asError(b.config.bindEcho(c, v)) }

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

// Bind fills v from the request. Its error is echo's, and wraps an [*Error].
func (b EchoV4Binder[C]) Bind(v any, c C) error {
	if e := b.config.bindEcho(c, v); e != nil {
		return b.wrap(e)
	}
	return nil
}

// requester is the context of either version of echo.
type requester interface{ Request() *http.Request }

func (c *config) bindEcho(context requester, v any) *Error {
	s, e := c.shapeFor(v)
	if e != nil {
		return e
	}
	r, target := context.Request(), reflect.ValueOf(v).Elem()
	if e := bindParams(context, target, s); e != nil {
		return e
	}
	body := bodyOf(r)
	switch isEmpty, e := body.isEmpty(); {
	case e != nil:
		return e
	case isEmpty:
		return c.acceptNoBody(r.Method, target, s)
	}
	e = c.readBody(body, s, v)
	if e != nil {
		advertiseEncodings(e, func(name, value string) { setResponseHeader(context, name, value) })
	}
	return e
}

// acceptNoBody validates a target that a request without a body has filled, as if that were an empty object.
func (c *config) acceptNoBody(method string, target reflect.Value, s *shape) *Error {
	call := c.begin([]byte("{}"))
	if !isBodiless(method) {
		call.addAbsent(s.target(), rootNode, nil)
	}
	e := call.report.asError(http.StatusUnprocessableEntity)
	if e == nil {
		e = call.validate(target, s, true)
	}
	call.report.text.release()
	if e != nil {
		for k := range e.Problems {
			e.Problems[k].Line, e.Problems[k].Column = 0, 0
		}
	}
	return e
}

// isBodiless reports whether requests of this method usually have no body.
func isBodiless(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodDelete
}

// setResponseHeader uses reflection, as Response has a result of another type in each version of echo.
func setResponseHeader(context requester, name, value string) {
	if response, ok := callGetter(reflect.ValueOf(context).MethodByName("Response")); ok {
		if w, ok := reflect.TypeAssert[http.ResponseWriter](response); ok {
			w.Header().Set(name, value)
		}
	}
}

// callGetter calls method, if it exists and has no arguments and one result.
func callGetter(method reflect.Value) (result reflect.Value, ok bool) {
	if !method.IsValid() || method.Type().NumIn() != 0 || method.Type().NumOut() != 1 {
		return result, false
	}
	return method.Call(nil)[0], true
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
