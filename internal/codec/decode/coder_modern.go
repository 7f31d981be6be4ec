//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"reflect"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// dialect is the jsontext.Decoder that takes turns with the engine, for methods and for errors.
type dialect struct {
	coder   *bridge.Decoder // nil until it is needed: own, or the caller's
	floor   bridge.Floor
	onCoder bool // the call is one of UnmarshalDecode
	own     *bridge.Decoder
	bypass  bridge.Bypass
	reader  *jsontext.Decoder // stands in without the bridge; see catchUp
}

// Go 1.26's errors need these.

func (*decoder) noteField(*field)            {}
func (*decoder) noteOuter(reflect.Type, int) {}

func bridged() bool { return bridge.On() }

func (d *decoder) reset() {
	if d.coder != nil || d.reader != nil {
		if d.coder != nil && d.coder == d.own {
			d.own.Stop()
		}
		if d.replaced != nil {
			d.endStream()
		}
		d.coder, d.reader, d.floor, d.onCoder, d.in.Base = nil, nil, bridge.Floor{}, false, 0
	}
}

// follow brings the coder to the engine's place, after the token from start to end.
func (d *decoder) follow(start, end int, at bridge.Position) *bridge.Decoder {
	c := d.coder
	if c == nil {
		if d.own == nil {
			d.own = bridge.DecoderOf(new(jsontext.Decoder))
		}
		c, d.coder = d.own, d.own
		c.Start(d.cfg.Std, d)
		if c.Base = 0; !d.drops {
			c.Buf = d.wholeText()
		}
	}
	if d.drops {
		if c.Buf, c.Base, c.Reader = d.in.Buf, d.in.Base, d.in.Source; d.in.Err != nil {
			c.Reader = failedReader{d.in.Err}
		}
	}
	c.Follow(&d.Trail, &d.floor, at, start, end, d.drops)
	return c
}

// wholeText returns the input for a coder, which may lend it to user code.
func (d *decoder) wholeText() []byte {
	if !d.target.callsOut() {
		return d.buf
	}
	if d.src&ReadOnly != 0 {
		d.input, d.src = bytes.Clone(d.buf), d.src&^ReadOnly
	}
	return d.input
}

// keepNames has the coder copy the current names before they leave the buffer. That may
// then go back to its pool, so the coder lets go of it: after a panic nothing would give it the new one.
func (d *decoder) keepNames() { d.follow(0, 0, bridge.AfterValue).Buf = nil }

// coderAt returns a coder that stands before position i.
func (d *decoder) coderAt(i int, at bridge.Position) *jsontext.Decoder {
	end := d.lastTokenEnd(d.position(i))
	if !d.plans.bridged {
		return d.catchUp(end)
	}
	return d.follow(end, end, at).Std()
}

// coderFor is coderAt for a value or a map key of type n.
func (d *decoder) coderFor(n *node, i int) *jsontext.Decoder {
	at := bridge.BeforeValue
	if d.inName && i == failed { // so the trail has not counted it
		at = bridge.AfterValue
	} else if d.inName {
		at = bridge.BeforeName
	}
	dec := d.coderAt(i, at)
	if d.plans.bridged {
		d.coder.SetQuoted(n.use&quoted != 0)
	}
	return dec
}

// catchUp does without the bridge, for a text in memory: a coder reads it up to end.
func (d *decoder) catchUp(end int) *jsontext.Decoder {
	if d.reader == nil || d.reader.InputOffset() > int64(end) {
		d.reader = jsontext.NewDecoder(bytes.NewBuffer(bytes.Clone(d.buf)), d.cfg.Std)
	}
	for err := error(nil); err == nil && d.reader.InputOffset() < int64(end); {
		_, err = d.reader.ReadToken()
	}
	return d.reader
}

// pointerAt returns the path of the token from start to end, after which the engine stands as at says.
func (d *decoder) pointerAt(start, end int, at bridge.Position) jsontext.Pointer {
	if !d.plans.bridged || d.coder == nil && !d.drops {
		return jsontext.Pointer(d.Pointer(d.buf))
	}
	c := d.follow(start, end, at)
	d.resume(c.Std())
	return c.Std().StackPointer()
}

