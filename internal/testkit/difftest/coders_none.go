//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package difftest

import "reflect"

// Modern reports whether encoding/json is built on v2.
const Modern = false

// Before Go 1.27 no method takes a jsontext coder.
var (
	nestingTypes     []reflect.Type
	coderTypes       []reflect.Type
	dialectSentinels []error
)

func bridged() bool { return true }
