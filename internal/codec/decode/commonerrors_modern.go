//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"io"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// A call that fails is often a hot path. Bringing a coder to the fault would make it slower than
// the standard library's, so the commonest of v2's errors about a text in memory are built here.

var v2Samples sampleErrors

// commonV2Error returns the error for f, or nil if it is of a rarer kind.
func (d *decoder) commonV2Error(f *fault) error {
	if d.has(option.Legacy) || d.in.Streaming() || d.coder.current != nil || d.call.inName {
		return nil
	}
	at := d.in.Position(f.start)
	switch c := d.in.At(at); {
	case at >= len(d.in.Buf):
	case f.kind == Trailing:
		return d.syntacticError(at, scan.Fault{Kind: scan.Syntax, Want: scan.WantEnd})
	case wire.IsOpener(c) || wire.IsCloser(c) || c == ',' || c == ':' || wire.IsSpace(c):
	case f.kind == BadName && c < utf8.RuneSelf && !mayStartText[c] && d.nameIsDue(at):
		d.in.Top().Name = trail.NoName
		return d.syntacticError(at, scan.Fault{Kind: scan.Syntax, Want: scan.WantValue})
	case f.kind == Mismatch && f.node.takes != 0 && d.valueIsDue(at):
		return d.scalarError(f, at)
	}
	return nil
}

// noTextError is v2's error for an empty text and a target that has no method.
func noTextError() error { return &jsontext.SyntacticError{Err: io.ErrUnexpectedEOF} }

// nameIsDue reports whether position i follows an opening brace or a comma.
func (d *decoder) nameIsDue(i int) bool {
	before := bytes.TrimRight(d.in.Buf[:i], " \t\r\n")
	return bytes.HasSuffix(before, []byte("{")) || bytes.HasSuffix(before, []byte(","))
}

// valueIsDue reports whether position i follows the colon, comma or bracket that leads to the current value.
func (d *decoder) valueIsDue(i int) bool {
	before := bytes.TrimRight(d.in.Buf[:i], " \t\r\n")
	if d.in.Depth() == 0 {
		return len(before) == 0
	}
	last := before[len(before)-1]
	if d.in.Top().Name == trail.Array {
		return last == '[' || last == ','
	}
	return last == ':'
}

// scalarError returns the error for a scalar at position at that is invalid, or no fit for an integer.
func (d *decoder) scalarError(f *fault, at int) error {
	text := d.in.Buf[at:]
	size, isNumber := wire.NumberLen(text)
	if !isNumber {
		if found, isFound := scan.Find(text, d.in.Checks, 0); isFound && found.Want != scan.WantEnd {
			return d.syntacticError(at, found)
		}
	}
	if f.node.op != opInteger || !isNumber {
		return nil
	}
	cause := strconv.ErrSyntax
	if isInteger(text[:size]) && (text[0] != '-' || f.node.maxNegative != 0) {
		cause = strconv.ErrRange
	}
	f.start, f.end = at, at+size
	e := d.semantic(f, cause, bridge.AfterValue)
	e.JSONValue = bytes.Clone(text[:size])
	return e
}

// syntacticError returns the error for f, a fault of the token at position at, or nil.
func (d *decoder) syntacticError(at int, f scan.Fault) error {
	sample, shift := v2SampleFor(d.in.Buf[at:], f)
	if sample == nil {
		return nil
	}
	offset := d.in.Offset(at) + f.Offset + shift
	return &jsontext.SyntacticError{ByteOffset: offset, JSONPointer: jsontext.Pointer(d.in.Trail.Pointer(d.in.Buf)), Err: sample.Err}
}

// v2SampleFor returns an error with the words for f in text, or nil, and how far after f its offset lies.
func v2SampleFor(text []byte, f scan.Fault) (sample *jsontext.SyntacticError, shift int64) {
	if f.Kind == scan.BadUTF8 {
		sample, _ = badUTF8Sample().(*jsontext.SyntacticError)
		return sample, 0
	}
	lead, c := sampleFor(text, f)
	if lead == 0 || c == endOfText {
		return nil, 0
	}
	sample, ok := v2Samples.get(lead, c, unmarshalSample).(*jsontext.SyntacticError)
	if !ok {
		return nil, 0
	}
	return sample, sample.ByteOffset - int64(len(leads[lead]))
}

func unmarshalSample(text []byte, v any) error { return stdjson.UnmarshalV2(text, v) }

var badUTF8Sample = sync.OnceValue(func() error { return unmarshalSample([]byte("\"\xff\""), new(string)) })
