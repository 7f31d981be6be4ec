//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package gotype

import "reflect"

var laterInterfaces []reflect.Type
