//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

// Package json is a faster drop-in replacement for encoding/json/v2. It needs Go 1.27.
//
// It gives that package's results: the same bytes, the same decoded values, the
// same calls to user methods and the same errors. See there for the rules of
// encoding and decoding. Its types are aliases, and it works with the standard
// encoding/json/jsontext.
//
// [MarshalString], [UnmarshalString] and [Append] are additions.
package json

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
)

// Marshal returns the JSON encoding of in, as [encoding/json/v2.Marshal] does.
func Marshal(in any, opts ...Options) (out []byte, err error) {
	s := settingsFor(opts)
	if s.enc == nil {
		handover.Note()
		return jsonv2.Marshal(in, opts...)
	}
	return s.enc.Marshal(in, s.cfg)
}

// MarshalString is [Marshal] with a string as its result, which saves a copy.
func MarshalString(in any, opts ...Options) (string, error) {
	s := settingsFor(opts)
	if s.enc == nil {
		out, err := Marshal(in, opts...)
		return string(out), err
	}
	return s.enc.MarshalString(in, s.cfg)
}

// Append appends what [Marshal] returns to dst. It allocates only if dst is too
// small. On error it returns dst as it was.
func Append(dst []byte, in any, opts ...Options) ([]byte, error) {
	s := settingsFor(opts)
	if s.enc != nil {
		return s.enc.Append(dst, in, s.cfg)
	}
	out, err := Marshal(in, opts...)
	if err != nil {
		return dst, err
	}
	return append(dst, out...), nil
}

// MarshalWrite writes the encoding of in to out as it is produced, without a
// final newline. After an error, out may have received a part of it.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	s := settingsFor(opts)
	if s.enc == nil || out == nil {
		handover.Note()
		return jsonv2.MarshalWrite(out, in, opts...)
	}
	return s.enc.MarshalWrite(out, in, s.cfg)
}

// MarshalEncode writes in as the next value of out. Only the standard library
// can change an Encoder's state, so it does the work.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	return jsonv2.MarshalEncode(out, in, opts...)
}

// Unmarshal decodes in, which must be exactly one value, into what out points
// to, as [encoding/json/v2.Unmarshal] does. The result never refers to in.
func Unmarshal(in []byte, out any, opts ...Options) (err error) {
	s := settingsFor(opts)
	if s.dec == nil {
		handover.Note()
		return jsonv2.Unmarshal(in, out, opts...)
	}
	return s.dec.Unmarshal(in, out, s.cfg, 0)
}

// UnmarshalString is [Unmarshal] for a string, which it does not copy. User
// methods get a copy of their part.
func UnmarshalString(in string, out any, opts ...Options) error {
	s := settingsFor(opts)
	if s.dec == nil {
		return Unmarshal([]byte(in), out, opts...)
	}
	return s.dec.Unmarshal(mem.Bytes(in), out, s.cfg, decode.ReadOnly)
}

// UnmarshalRead is [Unmarshal] for all that in yields. It decodes as it reads,
// and holds little more than the largest token.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	s := settingsFor(opts)
	if s.dec == nil || in == nil {
		handover.Note()
		return jsonv2.UnmarshalRead(in, out, opts...)
	}
	return s.dec.UnmarshalRead(in, out, s.cfg)
}

// UnmarshalDecode decodes the next value of in into what out points to. Only the
// standard library can change a Decoder's state, so it does the work.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	return jsonv2.UnmarshalDecode(in, out, opts...)
}
