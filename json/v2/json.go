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
	"reflect"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/encode"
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

// MarshalEncode writes in as the next value of out, with out's options and then opts.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	if mem.Unbox(in).Data == nil && len(opts) == 0 && (in == nil || reflect.TypeOf(in).Kind() == reflect.Pointer) {
		return encode.MarshalNull(out)
	}
	if bridge.On() && out != nil {
		c := bridge.EncoderOf(out)
		if len(opts) > 0 {
			return marshalEncodeWith(c, in, opts)
		}
		if s := settingsOf(&c.Options); s.enc != nil {
			return s.enc.MarshalEncode(c, in, s.cfg)
		}
	}
	handover.Note()
	return jsonv2.MarshalEncode(out, in, opts...)
}

// marshalEncodeWith gives c more options for one call, unless the standard library may refuse them.
func marshalEncodeWith(c *bridge.Encoder, in any, opts []Options) error {
	own := c.Options
	defer func() { c.Options = own }()
	c.Join(opts)
	if c.SameWhiteSpace(&own) && (!c.WantsName() || c.Key() == own.Key()) {
		return MarshalEncode(c.Std(), in)
	}
	c.Options = own
	handover.Note()
	return jsonv2.MarshalEncode(c.Std(), in, opts...)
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
// and holds little more than the largest token with the white space before it.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	s := settingsFor(opts)
	if s.dec == nil || in == nil {
		handover.Note()
		return jsonv2.UnmarshalRead(in, out, opts...)
	}
	return s.dec.UnmarshalRead(in, out, s.cfg)
}

// UnmarshalDecode decodes the next value of in into what out points to, with in's options and then opts.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	if bridge.On() && in != nil {
		c := bridge.DecoderOf(in)
		if len(opts) > 0 {
			return unmarshalDecodeWith(c, out, opts)
		}
		if s := settingsOf(&c.Options); s.dec != nil {
			return s.dec.UnmarshalDecode(c, out, s.cfg)
		}
	}
	handover.Note()
	return jsonv2.UnmarshalDecode(in, out, opts...)
}

// unmarshalDecodeWith gives c more options for one call, unless the standard library may refuse them.
func unmarshalDecodeWith(c *bridge.Decoder, out any, opts []Options) error {
	own := c.Options
	defer func() { c.Options = own }()
	if c.Join(opts); !c.WantsName() || c.Key() == own.Key() {
		return UnmarshalDecode(c.Std(), out)
	}
	c.Options = own
	handover.Note()
	return jsonv2.UnmarshalDecode(c.Std(), out, opts...)
}
