// Package json is a faster drop-in replacement for encoding/json.
//
// It gives the results of the encoding/json of the toolchain that builds it: the
// same bytes, the same decoded values, the same calls to user methods and the
// same errors. See that package for the rules of encoding and decoding. Its
// types are aliases, so values and errors pass freely between code that imports
// either.
//
// [MarshalString], [UnmarshalString] and [Append] are additions.
package json

import (
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/encode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// variant is encoding/json with some of the settings of an Encoder or a Decoder.
type variant struct {
	cfg *option.Config
	enc *encode.Plans
	dec *decode.Plans
}

// The settings in which a variant can differ from Marshal and Unmarshal.
const (
	keepHTML = 1 << iota
	useNumber
	rejectUnknown
)

// variants are made on first use, so importing the package costs nothing.
var variants [rejectUnknown << 1]atomic.Pointer[variant]

func variantFor(settings int) *variant {
	if v := variants[settings].Load(); v != nil {
		return v
	}
	return newVariant(settings)
}

func newVariant(settings int) *variant {
	flags := option.V1
	for bit, flag := range [...]option.Flags{option.EscapeForHTML, option.UseNumber, option.RejectUnknownMembers} {
		if settings>>bit&1 != 0 {
			flags ^= flag
		}
	}
	cfg := option.ForV1(flags)
	v := &variant{cfg, encode.For(cfg), decode.For(cfg)}
	variants[settings].Store(v)
	return v
}

// Marshal returns the JSON encoding of v, as [encoding/json.Marshal] does.
func Marshal(v any) ([]byte, error) {
	x := variantFor(0)
	return x.enc.Marshal(v, x.cfg)
}

// MarshalString is [Marshal] with a string as its result, which saves a copy.
func MarshalString(v any) (string, error) {
	x := variantFor(0)
	return x.enc.MarshalString(v, x.cfg)
}

// Append appends what [Marshal] returns to dst. It allocates only if dst is too
// small. On error it returns dst as it was.
func Append(dst []byte, v any) ([]byte, error) {
	x := variantFor(0)
	return x.enc.Append(dst, v, x.cfg)
}

// MarshalIndent is [Marshal] followed by [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	text, err := variantFor(0).borrowIndented(v, prefix, indent)
	if err != nil {
		return nil, err
	}
	made := make([]byte, len(text)) // the compiler joins this with the copy, and so zeroes nothing
	copy(made, text)
	encode.Return(text)
	return made, nil
}

// Unmarshal decodes data into what v points to, as [encoding/json.Unmarshal]
// does. The result never refers to data, and a syntax error leaves v as it was.
func Unmarshal(data []byte, v any) error {
	x := variantFor(0)
	return x.dec.Unmarshal(data, v, x.cfg, 0)
}

// UnmarshalString is [Unmarshal] for a string, which it does not copy. User
// methods get a copy of their part.
func UnmarshalString(s string, v any) error {
	x := variantFor(0)
	return x.dec.Unmarshal(mem.Bytes(s), v, x.cfg, decode.ReadOnly)
}
