package jsonv1

import (
	"bytes"
	std "encoding/json"
	"io"

	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/json"
)

// A Decoder is what a [std.Decoder] passes its calls to. Like [Encoder], it must not be an interface.
type Decoder struct {
	own      json.Decoder
	standard *std.Decoder // answers in place of own, if set
	copied   *copiedText  // set if calls are verified

	useNumber, rejectUnknown bool
}

// copiedText is what a standard decoder has read but not used, to decode the same text again.
type copiedText struct {
	unused bytes.Buffer
	offset int64 // where unused starts in the stream
}

// takeUpTo returns the text from the last call's offset to this one. It is valid until the next read.
func (c *copiedText) takeUpTo(offset int64) []byte {
	used := c.unused.Next(int(max(offset-c.offset, 0)))
	c.offset += int64(len(used))
	return used
}

// NewDecoder makes the inside of what [std.NewDecoder] returns.
func NewDecoder(r io.Reader) *Decoder {
	if overlay.VerifyEvery > 0 {
		copied := new(copiedText)
		return &Decoder{standard: std.NewDecoder(io.TeeReader(r, &copied.unused)), copied: copied}
	}
	return newDecoder(r, overlay.On)
}

func newDecoder(r io.Reader, own bool) *Decoder {
	if own {
		return &Decoder{own: *json.NewDecoder(r)}
	}
	return &Decoder{standard: std.NewDecoder(r)}
}

// UseNumber replaces [std.Decoder.UseNumber].
func (d *Decoder) UseNumber() {
	if d.useNumber = true; d.standard == nil {
		d.own.UseNumber()
	} else {
		d.standard.UseNumber()
	}
}

// DisallowUnknownFields replaces [std.Decoder.DisallowUnknownFields].
func (d *Decoder) DisallowUnknownFields() {
	if d.rejectUnknown = true; d.standard == nil {
		d.own.DisallowUnknownFields()
	} else {
		d.standard.DisallowUnknownFields()
	}
}

// More replaces [std.Decoder.More].
func (d *Decoder) More() bool {
	if d.standard == nil {
		return d.own.More()
	}
	return d.standard.More()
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
	if d.standard == nil {
		return d.own.Token()
	}
	token, err := d.standard.Token()
	if d.copied != nil {
		d.copied.takeUpTo(d.standard.InputOffset())
	}
	return token, err
}

// Decode replaces [std.Decoder.Decode].
func (d *Decoder) Decode(v any) error {
	if d.standard == nil {
		return d.own.Decode(v)
	}
	err := d.standard.Decode(v)
	if d.copied == nil {
		return err
	}
	text := verify.TrimDelimiter(d.copied.takeUpTo(d.standard.InputOffset()))
	if len(text) == 0 { // the decoder stays before a value that it cannot read
		text = verify.TrimDelimiter(d.copied.unused.Bytes())
	}
	if len(text) > 0 && verify.Due() {
		verify.Decoding("Decoder.Decode", v, d.repeater(text, false), d.repeater(text, true))
	}
	return err
}

// repeater returns Decode with d's settings on a new decoder for text, jink's own or a standard one.
func (d *Decoder) repeater(text []byte, own bool) func(any) error {
	other := newDecoder(bytes.NewReader(text), own)
	if d.useNumber {
		other.UseNumber()
	}
	if d.rejectUnknown {
		other.DisallowUnknownFields()
	}
	return other.Decode
}
