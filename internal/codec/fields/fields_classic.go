//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package fields

import "reflect"

// Of lists the members of struct type t.
func Of(t reflect.Type) Struct { return OfClassic(t) }
