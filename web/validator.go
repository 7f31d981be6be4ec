package web

import (
	"fmt"
	"reflect"
	"strings"
)

// Validator has f check a value that has decoded without a problem. An error
// gives status 422: see [Invalid]. f may be the Struct method of go-playground/validator:
// its field errors become problems with JSON Pointers, and for a list or a map
// it is called with each struct in it.
//
// T is the type being decoded, a pointer to it, or an interface that one of them
// implements. Any other T gives status 500.
func Validator[T any](f func(T) error) Option {
	check := func(c *call, root value) {
		subject, fits := assertAlong[T](root.v.Addr())
		if !fits {
			c.report.fatal = fmt.Errorf("web: a Validator of %v cannot take %v", reflect.TypeFor[T](), root.v.Type())
			return
		}
		err := f(subject)
		if validateStruct, ok := any(f).(func(any) error); ok && wantsStruct(err) {
			c.validateStructs(root, validateStruct)
			return
		}
		c.addInvalid(root, err)
	}
	return func(c *config) { c.validators = append(c.validators, check) }
}

// A validator checks the whole of a decoded value, and adds to the call's report.
type validator func(c *call, root value)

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

// wantsStruct reports whether err is how go-playground/validator refuses to look at what is not a struct.
func wantsStruct(err error) bool {
	return err != nil && indirect(reflect.TypeOf(err)).Name() == "InvalidValidationError"
}

// validateStructs validates x if it is a struct, and otherwise the outermost structs in it.
func (c *call) validateStructs(x value, validate func(any) error) {
	x, ok := x.concrete()
	if !ok || !x.shape.reaches(isStruct) || c.report.full() {
		return
	}
	switch text := &c.report.text; x.v.Kind() {
	case reflect.Slice, reflect.Array:
		text.eachElement(x, func(elem value) bool {
			c.validateStructs(elem, validate)
			return !c.report.full()
		})
	case reflect.Map:
		for _, e := range text.mapEntries(x) {
			c.validateStructs(e.elem, validate)
		}
	case reflect.Struct:
		if err := validate(x.v.Addr().Interface()); !wantsStruct(err) { // which it says of a time too
			c.addInvalid(x, err)
		}
	}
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
