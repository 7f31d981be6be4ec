//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// dialect is the jsontext.Encoder that takes turns with the engine: for methods, for
// errors, and to flush.
type dialect struct {
	coder    *bridge.Encoder // nil until it is needed: ownCoder, or the caller's
	floor    bridge.Floor
	ownCoder *bridge.Encoder
	bypass   bridge.Bypass
	writer   plainWriter
}

// plainWriter hides a bytes.Buffer, into which a coder would move the engine's output.
type plainWriter struct{ io.Writer }

func bridged() bool { return bridge.On() }

func (e *encoder) reset() {
	if e.coder != nil {
		if e.coder == e.ownCoder {
			e.ownCoder.Stop()
		}
		e.coder, e.floor, e.writer.Writer = nil, bridge.Floor{}, nil
	}
}

// follow brings the coder to the engine's place. b ends with the last token.
func (e *encoder) follow(b []byte, at bridge.Position) *bridge.Encoder {
	c := e.coder
	if c == nil {
		if e.ownCoder == nil {
			e.ownCoder = bridge.EncoderOf(new(jsontext.Encoder))
		}
		c, e.coder = e.ownCoder, e.ownCoder
		if c.Start(nil, e.cfg.Std, e); e.writing {
			c.Writer = &e.writer
		}
	}
	c.Buf, c.Base = b, e.base
	c.Follow(&e.Trail, &e.floor, at)
	return c
}

// coderAt returns a coder that is to write the value, or the map key, for which b is ready.
func (e *encoder) coderAt(b []byte, quoted bool) *jsontext.Encoder {
	if b = e.trimSeparator(e.unindent(b)); !e.plans.bridged {
		return e.rewrite(b)
	}
	at := bridge.BeforeValue
	if e.inName {
		at = bridge.BeforeName
	}
	c := e.follow(b, at)
	c.SetQuoted(quoted)
	return c.Std()
}

// trimSeparator removes the comma or colon, and the white space, that wait for an item.
func (e *encoder) trimSeparator(b []byte) []byte {
	if e.Depth == 0 {
		return b
	}
	if e.spaced {
		b = bytes.TrimRight(b, " \t\n")
	}
	if n := len(b); n > 0 && (b[n-1] == ',' || b[n-1] == ':') {
		return b[:n-1]
	}
	return b
}

// separator undoes trimSeparator for the value that c takes next.
func (e *encoder) separator(b []byte, c *bridge.Encoder) []byte {
	switch b = e.reserve(b, itemRoom); {
	case c.Delimiter() == ':':
		return e.colon(b)
	case c.Delimiter() == ',':
		b = append(b, ',')
	}
	if e.spaced && e.Depth > 0 {
		b = e.space(b)
	}
	return b
}

// rewrite does without the bridge, for a call that is about to fail: a coder writes all of b again.
func (e *encoder) rewrite(b []byte) *jsontext.Encoder {
	dec := jsontext.NewDecoder(bytes.NewBuffer(b), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	enc := jsontext.NewEncoder(io.Discard, e.cfg.Std)
	for {
		if token, err := dec.ReadToken(); err != nil || enc.WriteToken(token) != nil {
			return enc
		}
	}
}

// resume takes the output back from the coder that was given b.
func (e *encoder) resume(b []byte) []byte {
	if !e.plans.bridged {
		return e.trimSeparator(b)
	}
	c := e.coder
	if buf, ok := c.Writer.(*bytes.Buffer); ok && c == e.ownCoder { // a method has reset it, and later calls must not get buf's array
		c.Writer, c.Buf = plainWriter{buf}, bytes.Clone(c.Buf)
	}
	if b, e.base, e.writing = c.Buf, c.Base, c.Writer != nil; b == nil {
		b = []byte{} // nil would mean failure
	}
	e.setLimit(b)
	return b
}

// pointer returns the path of the member whose name ends b.
func (e *encoder) pointer(b []byte) jsontext.Pointer {
	if e.coder == nil {
		return jsontext.Pointer(e.Pointer(b))
	}
	return e.follow(b, bridge.BeforeValue).Std().StackPointer()
}

// flush writes b, which ends with the comma after an item, and keeps that comma.
func (e *encoder) flush(b []byte) []byte {
	e.Top().Count = max(e.Top().Count, 0)
	err := e.follow(b[:len(b)-1], bridge.AfterValue).Flush()
	if b = e.resume(b); err != nil {
		return e.fail(b, inVersion(e.flags, err))
	}
	e.batch = min(2*e.batch, flushSize)
	return append(b, ',')
}

// encodeByCoder is the step of a type with a MarshalJSONTo method, or for which
// the caller has given functions.
func encodeByCoder(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	e.coderAt(b, n.use&quoted != 0)
	c, err := e.coder, errors.ErrUnsupported
	if n.funcs == nil {
		err = c.MarshalTo(n.typ.Pointer(p).(stdjson.MarshalerTo))
	}
	for _, k := range n.funcs {
		if funcs := c.MarshalFuncs(); k < len(funcs) && errors.Is(err, errors.ErrUnsupported) {
			err = c.Call(&funcs[k], n.typ.Value(p))
		}
	}
	for err == nil && c.Broken(&e.floor) { // closing the object finds that out
		closer := jsontext.EndArray
		if c.WantsName() {
			closer = jsontext.EndObject
		}
		err = c.Std().WriteToken(closer)
	}
	if b = e.resume(b); err == nil {
		return b
	}
	if !errors.Is(err, errors.ErrUnsupported) {
		return e.fail(b, inVersion(e.flags, err))
	}
	next := n.declined(e.plans, e.cfg)
	return next.run(e, next, p, e.separator(b, c))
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
