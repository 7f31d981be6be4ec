//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/input"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/mem"
)

// coderState is the jsontext.Decoder that takes turns with the engine, for methods and for errors.
type coderState struct {
	current  *bridge.Decoder // nil until it is needed: own, or the caller's
	floor    bridge.Floor
	callers  bool  // the call is one of UnmarshalDecode
	texts    int   // how often the engine has taken over a coder's text
	wholeEnd int64 // the offset after the last value that the standard library would read in one piece
	own      *bridge.Decoder
	bypass   bridge.Bypass
	replay   *replay // stands in without the bridge; nil until it is needed
}

func (s *coderState) reset() {
	if s.current == nil && s.replay == nil {
		return
	}
	if s.current != nil && s.current == s.own {
		s.own.Stop()
	}
	s.current, s.replay, s.floor, s.callers = nil, nil, bridge.Floor{}, false
}

func (s *coderState) isCallers() bool     { return s.callers }
func (s *coderState) noteWhole(end int64) { s.wholeEnd = end }

func bridged() bool { return bridge.On() }

// follow brings the coder to the engine's place, after the token from start to end.
func (d *decoder) follow(start, end int, at bridge.Position) *bridge.Decoder {
	c := d.coder.current
	if c == nil {
		c = d.startOwnCoder()
	}
	if d.in.Streaming() {
		window := &d.in.Stream.Cursor
		c.Buf, c.Base, c.Reader = window.Buf, window.Base, window.Source
		if window.Err != nil {
			c.Reader = failedReader{window.Err}
		}
	}
	c.Follow(&d.in.Trail, &d.coder.floor, at, start, end, d.in.Streaming())
	return c
}

func (d *decoder) startOwnCoder() *bridge.Decoder {
	if d.coder.own == nil {
		d.coder.own = bridge.DecoderOf(new(jsontext.Decoder))
	}
	c := d.coder.own
	d.coder.current = c
	c.Start(d.call.cfg.Std, d)
	c.Buf, c.Base = d.in.Buf, 0
	if d.lender.copies { // the coder may lend the text to user code
		d.lender = lender{text: bytes.Clone(d.in.Buf)}
	}
	if d.lender.text != nil {
		c.Buf = d.lender.text
	}
	return c
}

// KeepNames copies the current names before they leave the buffer. That may then go back
// to its pool, so the coder lets go of it: after a panic nothing would give it the new one.
func (d *decoder) KeepNames() {
	if d.call.plans.bridged {
		d.follow(0, 0, bridge.AfterValue).Buf = nil
	} else {
		d.replay().keepNames(&d.in)
	}
}

// coderAt returns a coder that stands before position i.
func (d *decoder) coderAt(i int, at bridge.Position) *jsontext.Decoder {
	end := d.in.LastTokenEnd(d.in.Position(i))
	if !d.call.plans.bridged {
		return d.replay().coderAt(&d.in, end, at, d.call.cfg)
	}
	return d.follow(end, end, at).Std()
}

// coderFor is coderAt for a value or a map key of type n.
func (d *decoder) coderFor(n *node, i int) *jsontext.Decoder {
	at := bridge.BeforeValue
	if d.call.inName && i == failed { // so the trail has not counted it
		at = bridge.AfterValue
	} else if d.call.inName {
		at = bridge.BeforeName
	}
	dec := d.coderAt(i, at)
	if d.call.plans.bridged {
		d.coder.current.SetQuoted(n.use&quoted != 0)
	}
	return dec
}

// dropRead lets a coder on a stream start after its last token. See bridge.Decoder.DropRead.
func (d *decoder) dropRead() {
	if d.in.Streaming() && d.call.plans.bridged {
		d.coder.current.DropRead()
	}
}

// pointerAt returns the path of the token from start to end, after which the engine stands as at says.
func (d *decoder) pointerAt(start, end int, at bridge.Position) jsontext.Pointer {
	switch {
	case !d.in.Streaming() && d.coder.current == nil:
		return jsontext.Pointer(d.in.Trail.Pointer(d.in.Buf))
	case !d.call.plans.bridged:
		return d.replay().pointer(&d.in)
	}
	c := d.follow(start, end, at)
	d.resume(c.Std())
	return c.Std().StackPointer()
}

