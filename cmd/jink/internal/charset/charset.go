// Package charset reads JSON and YAML files as UTF-8, however they were saved.
//
// Unlike golang.org/x/text, it refuses damaged UTF-16 instead of replacing
// characters, and it recognizes files that have no byte-order mark.
package charset

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// An Error reports input that is not text in the encoding that it began in.
type Error struct {
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// NewReader returns the text of r as UTF-8 without a byte-order mark. UTF-16
// and UTF-32 are told by their mark, or by the zero bytes of an ASCII first
// character. Anything else is passed on unchecked.
func NewReader(r io.Reader) (io.Reader, error) {
	// A live stream's first record may be two bytes long, so wait for more only if they are odd.
	head := make([]byte, 4)
	n, err := io.ReadFull(r, head[:2])
	if err == nil && (head[0] == 0 || head[1] == 0 || head[0] >= utf8.RuneSelf || head[0] == 0x1f) {
		n, err = io.ReadFull(r, head[2:])
		n += 2
	}
	switch err {
	case nil:
	case io.EOF, io.ErrUnexpectedEOF:
		r = strings.NewReader("") // a terminal would wait again
	default:
		return nil, err
	}
	rest := func(skip int) io.Reader { return io.MultiReader(bytes.NewReader(head[skip:n]), r) }
	if bytes.HasPrefix(head[:n], []byte("\ufeff")) {
		return rest(len("\ufeff")), nil
	}
	if bytes.HasPrefix(head[:n], []byte("\x1f\x8b")) {
		return nil, &Error{1, 1, "the input is compressed with gzip; pipe it through zcat"}
	}
	for _, width := range []int{4, 2} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			d := &decoder{width: width, order: order, line: 1, column: 1}
			if first := d.unit(head); n >= width && (first == '\ufeff' || 0 < first && first < utf8.RuneSelf) {
				skip := 0
				if first == '\ufeff' {
					skip = width
				}
				d.r = bufio.NewReaderSize(rest(skip), 32<<10)
				return d, nil
			}
		}
	}
	return rest(0), nil
}

// A decoder turns UTF-16 or UTF-32 into UTF-8.
type decoder struct {
	r            *bufio.Reader
	width        int
	order        binary.ByteOrder
	line, column int
	out          bytes.Buffer
	err          error
}

func (d *decoder) unit(b []byte) rune {
	if d.width == 2 {
		return rune(d.order.Uint16(b))
	}
	return rune(d.order.Uint32(b))
}

func (d *decoder) Read(p []byte) (int, error) {
	// Wait for one character, then take only those that have arrived.
	for d.err == nil && (d.out.Len() == 0 || d.out.Len() < len(p) && d.r.Buffered() >= 4) {
		d.err = d.decodeOne()
	}
	if d.out.Len() == 0 {
		return 0, d.err
	}
	return d.out.Read(p)
}

func (d *decoder) decodeOne() error {
	b, err := d.r.Peek(d.width)
	if err == nil && d.width == 2 && utf16.IsSurrogate(d.unit(b)) {
		b, err = d.r.Peek(4)
	}
	if err == io.EOF && len(b) > 0 {
		return d.fault("ends inside a character")
	} else if err != nil {
		return err
	}
	c := d.unit(b)
	if len(b) > d.width {
		if pair := utf16.DecodeRune(c, d.unit(b[2:])); pair != utf8.RuneError {
			c = pair
		}
	}
	if !utf8.ValidRune(c) {
		return d.fault("holds an invalid character")
	}
	d.out.WriteRune(c)
	if d.column++; c == '\n' {
		d.line, d.column = d.line+1, 1
	}
	_, err = d.r.Discard(len(b))
	return err
}

func (d *decoder) fault(what string) error {
	return &Error{d.line, d.column, fmt.Sprintf("the UTF-%d text %s", 8*d.width, what)}
}
