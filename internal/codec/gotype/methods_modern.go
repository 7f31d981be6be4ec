//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package gotype

import (
	"encoding"
	jsonv2 "encoding/json/v2"
	"reflect"
)

var laterInterfaces = []reflect.Type{
	reflect.TypeFor[encoding.TextAppender](),
	reflect.TypeFor[jsonv2.MarshalerTo](),
	reflect.TypeFor[jsonv2.UnmarshalerFrom](),
}
