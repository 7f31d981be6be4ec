package jsonv1

import (
	"bytes"
	std "encoding/json"
	"io"

	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/json"
)

// An Encoder is what a [std.Encoder] passes its calls to. Were it an interface, the linker
// would keep every Encode method in the program, and with them whole unused encoders.
type Encoder struct {
	own      json.Encoder
	standard *std.Encoder // answers in place of own, if set

	// The settings are noted, to repeat calls with them.
	prefix, indent string
	keepHTML       bool
}

// NewEncoder makes the inside of what [std.NewEncoder] returns.
func NewEncoder(w io.Writer) *Encoder { return newEncoder(w, overlay.On) }

func newEncoder(w io.Writer, own bool) *Encoder {
	if own {
		return &Encoder{own: *json.NewEncoder(w)}
	}
	return &Encoder{standard: std.NewEncoder(w)}
}

// SetIndent replaces [std.Encoder.SetIndent].
func (e *Encoder) SetIndent(prefix, indent string) {
	if e.prefix, e.indent = prefix, indent; e.standard == nil {
		e.own.SetIndent(prefix, indent)
	} else {
		e.standard.SetIndent(prefix, indent)
	}
}

// SetEscapeHTML replaces [std.Encoder.SetEscapeHTML].
func (e *Encoder) SetEscapeHTML(on bool) {
	if e.keepHTML = !on; e.standard == nil {
		e.own.SetEscapeHTML(on)
	} else {
		e.standard.SetEscapeHTML(on)
	}
}

// Encode replaces [std.Encoder.Encode].
func (e *Encoder) Encode(v any) error {
	if e.standard != nil && verify.Due() {
		verify.Encoding("Encoder.Encode", v, e.repeater(false), e.repeater(true))
	}
	return e.encode(v)
}

func (e *Encoder) encode(v any) error {
	if e.standard == nil {
		return e.own.Encode(v)
	}
	return e.standard.Encode(v)
}

// repeater returns Encode with e's settings on a new encoder, jink's own or a standard one.
func (e *Encoder) repeater(own bool) func(any) ([]byte, error) {
	var out bytes.Buffer
	other := newEncoder(&out, own)
	other.SetIndent(e.prefix, e.indent)
	other.SetEscapeHTML(!e.keepHTML)
	return func(v any) ([]byte, error) {
		err := other.encode(v)
		return out.Bytes(), err
	}
}
