//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package verify

import (
	"encoding/json/jsontext"
	"reflect"
	"strconv"
)

type (
	coderMarshaler   interface{ MarshalJSONTo(*jsontext.Encoder) error }
	coderUnmarshaler interface {
		UnmarshalJSONFrom(*jsontext.Decoder) error
	}
)

var (
	encoderMethods = []reflect.Type{reflect.TypeFor[coderMarshaler]()}
	decoderMethods = []reflect.Type{reflect.TypeFor[coderUnmarshaler]()}
)

// What passes between these methods and a coder cannot be recorded. It is the
// standard coder's work under jink too, so the repeats check what lies around it.

// MarshalJSONTo in a repeat writes a string that tells which recorded call it stands for.
func (s *standIn) MarshalJSONTo(enc *jsontext.Encoder) error {
	o := s.encoding("MarshalJSONTo", func() outcome { return outcome{err: s.receiver.(coderMarshaler).MarshalJSONTo(enc)} })
	if _, repeating := s.watcher.(*repeat); !repeating || o.err != nil {
		return o.err
	}
	return enc.WriteToken(jsontext.String(strconv.Itoa(o.number)))
}

// UnmarshalJSONFrom in a repeat reads one value, so that the texts on offer are compared.
func (s *standIn) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	call := methodCall{typ: s.typ, method: "UnmarshalJSONFrom", decodes: true}
	o := s.watcher.outcomeOf(call, s.receiver, func() outcome {
		return outcome{err: s.receiver.(coderUnmarshaler).UnmarshalJSONFrom(dec)}
	})
	r, repeating := s.watcher.(*repeat)
	if !repeating || o.err != nil {
		return o.err
	}
	value, err := dec.ReadValue()
	r.asked[len(r.asked)-1].text = string(value)
	return err
}
