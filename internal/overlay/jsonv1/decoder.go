package jsonv1

import (
	std "encoding/json"
	"io"

	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/json"
)

// A Decoder is what a [std.Decoder] passes its calls to. Like [Encoder], it must not be an interface.
type Decoder struct {
	own      json.Decoder
	standard *std.Decoder     // answers in place of own, if set
	verifier *decoderVerifier // set if calls are verified
}

// NewDecoder fills d, the inside of what [std.NewDecoder] returns. Returning it would
// mean two copies, which programs with a Decoder for each tiny value notice.
func NewDecoder(d *Decoder, r io.Reader) {
	switch {
	case overlay.On:
		d.own = *json.NewDecoder(r)
	case overlay.VerifyEvery == 0:
		d.standard = std.NewDecoder(r)
	default:
		d.verifier = newDecoderVerifier(r)
		d.standard = d.verifier.standard
	}
}

// UseNumber replaces [std.Decoder.UseNumber].
func (d *Decoder) UseNumber() {
	switch {
	case d.standard == nil:
		d.own.UseNumber()
	case d.verifier == nil:
		d.standard.UseNumber()
	default:
		d.verifier.useNumber()
	}
}

// DisallowUnknownFields replaces [std.Decoder.DisallowUnknownFields].
func (d *Decoder) DisallowUnknownFields() {
	switch {
	case d.standard == nil:
		d.own.DisallowUnknownFields()
	case d.verifier == nil:
		d.standard.DisallowUnknownFields()
	default:
		d.verifier.disallowUnknownFields()
	}
}

// More replaces [std.Decoder.More].
func (d *Decoder) More() bool {
	switch {
	case d.standard == nil:
		return d.own.More()
	case d.verifier == nil:
		return d.standard.More()
	}
	return d.verifier.more()
}

// Buffered replaces [std.Decoder.Buffered].
func (d *Decoder) Buffered() io.Reader {
	if d.standard == nil {
		return d.own.Buffered()
	}
	return d.standard.Buffered()
}

// InputOffset replaces [std.Decoder.InputOffset].
func (d *Decoder) InputOffset() int64 {
	if d.standard == nil {
		return d.own.InputOffset()
	}
	return d.standard.InputOffset()
}

// Token replaces [std.Decoder.Token].
func (d *Decoder) Token() (std.Token, error) {
	switch {
	case d.standard == nil:
		return d.own.Token()
	case d.verifier == nil:
		return d.standard.Token()
	}
	return d.verifier.token()
}

// Decode replaces [std.Decoder.Decode].
func (d *Decoder) Decode(v any) error {
	switch {
	case d.standard == nil:
		return d.own.Decode(v)
	case d.verifier == nil:
		return d.standard.Decode(v)
	}
	return d.verifier.decode(v)
}
