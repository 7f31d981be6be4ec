//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"reflect"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
)

// MarshalWrite writes the encoding of v to w, a few kilobytes at a time.
func (ps *Plans) MarshalWrite(w io.Writer, v any, cfg *option.Config) error {
	r := ps.root(v, cfg)
	if r.std || !ps.bridged { // only the bridge can place a coder after text that is gone
		handover.Note()
		return stdjson.MarshalWrite(w, v, cfg.Std)
	}
	e := ps.begin(cfg)
	e.writer.Writer, e.writing, e.batch = w, true, firstFlush
	b := e.run(r, v, e.start(r))
	if e.err == nil && len(b) > 0 {
		if _, err := w.Write(b); err != nil {
			e.failLastWrite(r, v, err)
		}
	}
	e.writer.Writer = nil
	return e.end(r, b)
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

// failLastWrite reports the writer's error. If all of v came from a method, the
// standard library meets it inside that call, and v1 says so.
func (e *encoder) failLastWrite(r *root, v any, err error) {
	e.writer.Writer = failingWriter{err}
	n, value := r.node, reflect.Indirect(reflect.ValueOf(v))
	for !n.custom && (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface) && !value.IsNil() {
		if n = n.elem; value.Kind() == reflect.Interface {
			n = e.plans.heldBy(value.Interface(), e.cfg)
		}
		value = value.Elem()
	}
	switch {
	case !e.flags.Has(option.Legacy) || !n.custom || !value.IsValid():
		e.err = stdjson.MarshalWrite(e.writer, nil, e.cfg.Std)
	case n.typ.Type == gotype.Number:
		e.byStd(nil, value.Interface(), noFuncs)
	default:
		e.replay(n, nil, n.source, []byte("0"), nil)
	}
}

// MarshalEncode writes v as the next value of c. cfg stands for c's options.
func (ps *Plans) MarshalEncode(c *bridge.Encoder, v any, cfg *option.Config) error {
	r := ps.root(v, cfg)
	if !c.TakesValue() {
		if p := mem.Unbox(v).Data; r.node.op == opString && p != nil {
			return ps.writeName(c, *mem.At[string](p), v)
		}
		err := stdjson.MarshalEncode(c.Std(), v)
		if err == nil {
			handover.Note()
		}
		return err
	}
	switch n, p := r.node, mem.Unbox(v).Data; {
	case p == nil && (v == nil || r.deref) && !c.Spaced():
		c.Wrote(append(delimited(c, c.Buf), "null"...))
		return ps.endScalar(c)
	case p == nil || !r.deref && n.inDataWord:
	case opString <= n.op && n.op <= opFloat64 && !c.Spaced() && n.writeScalar(c, p, ps.escape):
		return ps.endScalar(c)
	case n.next != nil && n.funcs == nil && (r.deref || !n.exposed): // the engine has nothing to add to a method
		err := c.MarshalTo(n.typ.Pointer(p).(stdjson.MarshalerTo))
		if err == nil {
			return nil
		}
		if !errors.Is(err, errors.ErrUnsupported) {
			c.Fail()
			return inVersion(ps.flags, err)
		}
		r = &root{node: n.declined(ps, cfg), deref: r.deref}
	}
	return ps.startOn(c, r, v, cfg)
}

// startOn runs the engine for v. A call from one of the engine's own methods shares its scratch
// space and its watch for cycles.
func (ps *Plans) startOn(c *bridge.Encoder, r *root, v any, cfg *option.Config) error {
	if e, _ := c.Owner().(*encoder); e != nil && e.coder == c && c.Depth() >= e.Depth {
		// If c was kept for a method that takes none, the engine goes on in its old buffer, with that one's limit.
		outer, floor, depth, limit, unfinished := e.call, e.floor, e.Depth, e.limit, true
		defer func() {
			e.call, e.floor, e.Depth, e.limit, e.unfinished = outer, floor, depth, limit, e.unfinished || unfinished
		}()
		e.configure(ps, cfg)
		err := e.continueOn(c, r, v)
		unfinished = err != nil
		return err
	}
	e := ps.begin(cfg)
	e.coder, e.batch = c, flushSize
	_ = e.continueOn(c, r, v) // end returns it too
	e.output = output{own: e.own}
	return e.end(r, e.own)
}

// writeName writes name, which v holds or points to, as the next member's.
func (*Plans) writeName(c *bridge.Encoder, name string, v any) error {
	if c.Std().WriteToken(jsontext.String(name)) == nil {
		return nil
	}
	return stdjson.MarshalEncode(c.Std(), v) // for the wording
}

// continueOn writes v on c, and leaves c after it.
func (e *encoder) continueOn(c *bridge.Encoder, r *root, v any) error {
	e.floor, e.Depth = c.Floor(), c.Depth()
	if e.Depth >= len(e.Levels) {
		e.Grow(maxDepth + 1)
		e.Levels = e.Levels[:min(len(e.Levels), maxDepth+1)]
	}
	quoted := c.Quoted()
	b := e.separator(e.resume(nil), c)
	e.setLimit(b)
	if b = e.run(r, v, b); e.err == nil {
		quoted = quoted && len(b) > 0 && b[len(b)-1]|0x20 != '}' // a bracket ends the tag's reach
		// If the coder has written the value itself, it has also flushed.
		if !c.Passed(&e.floor) {
			if err := e.follow(b, bridge.AfterValue).EndValue(); err != nil {
				e.err = inVersion(e.flags, err)
			}
		}
	}
	if c.SetQuoted(quoted && c.Depth() <= e.floor.Depth()); e.err != nil {
		c.Fail()
	}
	return e.err
}
