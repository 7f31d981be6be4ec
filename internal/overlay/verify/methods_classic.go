//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package verify

import "reflect"

// This standard library calls no methods that take a coder.
var encoderMethods, decoderMethods []reflect.Type
