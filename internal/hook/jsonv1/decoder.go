package jsonv1

import (
	"bytes"
	std "encoding/json"
	"io"

	"github.com/jink-json/jink/internal/hook"
	"github.com/jink-json/jink/internal/hook/verify"
	"github.com/jink-json/jink/json"
)

// Decoder is what a [std.Decoder] passes its calls to.
type Decoder interface {
	Decode(v any) error
	Token() (std.Token, error)
	More() bool
	Buffered() io.Reader
	InputOffset() int64
	UseNumber()
	DisallowUnknownFields()
}

// NewDecoder makes the inside of what [std.NewDecoder] returns.
func NewDecoder(r io.Reader) Decoder {
	switch {
	case hook.On:
		return json.NewDecoder(r)
	case hook.VerifyEvery > 0:
		d := new(verifyingDecoder)
		d.Decoder = std.NewDecoder(io.TeeReader(r, &d.unused))
		return d
	}
	return std.NewDecoder(r)
}

// A verifyingDecoder is a standard decoder that keeps a copy of what it has read
// but not used, to decode the same text again.
type verifyingDecoder struct {
	Decoder
	unused bytes.Buffer
	offset int64 // where unused starts in the stream

	useNumber, rejectUnknown bool
}

func (d *verifyingDecoder) UseNumber() {
	d.useNumber = true
	d.Decoder.UseNumber()
}

func (d *verifyingDecoder) DisallowUnknownFields() {
	d.rejectUnknown = true
	d.Decoder.DisallowUnknownFields()
}

func (d *verifyingDecoder) Token() (std.Token, error) {
	token, err := d.Decoder.Token()
	d.takeUsed()
	return token, err
}

func (d *verifyingDecoder) Decode(v any) error {
	err := d.Decoder.Decode(v)
	text := verify.TrimDelimiter(d.takeUsed())
	if len(text) == 0 { // the decoder stays before a value that it cannot read
		text = verify.TrimDelimiter(d.unused.Bytes())
	}
	if len(text) > 0 && verify.Due() {
		verify.Decoding("Decoder.Decode", v,
			d.repeatOn(std.NewDecoder(bytes.NewReader(text))),
			d.repeatOn(json.NewDecoder(bytes.NewReader(text))))
	}
	return err
}

// takeUsed returns the text that the decoder has passed since the last call. It
// is valid until the next read.
func (d *verifyingDecoder) takeUsed() []byte {
	used := d.unused.Next(int(max(d.InputOffset()-d.offset, 0)))
	d.offset += int64(len(used))
	return used
}

// repeatOn returns Decode with d's settings on another decoder.
func (d *verifyingDecoder) repeatOn(other Decoder) func(any) error {
	if d.useNumber {
		other.UseNumber()
	}
	if d.rejectUnknown {
		other.DisallowUnknownFields()
	}
	return other.Decode
}
