//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package bridge

import (
	"encoding/json/jsontext"
	"io"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
)

// EncoderOf returns the state of enc.
func EncoderOf(enc *jsontext.Encoder) *Encoder { return mem.At[Encoder](mem.Addr(enc)) }

// Std returns e as the standard library's type.
func (e *Encoder) Std() *jsontext.Encoder { return mem.At[jsontext.Encoder](mem.Addr(e)) }

// Start makes e a new encoder for one value, with opts, a result of JoinOptions. w may
// be nil, and must not be a bytes.Buffer. See Owner for owner.
func (e *Encoder) Start(w io.Writer, opts stdjson.Options, owner any) {
	e.reset()
	e.Writer, e.Options = w, *OptionsOf(opts)
	if e.present&hasUnmarshalers == 0 {
		e.unmarshalers = owner
	}
	e.present, e.values = e.present|omitNewline, e.values|omitNewline
	if e.values&multiline != 0 {
		e.Options.Std().(joiner).InitializeMultiline()
	}
}

// Owner is as for a Decoder, but kept in the place of the Unmarshalers.
func (e *Encoder) Owner() any { return e.unmarshalers }

// Stop drops all that e refers to.
func (e *Encoder) Stop() {
	e.Buf, e.Writer, e.marshalers, e.unmarshalers = nil, nil, nil, nil
	e.present, e.values, e.widest = 0, 0, 0
	e.shrink()
	if cap(e.spare) > 64<<10 {
		e.spare = nil
	}
}

// Follow brings e to the engine's place. Buf must end with the last token, without the
// delimiter after it. With a Writer, the names are copied out of it.
func (e *Encoder) Follow(t *trail.Trail, f *Floor, at Position) {
	from := e.follow(t, f, at, e.uniqueNames())
	if e.Writer != nil {
		e.keepNames(e.Buf, t, max(from, f.depth+1))
	}
}

// Wrote takes b, which is Buf with one more value, and must be followed by EndValue.
func (e *Encoder) Wrote(b []byte) {
	e.Buf = b
	e.last++
}

// Flush gives Buf to the Writer, unless omitempty may yet take its end back. After a
// top-level value it adds the newline. Buf may then be another array, or lie in a bytes.Buffer.
func (e *Encoder) Flush() error { return mem.Box(encoderWord, mem.Addr(e)).(flusher).Flush() }

// EndValue flushes after a top-level value, or if Buf is nearly full.
func (e *Encoder) EndValue() error {
	if e.Writer == nil || len(e.outer) > 0 && len(e.Buf) <= 3*cap(e.Buf)/4 {
		return nil
	}
	return e.Flush()
}

// Fail leaves e as the standard library does when a call on it fails.
func (e *Encoder) Fail() {
	if e.uniqueNames() {
		e.breakUnchecked()
	}
}
