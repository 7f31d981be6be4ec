package web

import "net/http"

// Bind decodes the body of r into a T and validates it. It has the limits and
// options of [Read], and stricter rules:
//
//   - The Content-Type must be application/json or end in +json, with no charset
//     but UTF-8. A body in gzip is expanded; other encodings are refused (415).
//   - The text must be valid, and no object may have a name twice (400).
//   - A name matches a field only in the same case.
//   - The body must not be null, each value must fit its field, and a field tagged
//     `web:"required"` must be given a value other than null (422).
//   - If all that holds, the method Validate() error of T or *T is called if there
//     is one, and then each [Validator] (422).
//
// A type with its own UnmarshalJSON keeps the rules for names and tags only if
// that method calls [BindBytes].
//
// The error is always an [*Error] with up to [MaxProblems] problems, and comes
// with a zero T. See [Invalid] for how to word your own.
func Bind[T any](r *http.Request, opts ...Option) (T, error) {
	var v T
	return result(&v, newBindConfig(opts).read(r, &v))
}

// BindBytes is like [Bind] for a body that is already in memory, and so has no
// headers to check. The result does not point into body.
func BindBytes[T any](body []byte, opts ...Option) (T, error) {
	var v T
	return result(&v, newBindConfig(opts).parse(body, &v))
}
