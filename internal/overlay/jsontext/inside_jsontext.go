//go:build jink_tried_bridge

package jsontext

import (
	"bytes"
	"encoding/json/internal/jsonflags"
	"encoding/json/internal/jsonwire"
	"io"
	"strconv"

	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/internal/overlay/framing"
	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// The standard code's depth is 1 for a value that is in no container.
func levelsLeft(depth int) int { return scan.MaxDepth - (depth - 1) }

func modeOf(flags *jsonflags.Flags) (mode scan.Mode) {
	if !flags.Get(jsonflags.AllowInvalidUTF8) {
		mode |= scan.CheckUTF8 | scan.CheckSurrogates
	}
	if !flags.Get(jsonflags.AllowDuplicateNames) {
		mode |= scan.CheckNames
	}
	return mode
}

// jinkConsumeValue serves ReadValue and IsValid. The flags matter only for a string.
//
//jink:replaces consumeValue in decoderState.ReadValue
func (d *decoderState) jinkConsumeValue(flags *jsonwire.ValueFlags, pos, depth int) (int, error) {
	if !worthKernel(d.buf[pos:]) {
		return d.consumeValue(flags, pos, depth)
	}
	start := d.offsetAt(pos)
	startPos := func() int { return int(start - d.baseOffset) } // a read moves the buffer
	if !overlay.On {
		end, err := d.consumeValue(flags, pos, depth)
		if verify.Due() {
			d.jinkVerify("jsontext.Decoder.ReadValue", startPos())
		}
		return end, err
	}
	if _, isBuffer := d.rd.(*bytes.Buffer); isBuffer || d.rd == nil { // all of the text is there
		if n, ok := scan.Skip(d.buf[pos:], modeOf(&d.Flags), levelsLeft(depth)); ok {
			return pos + n, nil
		}
		return d.consumeValue(flags, pos, depth)
	}
	n, err := framing.Container(d.buf[pos:], modeOf(&d.Flags), levelsLeft(depth), func() ([]byte, error) {
		err := d.fetch()
		return d.buf[startPos():], err
	})
	if n > 0 {
		return startPos() + n, nil
	}
	if err != nil {
		cause := io.EOF
		if failure, ok := err.(*ioError); ok {
			cause = failure.err
		}
		defer func(r io.Reader) { d.rd = r }(d.rd)
		d.rd = framing.FailedReader{Err: cause}
	}
	return d.consumeValue(flags, startPos(), depth)
}

// jinkSkipValue goes token by token as the original does, so it needs no more memory, and
// stops at the same place after an error. But it jumps from an opening bracket to its partner where it can.
//
//jink:replaces SkipValue in Decoder.SkipValue
func (d *decoderState) jinkSkipValue() error {
	if !framing.Opens(byte(d.PeekKind())) {
		return d.SkipValue()
	}
	if !overlay.On {
		if verify.Due() {
			d.jinkVerify("jsontext.Decoder.SkipValue", d.peekPos)
		}
		return d.SkipValue()
	}
	skip := skipper{mode: modeOf(&d.Flags)}
	for outside := d.Tokens.Depth(); ; {
		before := d.Tokens.Depth()
		if _, err := d.ReadToken(); err != nil || d.Tokens.Depth() <= outside {
			return err
		}
		opener := d.prevEnd - 1
		if d.Tokens.Depth() <= before || !worthKernel(d.buf[opener:]) {
			continue
		}
		if n := skip.length(d.buf[opener:], d.offsetAt(len(d.buf)), levelsLeft(before)); n > 0 {
			d.prevStart, d.prevEnd = opener+n-1, opener+n-1
		}
	}
}

// jinkVerify compares what the two sides make of the buffered text from pos on.
func (d *decoderState) jinkVerify(call string, pos int) {
	depth := d.Tokens.Depth()
	verify.Text(call, func(out *bytes.Buffer) error {
		other := *d
		other.rd, other.Namespaces = nil, nil
		if end, err := other.consumeValue(new(jsonwire.ValueFlags), pos, depth); err == nil {
			out.WriteString(strconv.Itoa(end - pos))
		}
		return nil
	}, func(out *bytes.Buffer) error {
		if n, ok := scan.Skip(d.buf[pos:], modeOf(&d.Flags), levelsLeft(depth)); ok {
			out.WriteString(strconv.Itoa(n))
		}
		return nil
	})
}

// jinkReformatValue serves WriteValue, AppendFormat, and Value's Format, Compact and Indent.
//
//jink:replaces reformatValue in encoderState.WriteValue
func (e *encoderState) jinkReformatValue(dst []byte, src Value, depth int) ([]byte, int, error) {
	shortest := 64 // below this, the standard code is as quick
	if e.Flags.Get(jsonflags.Multiline) {
		shortest = 128
	}
	switch {
	case len(src) < shortest || !worthKernel(src) || e.Flags.Get(jsonflags.CanonicalizeNumbers):
	case overlay.On:
		if out, ok := e.jinkAppend(dst, src, depth); ok {
			return out, len(src), nil
		}
	case verify.Due():
		e.jinkVerify(src, depth)
	}
	return e.reformatValue(dst, src, depth)
}

func (e *encoderState) jinkAppend(dst, src []byte, depth int) ([]byte, bool) {
	var f format
	f.mode = modeOf(&e.Flags)
	f.keepStrings = e.Flags.Get(jsonflags.PreserveRawStrings)
	if e.Flags.Get(jsonflags.EscapeForHTML) {
		f.escape |= wire.EscapeHTML
	}
	if e.Flags.Get(jsonflags.EscapeForJS) {
		f.escape |= wire.EscapeJS
	}
	f.layout.Lines = e.Flags.Get(jsonflags.Multiline)
	f.layout.Prefix, f.layout.Indent = e.IndentPrefix, e.Indent
	f.layout.AfterColon = e.Flags.Get(jsonflags.SpaceAfterColon)
	f.layout.AfterComma = e.Flags.Get(jsonflags.SpaceAfterComma)
	return f.append(dst, src, depth-1)
}

func (e *encoderState) jinkVerify(src []byte, depth int) {
	standard := func(out *bytes.Buffer) error {
		text, _, err := e.reformatValue(nil, src, depth)
		out.Write(text)
		return err
	}
	verify.Text("jsontext.Encoder.WriteValue", standard, func(out *bytes.Buffer) error {
		text, ok := e.jinkAppend(nil, src, depth)
		if !ok {
			return standard(out)
		}
		out.Write(text)
		return nil
	})
}
