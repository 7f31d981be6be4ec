package json

import (
	"bytes"
	"io"
	"sync"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// A Decoder reads JSON values or tokens from a stream. It may read past the
// value it is asked for.
type Decoder struct {
	// Between calls the buffer is the Decoder's own, since it has no Close and may be copied.
	in  cursor.Cursor
	pos int   // in.Buf[pos:] has not been returned yet
	err error // ends the stream

	tokens   alloc.Block // where Token's strings and numbers go
	open     []place     // where each enclosing container resumes
	lastSize int         // of the last value that Decode has read
	place    place
	settings uint8
	dialect  decoderDialect
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder {
	return &Decoder{in: cursor.Cursor{Source: r, KeepErr: option.Classic, Private: true}}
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
	if cap(dec.in.Buf) > 0 || dec.in.Base > 0 {
		return dec.decode(v)
	}
	// Most Decoders read one value, such as a request's body, so the first call borrows its buffer.
	const maxReadAtOnce = 4 << 10
	size := pool.MinSize
	if unread, inMemory := dec.in.Unread(); inMemory {
		size = min(cursor.SizeFor(unread), maxReadAtOnce)
	}
	dec.in.Private = false
	defer dec.keepBuffer() // also after a panic in a method or the reader
	dec.in.Resize(0, size)
	err := dec.decode(v)
	if dec.in.Pooled() && len(dec.in.Buf)-dec.pos <= cap(dec.in.Buf)/2 { // then a copy costs less than keeping it
		dec.in.Release(dec.pos)
		dec.pos = 0
	}
	return err
}

// keepBuffer makes the buffer, and all later ones, the Decoder's own.
func (dec *Decoder) keepBuffer() {
	dec.in.Private = true
	dec.in.Share()
}

// maxOnePass is the depth in the stream up to which values are decoded without being scanned first.
const maxOnePass = 1000

// decodeInOnePass decodes the array or object at index i from pos, if it seems to have arrived whole. Offsets
// in errors count from index origin. If ok is false, v is as it was, and the text has to be scanned first.
func (dec *Decoder) decodeInOnePass(v any, origin, i, maxDepth int) (ok bool, err error) {
	if !wire.IsOpener(dec.in.Buf[dec.pos+i]) || len(dec.open) > maxOnePass || dec.in.InUse || !dec.seemsWhole() {
		return false, nil
	}
	x := variantFor(int(dec.settings))
	end, ok, err := x.dec.UnmarshalFirst(dec.in.Buf[dec.pos+origin:], maxDepth, v, x.cfg)
	if ok {
		dec.lastSize = end
		dec.pos += origin + end
		dec.place = dec.place.next()
	}
	return ok, err
}

// seemsWhole guesses whether the buffer holds all of the next array or object. A wrong guess only costs time.
func (dec *Decoder) seemsWhole() bool {
	rest := dec.in.Buf[dec.pos:]
	if dec.lastSize > 0 && dec.lastSize <= len(rest)/2 {
		return true
	}
	last := len(rest) - 1
	for range len("\r\n") {
		if last > 0 && rest[last] <= ' ' {
			last--
		}
	}
	return !dec.in.Filled() && wire.IsCloser(rest[last])
}

// decodeValid decodes a value that is known to be valid. The Decoder has moved past it, as a method may notice.
func (dec *Decoder) decodeValid(v any, value []byte) error {
	x, src := variantFor(int(dec.settings)), decode.Checked
	if dec.in.Pooled() { // a method that keeps its bytes would see the buffer's next holder write there
		src |= decode.ReadOnly
	}
	dec.lastSize = len(value)
	wasInUse := dec.in.InUse
	dec.in.InUse = true // a method may read on from dec
	err := x.dec.Unmarshal(value, v, x.cfg, src)
	dec.in.InUse = wasInUse
	return err
}

// Token returns the next token, or io.EOF at the end of the stream. It checks
// commas and colons but does not return them.
func (dec *Decoder) Token() (Token, error) {
	if token, ok := dec.usualToken(); ok {
		return token, nil
	}
	return dec.token()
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
	for dec.in.Err == nil {
		dec.pos -= dec.in.MakeRoom(dec.pos) // apart from the read, which may panic
		if dec.in.ReadMore() {
			return true
		}
	}
	return false
}

// skipSpace returns the first index from i, counted from pos, that is not white space.
func (dec *Decoder) skipSpace(i int) (_ int, ok bool) {
	dec.in.Err = nil
	for {
		for b := dec.in.Buf[dec.pos:]; i < len(b); i++ {
			if !wire.IsSpace(b[i]) {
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
// offset that counts from base, or nil if the standard library has to word it.
func (dec *Decoder) commonSyntaxError(i int, base int64) error {
	text := dec.in.Buf[dec.pos+i:]
	if fault, _ := scan.Find(text, 0, scan.MaxDepth); fault.Kind == scan.Syntax {
		return decode.SyntaxError(text, fault, base)
	}
	return nil
}

// scanValue returns the end of the value that starts at i, both counted from pos.
// The status is More if the reader stopped first.
func (dec *Decoder) scanValue(i, maxDepth int) (end int, status scan.Status) {
	b := dec.in.Buf[dec.pos+i:]
	if cap(b) >= scan.SmallRoom {
		if n := scan.SmallScalar(b, 0); 0 < n && n < len(b) { // a longer one has run into stale bytes
			return i + n, scan.Done
		}
	}
	// A long value is mostly still arriving, and the scanner would have to start again.
	if len(b) < pool.MinSize || dec.lastSize > 0 || !dec.in.Filled() || !wire.IsOpener(b[0]) {
		if n, ok := scan.Skip(b, 0, maxDepth); ok && (n < len(b) || b[n-1]-'0' > 9) {
			return i + n, scan.Done
		}
	}
	scanner := scanners.Get().(*scan.Scanner)
	defer scanners.Put(scanner)
	scanner.Reset(0, maxDepth)
	for {
		n, status := scanner.Feed(dec.in.Buf[dec.pos+i:])
		i += n
		if status != scan.More {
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
	return value
}