// resume takes the text back from dec, and returns the position that dec has come to.
func (d *decoder) resume(dec *jsontext.Decoder) int {
	if !d.call.plans.bridged {
		return int(dec.InputOffset() + d.replay().shift - d.in.Base())
	}
	// A method may have reset its coder to another reader, which Reset allows once a nested method has returned.
	c, window := d.coder.current, &d.in.Stream.Cursor
	if !d.in.Streaming() {
		if len(c.Buf) != len(d.in.Buf) || c.Reader != nil && (c == d.coder.own || c.Source() != nil) {
			d.attach(c)
		}
		return c.Position()
	}
	if _, ours := c.Reader.(failedReader); ours && window.Err != nil {
		c.Reader = window.Source
	}
	if mem.Unbox(c.Reader) == mem.Unbox(window.Source) { // == would panic on some readers
		d.in.Resume(c.Buf, c.Base)
	} else {
		d.attach(c)
	}
	return c.Position()
}

// attach makes the text of c the engine's. Its buffer stays c's own.
func (d *decoder) attach(c *bridge.Decoder) {
	d.coder.current = c
	d.coder.texts++
	d.lender.reset()
	d.in.Trusted = false
	window := cursor.Adopt(c.Buf, c.Base, c.Source())
	if window.Source != nil {
		d.in.StartStream(window, d)
		return
	}
	d.in.StartInPlace(c.Buf)
	d.in.Stream = input.Stream{Cursor: window, Names: d} // for its Base
}

// mendCoder rebuilds the open objects, which jsontext marks as broken after an error. v1 goes on decoding.
func (d *decoder) mendCoder() {
	if d.has(option.AllowDuplicateNames) {
		return
	}
	for depth := d.in.Depth(); depth > d.coder.floor.Depth(); depth-- {
		d.in.Trail.Levels[depth].Shown = 0
	}
	d.coder.replay = nil
}

// decodeByCoder is the step of a type with an UnmarshalJSONFrom method, or for
// which the caller has given functions.
func decodeByCoder(d *decoder, n *node, p mem.Ptr, i int) int {
	if !d.call.plans.bridged {
		return d.mismatch(n, p, i)
	}
	if !d.checkFrom(i) {
		return failed
	}
	arena := d.alloc.Suspend() // the method may call a drop-in, which then shares d
	i = d.callOnCoder(n, p, i)
	d.alloc.Resume(arena)
	return i
}

func (d *decoder) callOnCoder(n *node, p mem.Ptr, i int) int {
	if n.funcs != nil && !d.call.cfg.Unmarshalers[n.funcs[0]].TakesCoder && d.in.Streaming() {
		if i, _ = d.in.Value(i); i == failed { // the engine's reads are larger than the coder's
			return d.mismatch(n, p, i)
		}
	}
	dec := d.coderFor(n, i)
	c, base, texts := d.coder.current, d.in.Base(), d.coder.texts
	before, offset := c.Floor(), c.Base+int64(c.Position())
	err := errors.ErrUnsupported
	if n.funcs == nil {
		err = c.UnmarshalFrom(n.typ.Pointer(p).(stdjson.UnmarshalerFrom))
	}
	for _, k := range n.funcs {
		if funcs := c.UnmarshalFuncs(); k < len(funcs) && errors.Is(err, errors.ErrUnsupported) {
			err = c.Call(&funcs[k], n.typ.Value(p))
		}
	}
	switch end := d.resume(dec); {
	case err == nil && c.Broken(&d.coder.floor):
		return d.failReading(dec, asToken)
	case err == nil:
		return end
	case errors.Is(err, errors.ErrUnsupported):
	case d.call.inspection != nil:
		return d.raise(&fault{kind: UserError, start: i, typ: n.typ.Type, err: d.forVersion(err), node: n})
	case !c.Passed(&before):
		return d.fail(d.forVersion(err))
	default:
		return d.report(err, end)
	}

	// The value has been declined. Looking at it may have moved it in the buffer.
	switch moved := int(d.in.Base() - base); {
	case c.Base+int64(c.Position()) != offset || d.coder.texts != texts:
		i = d.findValue(c) // the coder has gone on to another place or text, with the same counts
	case i == failed:
		d.in.Fail(d.in.Position(failed) - moved)
	default:
		i -= moved
	}
	next := n.afterDeclining(d.call.plans, d.call.cfg)
	return next.step(d, next, p, i)
}

// findValue returns the position of the value before which c stands.
func (d *decoder) findValue(c *bridge.Decoder) int {
	at, ok := c.NextValue()
	end := d.resume(c.Std())
	if !ok {
		return d.in.Fail(d.in.Space(end))
	}
	return at
}

// afterDeclining returns the plan for a value that the functions or the method of n have left alone.
// Most never do, so it is compiled on first use.
func (n *node) afterDeclining(ps *Plans, cfg *option.Config) *node {
	next := n.declined.Load()
	if next == nil {
		u := n.use | noFuncs
		if n.funcs == nil {
			u |= noCoderMethod
		}
		next = ps.compile(n.typ.Type, u, cfg)
		n.declined.Store(next)
	}
	return next
}
