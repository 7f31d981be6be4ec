//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package verify

import (
	"encoding/json/jsontext"
	"reflect"
)

var (
	encoderMethods = []reflect.Type{reflect.TypeFor[interface{ MarshalJSONTo(*jsontext.Encoder) error }]()}
	decoderMethods = []reflect.Type{reflect.TypeFor[interface{ UnmarshalJSONFrom(*jsontext.Decoder) error }]()}
)
