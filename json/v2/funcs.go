//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
)

// MarshalFunc returns a list with one function, which encodes values of type T.
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers { return jsonv2.MarshalFunc(fn) }

// MarshalToFunc returns a list with one function, which writes values of type T to an Encoder.
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return jsonv2.MarshalToFunc(fn)
}

// UnmarshalFunc returns a list with one function, which decodes into a T: a pointer or an interface.
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers { return jsonv2.UnmarshalFunc(fn) }

// UnmarshalFromFunc returns a list with one function, which reads from a Decoder into a T: a pointer or an interface.
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return jsonv2.UnmarshalFromFunc(fn)
}

// JoinMarshalers combines lists. The first function that takes a value encodes it.
func JoinMarshalers(ms ...*Marshalers) *Marshalers { return jsonv2.JoinMarshalers(ms...) }

// JoinUnmarshalers combines lists. The first function that takes a value decodes it.
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers { return jsonv2.JoinUnmarshalers(us...) }
