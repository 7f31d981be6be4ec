// Package web reads and writes the JSON bodies of HTTP requests and responses.
//
// [Bind] decodes an untrusted request by strict rules, and its [*Error] tells the
// client everything that is wrong. [Read] has the same limits and the lenient
// rules of encoding/json. [Respond] and [WriteError] send responses.
// [GinBinding], [EchoBinder], [BindFiber] and others plug jink into frameworks
// without importing them.
package web

import "net/http"

// Read decodes the body of r into a T, as json.Unmarshal does. The body must be
// one JSON value in UTF-8, within the limits of [MaxBytes], [MaxDepth] and
// [MaxValues], and have no name twice and no two names for one field. Headers
// and `web` tags are not consulted.
//
// The error is always an [*Error] for the first value at fault, and comes with a zero T.
func Read[T any](r *http.Request, opts ...Option) (T, error) {
	var v T
	return result(&v, newConfig(opts).read(r, &v))
}

// Parse is like [Read] for a body that is already in memory, as in servers that
// are not built on net/http. The result does not point into body.
func Parse[T any](body []byte, opts ...Option) (T, error) {
	var v T
	return result(&v, newConfig(opts).parse(body, &v))
}

// result keeps a partly decoded value from the caller.
func result[T any](v *T, e *Error) (T, error) {
	if e != nil {
		var zero T
		return zero, e
	}
	return *v, nil
}

// asError keeps a nil *Error from becoming an error that is not nil.
func asError(e *Error) error {
	if e == nil {
		return nil
	}
	return e
}
