package json

import (
	"bytes"
	"io"
	"math"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// A Decoder reads JSON values or tokens from a stream. It may read past the
// value it is asked for.
type Decoder struct {
	in       cursor.Cursor
	pos      int   // in.Buf[pos:] has not been returned yet
	err      error // ends the stream
	settings int

	place place
	open  []place // where each enclosing container resumes
	decoderDialect
}

// place is what a Decoder has last read, within the innermost container.
type place uint8

const (
	atTop place = iota
	afterOpenArray
	afterElement
	afterOpenObject
	afterName
	afterMember
)

// delimiter returns what stands between this place and the next item, or 0.
func (p place) delimiter() byte {
	return [...]byte{afterElement: ',', afterName: ':', afterMember: ','}[p]
}

// closer returns the bracket that may follow, or 0.
func (p place) closer() byte {
	return [...]byte{afterOpenArray: ']', afterElement: ']', afterOpenObject: '}', afterMember: '}'}[p]
}

func (p place) wantsName() bool { return p == afterOpenObject || p == afterMember }

// next returns the place after one more name or value.
func (p place) next() place {
	return [...]place{atTop, afterElement, afterElement, afterName, afterMember, afterName}[p]
}

// intro returns made-up JSON that brings a standard decoder to this place, and
// how many tokens that is.
func (p place) intro() (string, int) {
	return [...]string{``, `[`, `[""`, `{`, `{""`, `{"":""`}[p], [...]int{0, 1, 2, 1, 2, 3}[p]
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder {
	return &Decoder{in: cursor.Cursor{Source: r, KeepErr: option.Classic}}
}

// UseNumber makes a number that is decoded into an interface a [Number], not a float64.
func (dec *Decoder) UseNumber() { dec.settings |= useNumber }

// DisallowUnknownFields makes a member that matches no field of its struct an error.
func (dec *Decoder) DisallowUnknownFields() { dec.settings |= rejectUnknown }

// Decode reads the next value into what v points to, as [Unmarshal] does.
func (dec *Decoder) Decode(v any) error {
	if dec.err != nil {
		return dec.err
	}
	err := dec.decode(v)
	dec.releaseIfDrained()
	return err
}

// maxOnePass is the depth in the stream up to which values are decoded as they arrive.
const maxOnePass = 1000

// decodeNext decodes the array or object at index i from pos as it arrives. Offsets in errors count
// from index origin. If ok is false, v is as it was, and the text has to be scanned first.
func (dec *Decoder) decodeNext(v any, origin, i, maxDepth int) (ok bool, err error) {
	if dec.in.Buf[dec.pos+i]|0x20 != '{' || len(dec.open) > maxOnePass {
		return false, nil
	}
	if dec.pos > cap(dec.in.Buf)/2 { // nothing is dropped from here on
		dec.in.Drop(dec.pos)
		dec.pos = 0
	}
	x := variantFor(dec.settings)
	end, ok, err := x.dec.DecodeNext(&dec.in, dec.pos+origin, maxDepth, v, x.cfg)
	if ok {
		dec.pos, dec.place = end, dec.place.next()
	}
	return ok, err
}

// decodeScanned decodes a value that is known to be valid, unless reading it has failed with err.
func (dec *Decoder) decodeScanned(v any, value []byte, err error) error {
	if err != nil {
		return err
	}
	x := variantFor(dec.settings)
	return x.dec.Unmarshal(value, v, x.cfg, decode.Checked|decode.ReadOnly)
}

// releaseIfDrained gives the buffer back to its pool once it holds little, since a Decoder has no Close.
func (dec *Decoder) releaseIfDrained() {
	most := 64
	if dec.err != nil {
		most = 2 << 10
	}
	if (dec.place == atTop || dec.err != nil) && dec.in.Pooled() && len(dec.in.Buf)-dec.pos <= most {
		dec.in.Release(dec.pos)
		dec.pos = 0
	}
}

// Token returns the next token, or io.EOF at the end of the stream. It checks
// commas and colons but does not return them.
func (dec *Decoder) Token() (Token, error) {
	token, err := dec.token()
	dec.releaseIfDrained()
	return token, err
}

// More reports whether the current array, object or stream has another item.
func (dec *Decoder) More() bool { return dec.more() }

// Buffered returns what has been read but not used. It is valid until the next call of Decode.
func (dec *Decoder) Buffered() io.Reader {
	dec.in.Share()
	return bytes.NewReader(dec.unread())
}

// InputOffset returns the offset in the stream between the last token and the next.
func (dec *Decoder) InputOffset() int64 { return dec.offset() }

// fill reads more of the stream, unless the reader has failed.
func (dec *Decoder) fill() bool {
	dropped, ok := dec.in.Fill(dec.pos)
	dec.pos -= dropped
	return ok
}

// skipSpace returns the first index from i, counted from pos, that is not white space.
func (dec *Decoder) skipSpace(i int) (_ int, ok bool) {
	for dec.in.Err = nil; ; {
		for b := dec.in.Buf[dec.pos:]; i < len(b); i++ {
			if c := b[i]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
				return i, true
			}
		}
		if !dec.fill() {
			return i, false
		}
	}
}

var scanners = sync.Pool{New: func() any { return new(scan.Scanner) }}

// commonSyntaxError returns the error for the invalid value at index i from pos, with an
// offset that counts from there, or nil if the standard library has to word it.
func (dec *Decoder) commonSyntaxError(i int) *SyntaxError {
	text := dec.in.Buf[dec.pos+i:]
	if fault, _ := scan.Find(text, 0, scan.MaxDepth); fault.Kind == scan.Syntax {
		return decode.SyntaxError(text, fault)
	}
	return nil
}

// scanValue returns the end of the value that starts at i, both counted from pos.
// The status is More if the reader stopped first.
func (dec *Decoder) scanValue(i, maxDepth int) (end int, status scan.Status) {
	b := dec.in.Buf[dec.pos+i:]
	if n, ok := scan.Skip(b, 0, maxDepth); ok && (n < len(b) || b[n-1]-'0' > 9) {
		return i + n, scan.Done
	}
	scanner := scanners.Get().(*scan.Scanner)
	defer scanners.Put(scanner)
	scanner.Reset(0, maxDepth)
	for {
		n, status := scanner.Feed(dec.in.Buf[dec.pos+i:])
		if i += n; status != scan.More {
			return i, status
		}
		if !dec.fill() {
			if dec.in.Err == io.EOF && scanner.Finish() == scan.Done {
				return i, scan.Done
			}
			return i, scan.More
		}
	}
}

// take returns the value from start to end, counted from pos, and moves past it.
func (dec *Decoder) take(start, end int) []byte {
	value := dec.in.Buf[dec.pos+start : dec.pos+end : dec.pos+end]
	dec.pos += end
	dec.place = dec.place.next()
	return value
}

// bracket moves past the bracket c, which is allowed here, at index i from pos.
func (dec *Decoder) bracket(c byte, i int) Token {
	dec.pos += i + 1
	switch c {
	case '[':
		dec.open, dec.place = append(dec.open, dec.place.next()), afterOpenArray
	case '{':
		dec.open, dec.place = append(dec.open, dec.place.next()), afterOpenObject
	default:
		dec.open, dec.place = dec.open[:len(dec.open)-1], dec.open[len(dec.open)-1]
	}
	return Delim(c)
}

// scalar converts a valid token that is no bracket. A number may be out of range.
func (dec *Decoder) scalar(text []byte) (_ Token, ok bool) {
	switch c := text[0]; {
	case c == '"':
		s, _, _ := wire.AppendUnquote(make([]byte, 0, len(text)-2), text)
		return mem.String(s), true
	case c == 'n':
		return nil, true
	case c == 't' || c == 'f':
		return c == 't', true
	case dec.settings&useNumber != 0:
		return Number(text), true
	}
	f, _, _ := wire.ParseFloat64(text, 0)
	return f, !math.IsInf(f, 0)
}

func rangeError(text []byte, offset int64) error {
	return &UnmarshalTypeError{Value: "number " + string(text), Type: reflect.TypeFor[float64](), Offset: offset}
}
