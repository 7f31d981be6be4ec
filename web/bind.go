package web

import "net/http"

// Bind decodes the body of r into a T and validates it. It has the limits and
// options of [Read], and stricter rules:
//
//   - The Content-Type must be application/json or end in +json, with no charset
//     but UTF-8. A body in gzip is expanded; other encodings are refused (415).
//   - A name from a json tag must be given in the same case (422). The name
//     of a field that has none matches in any case.
//   - The body must not be null, each value must fit its field with nothing cut,
//     rounded or made up, and a field tagged `web:"required"` must be given a
//     value other than null (422). Any other word in that tag gives 500.
//   - A malformed json tag that fails to rename or hide its field gives 500. So does a
//     member that T cannot take with any value, as for a channel or two fields of one name.
//   - If all that holds, the method Validate() error is called for each value
//     that has one, inner values first, and then each [Validator] (422).
//
// The error is always an [*Error] with up to [MaxProblems] problems, and comes
// with a zero T. See [Invalid] for how to word your own.
func Bind[T any](r *http.Request, opts ...Option) (T, error) {
	var v T
	return result(&v, newBindConfig(opts).read(r, &v))
}

// BindBytes is like [Bind] for a body that is already in memory, and so has no
// headers to check. The result does not point into body.
//
// An UnmarshalJSON method can call it on its text, to have all the rules hold there.
func BindBytes[T any](body []byte, opts ...Option) (T, error) {
	var v T
	return result(&v, newBindConfig(opts).parse(body, &v))
}
