//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

// Package jsonv2 is what the entry points of encoding/json/v2 become under "jink go".
// Each exported function takes the place of the standard one of the same name.
package jsonv2

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"io"

	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/json/v2"
)

// Marshal replaces [std.Marshal].
func Marshal(in any, opts ...std.Options) ([]byte, error) {
	if overlay.On {
		return json.Marshal(in, opts...)
	}
	if verify.Due() {
		return verifyMarshal(in, opts)
	}
	return std.Marshal(in, opts...)
}

// MarshalWrite replaces [std.MarshalWrite].
func MarshalWrite(out io.Writer, in any, opts ...std.Options) error {
	if overlay.On {
		return json.MarshalWrite(out, in, opts...)
	}
	if verify.Due() {
		return verifyMarshalWrite(out, in, opts)
	}
	return std.MarshalWrite(out, in, opts...)
}

// MarshalEncode replaces [std.MarshalEncode].
func MarshalEncode(out *jsontext.Encoder, in any, opts ...std.Options) error {
	if overlay.On {
		return json.MarshalEncode(out, in, opts...)
	}
	if verify.Due() {
		return verifyMarshalEncode(out, in, opts)
	}
	return std.MarshalEncode(out, in, opts...)
}

// Unmarshal replaces [std.Unmarshal].
func Unmarshal(in []byte, out any, opts ...std.Options) error {
	if overlay.On {
		return json.Unmarshal(in, out, opts...)
	}
	if verify.Due() {
		return verifyUnmarshal(in, out, opts)
	}
	return std.Unmarshal(in, out, opts...)
}

// UnmarshalRead replaces [std.UnmarshalRead].
func UnmarshalRead(in io.Reader, out any, opts ...std.Options) error {
	if overlay.On {
		return json.UnmarshalRead(in, out, opts...)
	}
	if verify.Due() {
		return verifyUnmarshalRead(in, out, opts)
	}
	return std.UnmarshalRead(in, out, opts...)
}

// UnmarshalDecode replaces [std.UnmarshalDecode].
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...std.Options) error {
	if overlay.On {
		return json.UnmarshalDecode(in, out, opts...)
	}
	if verify.Due() {
		return verifyUnmarshalDecode(in, out, opts)
	}
	return std.UnmarshalDecode(in, out, opts...)
}
