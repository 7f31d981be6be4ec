//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package difftest

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"

	"github.com/jink-json/jink/internal/codec/bridge"
)

// The types in this file have methods that call JSON functions again, as real ones do.

// Library is the functions of one side that methods call.
type Library struct {
	MarshalEncode   func(*jsontext.Encoder, any, ...json.Options) error
	UnmarshalDecode func(*jsontext.Decoder, any, ...json.Options) error
	Marshal         func(any, ...json.Options) ([]byte, error)
	Unmarshal       func([]byte, any, ...json.Options) error
}

var (
	stdLibrary = Library{json.MarshalEncode, json.UnmarshalDecode, json.Marshal, json.Unmarshal}
	// JinkLibrary is what methods call on jink's side. Tests of json/v2 set it.
	JinkLibrary = stdLibrary
)

func library() Library { return Of(running, stdLibrary, JinkLibrary) }

func bridged() bool { return bridge.On() }

// Optional is a value that may be absent.
type Optional[T any] struct {
	Value T
	Set   bool
}

func (o Optional[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if !o.Set {
		return enc.WriteToken(jsontext.Null)
	}
	defer LogEncoder("Optional has written", enc)
	return library().MarshalEncode(enc, o.Value)
}

func (o *Optional[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	o.Set = dec.PeekKind() != 'n'
	err := library().UnmarshalDecode(dec, &o.Value)
	if err == nil {
		LogDecoder("Optional has read", dec)
	}
	return err
}

// Chain nests calls of the engine and of methods in turn.
type Chain struct {
	List []Optional[int]
	Next *Optional[[]Chain]
	Text string
}

// Ordered is an object that keeps the order of its members.
type Ordered []struct {
	Name  string
	Value any
}

func (o Ordered) MarshalJSONTo(enc *jsontext.Encoder) error {
	err := enc.WriteToken(jsontext.BeginObject)
	for k := 0; k < len(o) && err == nil; k++ {
		if err = library().MarshalEncode(enc, &o[k].Name); err == nil {
			err = library().MarshalEncode(enc, &o[k].Value, json.Deterministic(true))
		}
		LogEncoder("Ordered has written", enc)
	}
	if err != nil {
		return err
	}
	return enc.WriteToken(jsontext.EndObject)
}

func (o *Ordered) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' {
		return errors.ErrUnsupported
	}
	_, err := dec.ReadToken()
	for *o = nil; err == nil && dec.PeekKind() != '}'; {
		*o = append(*o, make(Ordered, 1)...)
		last := &(*o)[len(*o)-1]
		if err = library().UnmarshalDecode(dec, &last.Name); err == nil {
			err = library().UnmarshalDecode(dec, &last.Value, json.MatchCaseInsensitiveNames(true))
		}
		if err == nil {
			LogDecoder("Ordered has read", dec)
		}
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return err
}

// Union tries one type and then another, with the coder's options.
type Union struct {
	Number int
	Pair   *Pair
}

func (u Union) MarshalJSONTo(enc *jsontext.Encoder) error {
	text, err := library().Marshal(Of[any](u.Pair != nil, u.Number, u.Pair), enc.Options())
	if err != nil {
		return err
	}
	return enc.WriteValue(text)
}

func (u *Union) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	if err != nil || library().Unmarshal(value, &u.Number, dec.Options()) == nil {
		return err
	}
	return library().Unmarshal(value, &u.Pair, dec.Options())
}

// Picky fails after a nested call has succeeded, so its error shows what the coder has last read.
type Picky struct{ V any }

func (p *Picky) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if err := library().UnmarshalDecode(dec, &p.V); err != nil || len(Dump(p.V))%2 == 0 {
		return err
	}
	return ErrUser
}

// Rescued recovers from a panic in a nested call, and reports it.
type Rescued struct{ V []Script }

func (r Rescued) MarshalJSONTo(enc *jsontext.Encoder) (err error) {
	defer rescue(&err)
	return library().MarshalEncode(enc, r.V)
}

func rescue(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("%w: %v", ErrUser, p)
	}
}

// Scalar, Sequence and Dictionary leave all the work to the rules for their kinds.
type (
	Scalar     float32
	Sequence   []int8
	Dictionary map[bool]string
)

func (Scalar) MarshalJSONTo(enc *jsontext.Encoder) error          { return declineEncoding(enc) }
func (Sequence) MarshalJSONTo(enc *jsontext.Encoder) error        { return declineEncoding(enc) }
func (Dictionary) MarshalJSONTo(enc *jsontext.Encoder) error      { return declineEncoding(enc) }
func (*Scalar) UnmarshalJSONFrom(dec *jsontext.Decoder) error     { return declineDecoding(dec) }
func (*Sequence) UnmarshalJSONFrom(dec *jsontext.Decoder) error   { return declineDecoding(dec) }
func (*Dictionary) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return declineDecoding(dec) }

func declineEncoding(enc *jsontext.Encoder) error {
	LogEncoder("declined", enc)
	return errors.ErrUnsupported
}

func declineDecoding(dec *jsontext.Decoder) error {
	LogDecoder("declined", dec)
	return errors.ErrUnsupported
}
