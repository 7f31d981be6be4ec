package json

import (
	"bytes"
	"io"
	"math"
	"reflect"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// A Decoder reads JSON values or tokens from a stream. It may read past the
// value it is asked for.
type Decoder struct {
	r        io.Reader
	buf      []byte
	pos      int   // buf[pos:] has not been returned yet
	base     int64 // the offset of buf[0] in the stream
	readErr  error // why the last read gave nothing, or came with its data
	err      error // ends the stream
	settings int
	scanner  *scan.Scanner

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
func NewDecoder(r io.Reader) *Decoder { return &Decoder{r: r} }

// UseNumber makes a number that is decoded into an interface a [Number], not a float64.
func (dec *Decoder) UseNumber() { dec.settings |= useNumber }

// DisallowUnknownFields makes a member that matches no field of its struct an error.
func (dec *Decoder) DisallowUnknownFields() { dec.settings |= rejectUnknown }

// Decode reads the next value into what v points to, as [Unmarshal] does.
func (dec *Decoder) Decode(v any) error {
	if dec.err != nil {
		return dec.err
	}
	value, err := dec.readValue()
	if err != nil {
		return err
	}
	x := variantFor(dec.settings)
	return x.dec.Unmarshal(value, v, x.cfg, decode.Checked)
}

// Token returns the next token, or io.EOF at the end of the stream. It checks
// commas and colons but does not return them.
func (dec *Decoder) Token() (Token, error) { return dec.token() }

// More reports whether the current array, object or stream has another item.
func (dec *Decoder) More() bool { return dec.more() }

// Buffered returns what has been read but not used. It is valid until the next call of Decode.
func (dec *Decoder) Buffered() io.Reader { return bytes.NewReader(dec.unread()) }

// InputOffset returns the offset in the stream between the last token and the next.
func (dec *Decoder) InputOffset() int64 { return dec.offset() }

// Reads start small, since most streams are one short value, and grow with the stream.
const (
	firstRead = 512
	largeRead = 64 << 10
)

// fill reads once, and reports whether there is more data or hope of some.
func (dec *Decoder) fill() bool {
	if spare := cap(dec.buf) - len(dec.buf); spare <= cap(dec.buf)/8 {
		rest := dec.buf[dec.pos:]
		if len(rest) >= cap(dec.buf)/2 || cap(dec.buf) < largeRead {
			dec.buf = make([]byte, 0, dec.nextSize(len(rest)))
		}
		dec.buf, dec.base, dec.pos = append(dec.buf[:0], rest...), dec.base+int64(dec.pos), 0
	}
	n, err := dec.r.Read(dec.buf[len(dec.buf):cap(dec.buf)])
	if dec.buf, dec.readErr = dec.buf[:len(dec.buf)+n], err; n > 0 && !option.Classic {
		dec.readErr = nil // it counts only if the reader repeats it
	}
	return n > 0 || err == nil
}

func (dec *Decoder) nextSize(held int) int {
	size := max(2*cap(dec.buf), firstRead)
	if cap(dec.buf) < largeRead {
		size = max(4*cap(dec.buf), firstRead)
	}
	// Readers of memory say what is left, which saves growing step by step.
	if r, ok := dec.r.(interface{ Len() int }); ok {
		if all := held + r.Len() + 64; all > held && all <= max(16*size, largeRead) {
			return max(all+all/7, cap(dec.buf))
		}
	}
	return size
}

// skipSpace returns the first index from i, counted from pos, that is not white space.
func (dec *Decoder) skipSpace(i int) (_ int, ok bool) {
	for dec.readErr = nil; ; {
		for b := dec.buf[dec.pos:]; i < len(b); i++ {
			if c := b[i]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
				return i, true
			}
		}
		if dec.readErr != nil || !dec.fill() {
			return i, false
		}
	}
}

// scanValue returns the end of the value that starts at i, both counted from pos.
// The status is More if the reader stopped first.
func (dec *Decoder) scanValue(i, maxDepth int) (end int, status scan.Status) {
	b := dec.buf[dec.pos+i:]
	if n, ok := scan.Skip(b, 0, maxDepth); ok && (n < len(b) || b[n-1]-'0' > 9) {
		return i + n, scan.Done
	}
	if dec.scanner == nil {
		dec.scanner = new(scan.Scanner)
	}
	dec.scanner.Reset(0, maxDepth)
	for {
		n, status := dec.scanner.Feed(dec.buf[dec.pos+i:])
		if i += n; status != scan.More {
			return i, status
		}
		if dec.readErr != nil || !dec.fill() {
			if dec.readErr == io.EOF && dec.scanner.Finish() == scan.Done {
				return i, scan.Done
			}
			return i, scan.More
		}
	}
}

// take returns the value from start to end, counted from pos, and moves past it.
func (dec *Decoder) take(start, end int) []byte {
	value := dec.buf[dec.pos+start : dec.pos+end : dec.pos+end]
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