// resume takes the text back from dec, and returns the position that dec has come to.
func (d *decoder) resume(dec *jsontext.Decoder) int {
	if !d.plans.bridged {
		return int(dec.InputOffset())
	}
	c := d.coder
	if d.drops {
		if _, ours := c.Reader.(failedReader); ours && d.in.Err != nil {
			c.Reader = d.in.Source
		}
		if mem.Unbox(c.Reader) == mem.Unbox(d.in.Source) { // == would panic on some readers
			d.in.Buf, d.in.Base = c.Buf, c.Base
			d.takeBuffer()
		} else {
			d.replaceText(c)
		}
	} else if len(c.Buf) != len(d.buf) || c.Reader != nil && (c == d.own || c.Source() != nil) {
		d.replaceText(c)
	}
	return c.Position()
}

// replaceText goes on with the reader to which a method has reset c. Reset allows that once
// a nested method has returned.
func (d *decoder) replaceText(c *bridge.Decoder) {
	first := d.replaced
	if first == nil {
		first = &replacedText{d.in, len(d.buf)}
	}
	d.endStream()
	d.replaced = first
	d.attach(c)
}

// attach makes the text of c the engine's.
func (d *decoder) attach(c *bridge.Decoder) {
	d.coder, d.src = c, 0
	d.in.Buf, d.in.Base, d.in.Source = c.Buf, c.Base, c.Source()
	if d.more, d.drops = d.in.Source != nil, d.in.Source != nil; d.more {
		d.takeBuffer()
	} else {
		d.buf, d.input, d.safe = c.Buf, c.Buf, len(c.Buf)-margin
	}
}

// mendCoder makes up for the end of a call that the standard library has seen in a value after
// which v1 goes on. It has then ruled out the rest of the open objects, so they are shown again.
func (d *decoder) mendCoder() {
	if d.flags.Has(option.AllowDuplicateNames) {
		return
	}
	for depth := d.Depth; depth > d.floor.Depth(); depth-- {
		d.Levels[depth].Shown = 0
	}
	d.reader = nil
}

// decodeByCoder is the step of a type with an UnmarshalJSONFrom method, or for
// which the caller has given functions.
func decodeByCoder(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.arena != nil { // the method may call a drop-in, which then shares d
		return d.runOutsideArena(n, p, i)
	}
	if !d.plans.bridged {
		return d.explain(n, p, i)
	}
	if !d.checkFrom(i) {
		return failed
	}
	if n.funcs != nil && !d.cfg.Unmarshalers[n.funcs[0]].TakesCoder && d.drops {
		if i, _ = d.value(i); i == failed { // the engine's reads are larger than the coder's
			return d.explain(n, p, i)
		}
	}
	dec := d.coderFor(n, i)
	c, base := d.coder, d.in.Base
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
	case err == nil && c.Broken(&d.floor):
		return d.failReading(dec, asToken)
	case err == nil:
		return end
	case !errors.Is(err, errors.ErrUnsupported) && d.collector != nil:
		return d.raise(&Fault{Kind: UserError, start: i, Type: n.typ.Type, Err: d.forVersion(err), node: n})
	case !errors.Is(err, errors.ErrUnsupported) && !c.Passed(&before):
		return d.fail(d.forVersion(err))
	case !errors.Is(err, errors.ErrUnsupported):
		return d.report(err, end)
	}
	switch moved := int(d.in.Base - base); { // looking at the value may have moved it in the buffer
	case d.replaced != nil || c.Base+int64(c.Position()) != offset: // it has gone on to another place with the same counts
		at, ok := c.NextValue()
		if i = d.resume(dec); ok {
			i = at
		} else {
			i = d.stop(d.space(i))
		}
	case i == failed:
		d.faultAt -= moved
	default:
		i -= moved
	}
	next := n.declined(d.plans, d.cfg)
	return next.run(d, next, p, i)
}

// runOutsideArena runs the step of n with ordinary memory.
func (d *decoder) runOutsideArena(n *node, p mem.Ptr, i int) int {
	a := d.leaveArena()
	i = n.run(d, n, p, i)
	d.enterArena(a)
	return i
}

// declined returns the plan for a value that the functions or the method of n have left alone.
// Most never do, so it is compiled on first use.
func (n *node) declined(ps *Plans, cfg *option.Config) *node {
	next := n.next.Load()
	if next == nil {
		u := n.use | noFuncs
		if n.funcs == nil {
			u |= noCoderMethod
		}
		next = ps.compile(n.typ.Type, u, cfg)
		n.next.Store(next)
	}
	return next
}
