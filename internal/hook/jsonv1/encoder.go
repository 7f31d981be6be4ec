package jsonv1

import (
	"bytes"
	std "encoding/json"
	"io"

	"github.com/jink-json/jink/internal/hook"
	"github.com/jink-json/jink/internal/hook/verify"
	"github.com/jink-json/jink/json"
)

// Encoder is what a [std.Encoder] passes its calls to.
type Encoder interface {
	Encode(v any) error
	SetIndent(prefix, indent string)
	SetEscapeHTML(on bool)
}

// NewEncoder makes the inside of what [std.NewEncoder] returns.
func NewEncoder(w io.Writer) Encoder {
	switch {
	case hook.On:
		return json.NewEncoder(w)
	case hook.VerifyEvery > 0:
		return &verifyingEncoder{standard: std.NewEncoder(w)}
	}
	return std.NewEncoder(w)
}

// A verifyingEncoder is a standard encoder that notes its settings, to repeat calls with them.
type verifyingEncoder struct {
	standard       *std.Encoder
	prefix, indent string
	keepHTML       bool
}

func (e *verifyingEncoder) SetIndent(prefix, indent string) {
	e.prefix, e.indent = prefix, indent
	e.standard.SetIndent(prefix, indent)
}

func (e *verifyingEncoder) SetEscapeHTML(on bool) {
	e.keepHTML = !on
	e.standard.SetEscapeHTML(on)
}

func (e *verifyingEncoder) Encode(v any) error {
	if verify.Due() {
		var want, got bytes.Buffer
		verify.Encoding("Encoder.Encode", v, e.repeatOn(std.NewEncoder(&want), &want), e.repeatOn(json.NewEncoder(&got), &got))
	}
	return e.standard.Encode(v)
}

// repeatOn returns Encode with e's settings on another encoder, which writes to out.
func (e *verifyingEncoder) repeatOn(other Encoder, out *bytes.Buffer) func(any) ([]byte, error) {
	other.SetIndent(e.prefix, e.indent)
	other.SetEscapeHTML(!e.keepHTML)
	return func(v any) ([]byte, error) {
		err := other.Encode(v)
		return out.Bytes(), err
	}
}
