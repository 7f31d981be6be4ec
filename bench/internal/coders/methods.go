//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package coders

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"

	"github.com/jink-json/jink/bench/internal/library"
)

// Calls is the library that the methods call back into. Setting it stands for changing a program's import.
var Calls *library.V2Calls

// optional is a value or null.
type optional[T any] struct {
	value T
	set   bool
}

func (o optional[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if !o.set {
		return enc.WriteToken(jsontext.Null)
	}
	return Calls.MarshalEncode(enc, &o.value)
}

func (o *optional[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if *o = (optional[T]{set: dec.PeekKind() != 'n'}); !o.set {
		return dec.SkipValue()
	}
	return Calls.UnmarshalDecode(dec, &o.value)
}

// orderedMap is an object that keeps the order of its members.
type orderedMap[V any] []member[V]

type member[V any] struct {
	name  string
	value V
}

func (m orderedMap[V]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := enc.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for i := range m {
		if err := enc.WriteToken(jsontext.String(m[i].name)); err != nil {
			return err
		}
		if err := Calls.MarshalEncode(enc, &m[i].value); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndObject)
}

func (m *orderedMap[V]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if open, err := dec.ReadToken(); err != nil {
		return err
	} else if open.Kind() != '{' {
		return fmt.Errorf("%v is not an object", open.Kind())
	}
	for dec.PeekKind() != '}' {
		name, err := dec.ReadToken()
		if err != nil {
			return err
		}
		*m = append(*m, member[V]{name: name.String()})
		if err := Calls.UnmarshalDecode(dec, &(*m)[len(*m)-1].value); err != nil {
			return err
		}
	}
	_, err := dec.ReadToken()
	return err
}

// nameOr is a union of a name and a value. It passes its coder's options on.
type nameOr[T any] struct {
	name  string
	value *T
}

func (u nameOr[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if u.value == nil {
		return enc.WriteToken(jsontext.String(u.name))
	}
	return Calls.MarshalEncode(enc, u.value, enc.Options())
}

func (u *nameOr[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	text, err := dec.ReadValue()
	if err != nil {
		return err
	}
	if text.Kind() == '"' {
		return Calls.Unmarshal(text, &u.name, dec.Options())
	}
	return Calls.Unmarshal(text, &u.value, dec.Options())
}

// flag has no methods. With flagsAsWords it is written as "yes" or "no".
type flag bool

var flagsAsWords = json.JoinOptions(
	json.WithMarshalers(json.MarshalToFunc(func(enc *jsontext.Encoder, f flag) error {
		if f {
			return enc.WriteToken(jsontext.String("yes"))
		}
		return enc.WriteToken(jsontext.String("no"))
	})),
	json.WithUnmarshalers(json.UnmarshalFromFunc(func(dec *jsontext.Decoder, f *flag) error {
		word, err := dec.ReadValue()
		*f = string(word) == `"yes"`
		return err
	})),
)
