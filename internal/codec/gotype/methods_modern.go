//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package gotype

import (
	"encoding"
	"reflect"

	"github.com/jink-json/jink/internal/codec/stdjson"
)

var laterInterfaces = []reflect.Type{
	reflect.TypeFor[encoding.TextAppender](),
	reflect.TypeFor[stdjson.MarshalerTo](),
	reflect.TypeFor[stdjson.UnmarshalerFrom](),
}
