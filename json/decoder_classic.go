//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package json

import (
	"bytes"
	std "encoding/json"
	"io"
	"strings"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// decoderDialect is the state that Go 1.26's Decoder has beyond its place. It
// consumes white space and delimiters as it looks at them.
type decoderDialect struct {
	delimited bool  // the delimiter after the place has been read
	scanned   int64 // bytes of values so far, from which it counts syntax errors
}

func (dec *Decoder) unread() []byte { return dec.in.Buf[dec.pos:] }
func (dec *Decoder) offset() int64  { return dec.in.Base + int64(dec.pos) }

// pending returns the delimiter that has to come next, or 0.
func (dec *Decoder) pending() byte {
	if dec.dialect.delimited {
		return 0
	}
	return dec.place.delimiter()
}

func (dec *Decoder) peek() (byte, error) {
	i, ok := dec.skipSpace(0)
	if !ok {
		return 0, dec.in.Err
	}
	dec.pos += i
	return dec.in.Buf[dec.pos], nil
}

func (dec *Decoder) more() bool {
	c, err := dec.peek()
	return err == nil && c != ']' && c != '}'
}

func (dec *Decoder) decode(v any) error {
	if dec.pending() != 0 && dec.place != afterMember {
		c, err := dec.peek()
		if err != nil {
			return err
		}
		if c == dec.pending() {
			dec.pos, dec.dialect.delimited = dec.pos+1, true
		}
	}
	if dec.pending() != 0 || dec.place.wantsName() {
		return dec.misplaced('0', func(d *std.Decoder) error { return d.Decode(new(any)) })
	}
	start, err := dec.itemStart()
	if err != nil {
		return err
	}
	before := dec.offset()
	if ok, err := dec.decodeInOnePass(v, 0, start, scan.MaxDepth); ok {
		dec.dialect.scanned += dec.offset() - before
		dec.dialect.delimited = false
		return err
	}
	value, err := dec.item(start)
	if err != nil {
		return err
	}
	err = dec.decodeValid(v, value)
	dec.passItem() // not before, as a panic shows
	return err
}

// passItem notes that a value or a name has been read.
func (dec *Decoder) passItem() {
	dec.place = dec.place.next()
	dec.dialect.delimited = false
}

// inStep reports whether the Decoder stands right after a token, with nothing wrong so far.
func (dec *Decoder) inStep() bool { return dec.err == nil && !dec.dialect.delimited }

// noteToken follows usualToken, which has read a scalar of so many bytes, or 0 for a bracket.
func (dec *Decoder) noteToken(size int) { dec.dialect.scanned += int64(size) }

// itemStart returns the index from pos of the next value or name.
func (dec *Decoder) itemStart() (int, error) {
	if dec.err != nil {
		return 0, dec.err
	}
	start, ok := dec.skipSpace(0)
	if !ok {
		dec.err = dec.in.Err
	}
	return start, dec.err
}

// item reads the value or the name at index start from pos.
func (dec *Decoder) item(start int) ([]byte, error) {
	end, status := dec.scanValue(start, scan.MaxDepth)
	// A value that is not closed by a bracket ends only with the byte after it.
	for c := dec.in.Buf[dec.pos+start]; status == scan.Done && !wire.IsOpener(c) && dec.pos+end == len(dec.in.Buf) && dec.in.Err != io.EOF; {
		if dec.in.Err != nil {
			status = scan.More
		} else {
			dec.fill()
		}
	}
	switch {
	case status == scan.Done:
		dec.dialect.scanned += int64(end)
		return dec.take(0, end), nil
	case status == scan.More && dec.in.Err == io.EOF:
		dec.err = io.ErrUnexpectedEOF
	case status == scan.More:
		dec.err = dec.in.Err
	default:
		if err := dec.commonSyntaxError(0, 0); err != nil {
			dec.err = err
		} else {
			dec.err = std.NewDecoder(bytes.NewReader(dec.unread())).Decode(new(RawMessage))
		}
		if e, ok := dec.err.(*SyntaxError); ok {
			e.Offset += dec.dialect.scanned
		}
	}
	return nil, dec.err
}

func (dec *Decoder) token() (Token, error) {
	c, err := dec.peek()
	if err == nil && c != 0 && c == dec.pending() {
		dec.pos, dec.dialect.delimited = dec.pos+1, true
		c, err = dec.peek()
	}
	switch {
	case err != nil:
		return nil, err
	case c != 0 && c == dec.place.closer() && !dec.dialect.delimited:
		return dec.bracket(c, 0), nil
	case dec.pending() != 0 || dec.place.wantsName() && c != '"' || strings.IndexByte("]},:", c) >= 0:
		return nil, dec.misplaced(c, func(d *std.Decoder) error {
			_, err := d.Token()
			return err
		})
	case wire.IsOpener(c):
		dec.dialect.delimited = false
		return dec.bracket(c, 0), nil
	}
	start, err := dec.itemStart()
	if err != nil {
		return nil, err
	}
	text, err := dec.item(start)
	if err != nil {
		return nil, err
	}
	dec.passItem()
	if token, ok := dec.scalar(text); ok {
		return token, nil
	}
	return nil, rangeError(text, int64(len(text))+1)
}

// misplaced returns the error that op gives for the byte c at this place.
func (dec *Decoder) misplaced(c byte, op func(*std.Decoder) error) error {
	intro, tokens := dec.place.intro()
	if dec.dialect.delimited {
		intro += string(rune(dec.place.delimiter()))
	}
	d := std.NewDecoder(bytes.NewReader(append([]byte(intro), c)))
	for range tokens {
		_, _ = d.Token() // the intro is valid
	}
	err := op(d)
	if e, ok := err.(*SyntaxError); ok {
		e.Offset = dec.offset()
	}
	return err
}
