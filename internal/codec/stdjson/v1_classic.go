//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package stdjson

import "encoding/json"

// Errors of encoding/json.
type (
	MarshalerError        = json.MarshalerError
	UnsupportedTypeError  = json.UnsupportedTypeError
	UnsupportedValueError = json.UnsupportedValueError
)
