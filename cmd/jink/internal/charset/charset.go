// Package charset reads files in UTF-8, UTF-16 or UTF-32 as UTF-8, and writes
// text back in the encoding that it came in.
package charset

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/jink-json/jink/cmd/jink/internal/signature"
)

// An Encoding is the way in which a file's text is saved. The zero Encoding is
// UTF-8 without a byte-order mark.
type Encoding struct {
	name  string
	mark  string
	codec encoding.Encoding // nil for UTF-8, which is passed on unchecked
}

// encodings is the table of YAML 1.2, section 5.2: a file starts with a
// byte-order mark or with an ASCII character.
var encodings = []struct {
	Encoding
	unmarked string
}{
	{Encoding{"UTF-32", "\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}, "?\x00\x00\x00"},
	{Encoding{"UTF-32", "\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}, "\x00\x00\x00?"},
	{Encoding{"UTF-16", "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}, "?\x00"},
	{Encoding{"UTF-16", "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}, "\x00?"},
	{Encoding{"UTF-8", "\xef\xbb\xbf", nil}, ""},
}

// NewReader returns the text of r as UTF-8 without a byte-order mark, and its encoding.
func NewReader(r *bufio.Reader) (io.Reader, Encoding) {
	for _, e := range encodings {
		switch {
		case signature.Starts(r, e.mark):
			_, _ = r.Discard(len(e.mark)) // it is in the buffer
		case signature.Starts(r, e.unmarked):
			e.mark = ""
		default:
			continue
		}
		if e.codec == nil {
			return r, e.Encoding
		}
		return transform.NewReader(r, &exactDecoder{e.codec.NewDecoder(), e.Encoding, 1, 1}), e.Encoding
	}
	return r, Encoding{}
}

// NewWriter writes the byte-order mark, if e has one, and returns a writer that
// encodes UTF-8. It holds nothing back but an unfinished character.
func (e Encoding) NewWriter(w io.Writer) (io.Writer, error) {
	if _, err := io.WriteString(w, e.mark); err != nil || e.codec == nil {
		return w, err
	}
	return e.codec.NewEncoder().Writer(w), nil
}

// An Error reports input that is not text in the encoding that it began in.
type Error struct {
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// An exactDecoder fails where its Transformer puts U+FFFD in place of damage.
type exactDecoder struct {
	transform.Transformer
	Encoding
	line, column int
}

func (d *exactDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = d.Transformer.Transform(dst, src, atEOF)
	replacement := []byte("\ufffd")
	good := 0
	for piece := range bytes.SplitAfterSeq(dst[:nDst], replacement) {
		// U+FFFD is the file's own character only if it encodes to what the file holds.
		if before, found := bytes.CutSuffix(piece, replacement); found {
			saved, _ := d.codec.NewEncoder().Bytes(piece)
			if src, found = bytes.CutPrefix(src, saved); !found {
				d.advance(before)
				return good + len(before), nSrc, &Error{d.line, d.column, "the " + d.name + " text holds an invalid or unfinished character"}
			}
		}
		d.advance(piece)
		good += len(piece)
	}
	return nDst, nSrc, err
}

func (d *exactDecoder) advance(text []byte) {
	if i := bytes.LastIndexByte(text, '\n'); i >= 0 {
		d.line, d.column, text = d.line+bytes.Count(text, []byte("\n")), 1, text[i+1:]
	}
	d.column += utf8.RuneCount(text)
}
