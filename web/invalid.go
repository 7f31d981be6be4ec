package web

import "reflect"

// Invalid returns an error whose text is shown to the client. Return it from a
// decoding method such as UnmarshalText, from a Validate method or from a
// [Validator]. It may be wrapped, and several may be joined with errors.Join.
// The client is told only "invalid value" for any other error.
func Invalid(detail string) error { return &invalid{detail: detail} }

// InvalidAt is [Invalid] for a part of the value that is being decoded or
// validated. The JSON Pointer leads from that value, as in "/items/0/count".
func InvalidAt(pointer, detail string) error {
	if pointer != "" && pointer[0] != '/' {
		pointer = "/" + pointer
	}
	return &invalid{pointer, detail}
}

type invalid struct{ pointer, detail string }

func (e *invalid) Error() string { return e.detail }

// problemsIn lists what the client may know of err: at least one problem, with no lines or
// columns. All errors that are not meant for the client come to one problem, with privateDetail.
// l is nil unless err is from validating a value.
func problemsIn(err error, l *locator, privateDetail string) []Problem {
	problems, private := appendPublic(nil, err, l)
	if private || len(problems) == 0 {
		problems = append(problems, Problem{Detail: privateDetail})
	}
	return problems[:min(len(problems), MaxProblems)]
}

// appendPublic adds the problems in the tree of err, and reports whether it has other errors too.
func appendPublic(problems []Problem, err error, l *locator) (_ []Problem, private bool) {
	var parts []error
	switch e := err.(type) {
	case *invalid:
		return append(problems, Problem{Detail: e.detail, Pointer: e.pointer}), false
	case *Error: // from a method that calls BindBytes on its own value, say
		if e == nil {
			return problems, true
		}
		for _, p := range e.Problems {
			problems = append(problems, Problem{Detail: p.Detail, Pointer: p.Pointer})
		}
		return problems, len(e.Problems) == 0
	case fieldError:
		return append(problems, Problem{Detail: describeRule(e), Pointer: l.pointerOf(e)}), false
	case interface{ Unwrap() []error }:
		parts = e.Unwrap()
	case interface{ Unwrap() error }:
		parts = []error{e.Unwrap()}
	default:
		parts = listedErrors(err)
	}
	for _, part := range parts {
		if len(problems) >= MaxProblems {
			break
		}
		var hidden bool
		problems, hidden = appendPublic(problems, part, l)
		private = private || hidden
	}
	return problems, private || len(parts) == 0
}

// listedErrors returns the first elements of an error that is a slice of errors, as go-playground/validator's is.
func listedErrors(err error) (parts []error) {
	if list := reflect.ValueOf(err); list.Kind() == reflect.Slice {
		for k := range min(list.Len(), MaxProblems) {
			if part, ok := reflect.TypeAssert[error](list.Index(k)); ok {
				parts = append(parts, part)
			}
		}
	}
	return parts
}
