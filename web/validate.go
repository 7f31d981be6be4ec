package web

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
)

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

// Validator has f check a value that has decoded without a problem. An error
// gives status 422: see [Invalid]. The field errors of go-playground/validator
// become problems with JSON Pointers, so f may be its Struct method.
//
// T is the type being decoded, a pointer to it, or an interface that one of them
// implements. Any other T gives status 500.
func Validator[T any](f func(T) error) Option {
	check := func(v reflect.Value) (fits bool, err error) {
		subject, fits := assertAlong[T](v)
		if !fits {
			return false, fmt.Errorf("web: a Validator of %v cannot take %v", reflect.TypeFor[T](), v.Type().Elem())
		}
		return true, f(subject)
	}
	return func(c *config) { c.validators = append(c.validators, check) }
}

// A validator takes a pointer to the decoded value, and reports whether it is meant for that type.
type validator func(v reflect.Value) (fits bool, err error)

// assertAlong finds a T among the pointer v and what it leads to. It prefers the
// last pointer, which has all the methods and is what validators expect.
func assertAlong[T any](v reflect.Value) (_ T, ok bool) {
	inner := v.Elem()
	if kind := inner.Kind(); kind == reflect.Pointer && !inner.IsNil() {
		if found, ok := assertAlong[T](inner); ok {
			return found, true
		}
	} else if kind == reflect.Interface && !inner.IsNil() {
		if found, ok := inner.Interface().(T); ok {
			return found, true
		}
	}
	if found, ok := reflect.TypeAssert[T](v); ok {
		return found, true
	}
	return reflect.TypeAssert[T](inner)
}

// validate runs the user's checks on v, which has been decoded from body.
func (c *config) validate(body []byte, v any) *Error {
	target := reflect.ValueOf(v)
	var errs []error
	if c.bind {
		if subject, ok := assertAlong[interface{ Validate() error }](target); ok {
			if err := subject.Validate(); err != nil {
				errs = append(errs, err)
			}
		}
	}
	for _, check := range c.validators {
		if fits, err := check(target); !fits {
			return internalError(err)
		} else if err != nil {
			errs = append(errs, err)
		}
	}
	if errs == nil {
		return nil
	}
	r, err := report{body: body}, join(errs)
	r.addWithin("", valueStart(body), problemsIn(err, target))
	return r.asError(http.StatusUnprocessableEntity, err)
}

// problemsIn lists what the client may know of err: at least one problem, with no lines or
// columns. subject is the value that was validated, if there is one.
func problemsIn(err error, subject reflect.Value) []Problem {
	problems, private := appendPublic(nil, err, subject)
	if private || len(problems) == 0 {
		problems = append(problems, Problem{Detail: describePrivate(err)})
	}
	return problems[:min(len(problems), MaxProblems)]
}

// appendPublic adds the problems in the tree of err, and reports whether it has other errors too.
func appendPublic(problems []Problem, err error, subject reflect.Value) (_ []Problem, private bool) {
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
		return append(problems, Problem{Detail: describeRule(e), Pointer: pointerOf(e.StructNamespace(), subject)}), false
	case *elementError:
		first := len(problems)
		problems, private = appendPublic(problems, e.error, e.element)
		for k := first; k < len(problems); k++ {
			problems[k].Pointer = e.pointer + problems[k].Pointer
		}
		return problems, private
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
		problems, hidden = appendPublic(problems, part, subject)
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

// fieldError is what is needed of go-playground/validator's FieldError.
type fieldError interface {
	StructNamespace() string
	Tag() string
	Param() string
}

func describeRule(e fieldError) string {
	rule, param := e.Tag(), e.Param()
	if strings.HasPrefix(rule, "required") {
		return required
	}
	// The parameters of rules that compare fields are Go names.
	if param != "" && !strings.ContainsAny(rule, "=|") && !strings.Contains(rule, "field") &&
		!strings.HasPrefix(rule, "excluded_") && rule != "unique" && rule != "skip_unless" {
		rule += "=" + param
	}
	return "must satisfy the rule " + rule
}
