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
	if enc.prefix == "" && enc.indent == "" {
		err := x.enc.Use(v, x.cfg, enc.write)
		return cmp.Or(err, enc.err)
	}
	var indentErr error
	err := x.enc.UseIndented(v, x.cfg, enc.prefix, enc.indent, func(b []byte, indented bool) {
		if !indented {
			b, indentErr = appendIndent(make([]byte, 0, 2*len(b)), b, enc.prefix, enc.indent)
		}
		if indentErr == nil {
			enc.write(b)
		}
	})
	return cmp.Or(err, indentErr, enc.err)
}

func (enc *Encoder) write(b []byte) { _, enc.err = enc.w.Write(append(b, '\n')) }

// SetIndent makes later values look as they do after [Indent]. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are escaped in strings, as they are by default.
func (enc *Encoder) SetEscapeHTML(on bool) {
	if enc.settings = 0; !on {
		enc.settings = keepHTML
	}
}
