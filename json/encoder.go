package json

import (
	"io"

	"github.com/jink-json/jink/internal/codec/encode"
	"github.com/jink-json/jink/internal/pool"
)

// An Encoder writes JSON values to a stream.
type Encoder struct {
	w              io.Writer
	err            error // of w, which ends the stream
	settings       int
	prefix, indent string
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// Encode writes the encoding of v and a newline, in one call of Write. It writes
// nothing if v cannot be encoded.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	var text []byte
	var err error
	x := variantFor(enc.settings)
	if enc.prefix == "" && enc.indent == "" {
		text, err = x.enc.Borrow(v, x.cfg)
	} else {
		text, err = x.borrowIndented(v, enc.prefix, enc.indent)
	}
	if err != nil {
		return err
	}
	_, enc.err = enc.w.Write(append(text, '\n'))
	encode.Return(text)
	return enc.err
}

// borrowIndented returns the indented encoding of v, which is for encode.Return.
func (x *variant) borrowIndented(v any, prefix, indent string) ([]byte, error) {
	text, isIndented, err := x.enc.BorrowIndented(v, x.cfg, prefix, indent)
	if err != nil || isIndented {
		return text, err
	}
	indented, err := appendIndent(pool.Get(2*len(text)), text, prefix, indent)
	encode.Return(text)
	return indented, err
}

// SetIndent makes later values look as they do after [Indent]. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are escaped in strings, as they are by default.
func (enc *Encoder) SetEscapeHTML(on bool) {
	enc.settings = 0
	if !on {
		enc.settings = keepHTML
	}
}
