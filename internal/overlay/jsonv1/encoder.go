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
	standard *standardEncoder // answers in place of own, if set
}

// A standardEncoder notes its settings, to repeat calls with them.
type standardEncoder struct {
	encoder        std.Encoder
	prefix, indent string
	keepHTML       bool
}

// NewEncoder makes the inside of what [std.NewEncoder] returns.
func NewEncoder(w io.Writer) Encoder {
	if overlay.On {
		return Encoder{own: *json.NewEncoder(w)}
	}
	if overlay.VerifyEvery > 0 {
		w = verify.Writer(w)
	}
	return Encoder{standard: &standardEncoder{encoder: *std.NewEncoder(w)}}
}

// unshare returns e.standard for changing. A copy of e may point to the same one, so it is copied first.
func (e *Encoder) unshare() *standardEncoder {
	e.standard = new(*e.standard)
	return e.standard
}

// SetIndent replaces [std.Encoder.SetIndent].
func (e *Encoder) SetIndent(prefix, indent string) {
	if e.standard == nil {
		e.own.SetIndent(prefix, indent)
		return
	}
	s := e.unshare()
	s.prefix, s.indent = prefix, indent
	s.encoder.SetIndent(prefix, indent)
}

// SetEscapeHTML replaces [std.Encoder.SetEscapeHTML].
func (e *Encoder) SetEscapeHTML(on bool) {
	if e.standard == nil {
		e.own.SetEscapeHTML(on)
		return
	}
	s := e.unshare()
	s.keepHTML = !on
	s.encoder.SetEscapeHTML(on)
}

// Encode replaces [std.Encoder.Encode].
func (e *Encoder) Encode(v any) (err error) {
	if e.standard == nil {
		return e.own.Encode(v)
	}
	s := e.unshare() // a failed Write changes it
	if !verify.Due() {
		return s.encoder.Encode(v)
	}
	verify.Encode("Encoder.Encode", v, func() { err = s.encoder.Encode(v) }, s.repeatOnStandard, s.repeatOnJink)
	return err
}

func (s *standardEncoder) repeatOnStandard(v any) ([]byte, error) {
	var out bytes.Buffer
	other := std.NewEncoder(&out)
	other.SetIndent(s.prefix, s.indent)
	other.SetEscapeHTML(!s.keepHTML)
	err := other.Encode(v)
	return out.Bytes(), err
}

func (s *standardEncoder) repeatOnJink(v any) ([]byte, error) {
	var out bytes.Buffer
	other := json.NewEncoder(&out)
	other.SetIndent(s.prefix, s.indent)
	other.SetEscapeHTML(!s.keepHTML)
	err := other.Encode(v)
	return out.Bytes(), err
}
