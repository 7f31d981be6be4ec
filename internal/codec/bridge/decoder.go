//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// DecoderOf returns the state of dec.
func DecoderOf(dec *jsontext.Decoder) *Decoder { return mem.At[Decoder](mem.Addr(dec)) }

// Std returns d as the standard library's type.
func (d *Decoder) Std() *jsontext.Decoder { return mem.At[jsontext.Decoder](mem.Addr(d)) }

// Start makes d a new decoder with opts, a result of JoinOptions. See Owner for owner.
func (d *Decoder) Start(opts stdjson.Options, owner any) {
	if d.reset(); d.Reader != nil { // a method has kept d, and reset it since
		d.Reader = nil
	}
	if d.Options = *OptionsOf(opts); d.present&hasMarshalers == 0 {
		d.marshalers = owner
	}
}

// Owner returns what was given to Start, or something else if that is not known. It
// is kept in the place of the Marshalers, which nothing reads while their bit is clear.
func (d *Decoder) Owner() any { return d.marshalers }

// Stop drops all that d refers to.
func (d *Decoder) Stop() {
	d.Buf, d.Reader, d.peekErr, d.marshalers, d.unmarshalers = nil, nil, nil, nil, nil
	d.present, d.values, d.peeked, d.lastStart, d.lastEnd = 0, 0, 0, 0, 0
	d.shrink()
}

// Follow brings d to the engine's place. Its last token ends at Buf[end]; if that is a
// string, a number or a value that was read whole, it starts at Buf[start].
// If the buffer may change, as it does with a Reader, the names are copied out of it.
func (d *Decoder) Follow(t *trail.Trail, f *Floor, at Position, start, end int, mayChange bool) {
	d.lastStart, d.lastEnd = start, end
	if d.peeked != 0 {
		d.peeked, d.peekErr = 0, nil
	}
	if from := d.follow(t, f, at, d.uniqueNames()); mayChange {
		d.keepNames(d.Buf, t, max(from, f.depth+1))
	}
}

// DropRead lets Buf start after the last token. A Decoder then never moves the next value
// within it, which would garble the names in that value's errors. d has just followed the engine.
func (d *Decoder) DropRead() {
	d.Buf, d.Base, d.lastStart, d.lastEnd = d.Buf[d.lastEnd:], d.Base+int64(d.lastEnd), 0, 0
}

// Pass moves d over the scalar from Buf[start] to Buf[end], which NextValue has found.
func (d *Decoder) Pass(start, end int) {
	d.peeked, d.lastStart, d.lastEnd = 0, start, end
	d.last++
}

// Position returns the index in Buf after the last token.
func (d *Decoder) Position() int { return d.lastEnd }

// NextValue reads up to the next value and returns its index in Buf. It fails
// if something else has to come, or the text is wrong or ends before that.
func (d *Decoder) NextValue() (i int, ok bool) {
	if !d.TakesValue() {
		return 0, false
	}
	kind := d.Std().PeekKind()
	return d.peeked, kind != 0 && kind != '}' && kind != ']'
}

// PeekFailed reports whether d holds an error for its next read, which another peek would drop.
func (d *Decoder) PeekFailed() bool { return d.peeked < 0 }

// Unpeek runs call as if NextValue had not met the reader's error, or its end. A reader
// need not repeat either, so d's first read does that for it.
func (d *Decoder) Unpeek(call func() error) error {
	cause := d.peekErr
	if errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = io.EOF
	} else if _, syntactic := cause.(*jsontext.SyntacticError); syntactic {
		cause = nil
	} else if cause != io.EOF {
		cause = errors.Unwrap(cause)
	}
	if cause == nil || d.Source() == nil {
		return call()
	}
	first := &repeater{cause, d.Reader}
	d.peeked, d.peekErr, d.Reader = 0, nil, first
	defer func() {
		if d.Reader == io.Reader(first) {
			d.Reader = first.rest
		}
	}()
	return call()
}

// A repeater fails with err once, and then reads from rest.
type repeater struct {
	err  error
	rest io.Reader
}

func (r *repeater) Read(p []byte) (n int, err error) {
	if r.err == nil {
		return r.rest.Read(p)
	}
	err, r.err = r.err, nil
	return 0, err
}

// Source returns the reader from which Buf is refilled, or nil. A Decoder takes all of
// a bytes.Buffer at once, without a copy, and must not write to it.
func (d *Decoder) Source() io.Reader {
	if _, ok := d.Reader.(*bytes.Buffer); ok {
		return nil
	}
	return d.Reader
}

// Fail leaves d as the standard library does when a call on it fails.
func (d *Decoder) Fail() {
	if d.uniqueNames() {
		d.breakUnchecked()
	}
}
