//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strconv"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// coders has the jsontext.Encoder that takes turns with the engine: for methods, for
// errors, and to flush.
type coders struct {
	current *bridge.Encoder // nil until it is needed: own, or the caller's
	own     *bridge.Encoder
	floor   bridge.Floor
	bypass  bridge.Bypass
	writer  plainWriter
	// keptNames is used without the bridge. It has, by depth, the names that have been flushed.
	keptNames [][]byte
}

// plainWriter hides a bytes.Buffer, into which a coder would move the engine's output.
type plainWriter struct{ io.Writer }

func bridged() bool { return bridge.On() }

func (c *coders) reset() {
	if c.current == nil && c.writer.Writer == nil {
		return
	}
	if c.current != nil && c.current == c.own {
		c.own.Stop()
	}
	c.current, c.floor, c.writer.Writer, c.keptNames = nil, bridge.Floor{}, nil, nil
}

// follow brings the coder to the engine's place. b ends with the last token.
func (e *encoder) follow(b []byte, at bridge.Position) *bridge.Encoder {
	c := e.coders.current
	if c == nil {
		if e.coders.own == nil {
			e.coders.own = bridge.EncoderOf(new(jsontext.Encoder))
		}
		c, e.coders.current = e.coders.own, e.coders.own
		if c.Start(nil, e.cfg.Std, e); e.out.writing {
			c.Writer = &e.coders.writer
		}
	}
	c.Buf, c.Base = b, e.out.base
	c.Follow(&e.trail, &e.coders.floor, at)
	return c
}

// coderAt returns a coder that is to write the value, or the map key, for which b is ready.
func (e *encoder) coderAt(b []byte, quoted bool) *jsontext.Encoder {
	b = e.trimSeparator(e.unindent(b))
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
	if e.trail.Depth == 0 {
		return b
	}
	if e.layout.spaced {
		b = bytes.TrimRight(b, " \t\n")
	}
	if n := len(b); n > 0 && (b[n-1] == ',' || b[n-1] == ':') {
		return b[:n-1]
	}
	return b
}

// separator undoes trimSeparator for the value that c takes next.
func (e *encoder) separator(b []byte, c *bridge.Encoder) []byte {
	b = e.reserve(b, itemRoom)
	switch {
	case c.Delimiter() == ':':
		return e.colon(b)
	case c.Delimiter() == ',':
		b = append(b, ',')
	}
	if e.layout.spaced && e.trail.Depth > 0 {
		b = e.space(b)
	}
	return b
}

// resume takes the output back from the coder.
func (e *encoder) resume() []byte {
	c := e.coders.current
	if buf, ok := c.Writer.(*bytes.Buffer); ok && c == e.coders.own { // a method has reset it, and later calls must not get buf's array
		c.Writer, c.Buf = plainWriter{buf}, bytes.Clone(c.Buf)
	}
	e.out.base, e.out.writing = c.Base, c.Writer != nil
	b := c.Buf
	if b == nil {
		b = []byte{} // nil would mean failure
	}
	e.setLimit(b)
	return b
}

// pointer returns the path of the member whose name ends b.
func (e *encoder) pointer(b []byte) jsontext.Pointer {
	switch {
	case e.coders.current != nil:
		return e.follow(b, bridge.BeforeValue).Std().StackPointer()
	case e.out.base == 0:
		return jsontext.Pointer(e.trail.Pointer(b))
	}
	// Without the bridge, after a flush.
	var pointer []byte
	for depth := 1; depth <= e.trail.Depth; depth++ {
		if level := e.trail.Levels[depth]; level.Name == trail.Array {
			pointer = wire.AppendPointerToken(pointer, []byte(strconv.Itoa(level.Count)))
		} else {
			pointer = wire.AppendPointerToken(pointer, []byte(e.nameAt(depth, b)))
		}
	}
	return jsontext.Pointer(pointer)
}

// flush writes b, which ends with the comma after an item, and keeps that comma.
func (e *encoder) flush(b []byte) []byte {
	if !e.commit(b) {
		return nil
	}
	var err error
	b = b[:len(b)-len(",")]
	if e.plans.bridged {
		e.trail.Top().Count = max(e.trail.Top().Count, 0)
		err = e.follow(b, bridge.AfterValue).Flush()
		b = e.resume()
		if err != nil {
			return e.fail(b, inVersion(e.flags, err))
		}
	} else {
		e.keepNames(b)
		_, err = e.coders.writer.Write(b)
		if err != nil {
			return e.fail(b, writeError(err, e.cfg))
		}
		e.out.base += int64(len(b))
		b = b[:0]
	}
	e.out.batch = min(2*e.out.batch, flushSize)
	return append(b, ',')
}

// encodeByCoder is the step of a type with a MarshalJSONTo method, or for which
// the caller has given functions.
func encodeByCoder(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	if !e.plans.bridged {
		return e.explain(n, p, b)
	}
	e.coderAt(b, n.use&quoted != 0)
	c, err := e.coders.current, errors.ErrUnsupported
	if n.funcs == nil {
		err = c.MarshalTo(n.typ.Pointer(p).(stdjson.MarshalerTo))
	}
	for _, k := range n.funcs {
		if funcs := c.MarshalFuncs(); k < len(funcs) && errors.Is(err, errors.ErrUnsupported) {
			err = c.Call(&funcs[k], n.typ.Value(p))
		}
	}
	for err == nil && c.Broken(&e.coders.floor) { // closing the object finds that out
		closer := jsontext.EndArray
		if c.WantsName() {
			closer = jsontext.EndObject
		}
		err = c.Std().WriteToken(closer)
	}
	b = e.resume()
	if err == nil {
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
