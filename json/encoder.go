package json

import (
	"cmp"
	"io"
)

// An Encoder writes JSON values to a stream.
type Encoder struct {
	w              io.Writer
	err            error // of w, which ends the stream
	settings       int
	prefix, indent string
	indented       []byte
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// Encode writes the encoding of v and a newline, in one call of Write. It writes
// nothing if v cannot be encoded.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	x := variantFor(enc.settings)
	var writeErr error
	err := x.enc.Use(v, x.cfg, func(b []byte) { writeErr = enc.write(append(b, '\n')) })
	return cmp.Or(err, writeErr)
}

func (enc *Encoder) write(b []byte) (err error) {
	if enc.prefix != "" || enc.indent != "" {
		if enc.indented, err = appendIndent(enc.indented[:0], b, enc.prefix, enc.indent); err != nil {
			return err
		}
		b = enc.indented
	}
	_, enc.err = enc.w.Write(b)
	return enc.err
}

// SetIndent makes later values look as they do after [Indent]. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are escaped in strings, as they are by default.
func (enc *Encoder) SetEscapeHTML(on bool) {
	if enc.settings = 0; !on {
		enc.settings = keepHTML
	}
}
