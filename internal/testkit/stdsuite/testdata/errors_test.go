package json

import (
	"errors"
	"reflect"
)

// withFields builds an error of the API from a struct with the same fields, the private ones too.
func withFields[T, Fields any](fields Fields) *T {
	result := new(T)
	exposed := func(field reflect.Value) reflect.Value {
		return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
	}
	for field, value := range reflect.ValueOf(&fields).Elem().Fields() {
		exposed(reflect.ValueOf(result).Elem().FieldByName(field.Name)).Set(exposed(value))
	}
	return result
}

// wrapsCopyOf is errors.Is for a private sentinel, of which the tests have only a copy.
func wrapsCopyOf(err, sentinel error) bool {
	for err != nil && !reflect.DeepEqual(err, sentinel) {
		err = errors.Unwrap(err)
	}
	return err != nil
}
