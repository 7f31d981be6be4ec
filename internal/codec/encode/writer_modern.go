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
	"github.com/jink-json/jink/internal/pool"
)

// Writes start small, so that the first bytes leave early, and double up to flushSize.
const (
	firstFlush = 2 << 10
	flushSize  = 16 << 10
)

// forStreams serves the calls that hold their encoder while a Write waits, and so must
// not inherit much from other calls.
var forStreams = encoderPool{maxOwn: flushSize, maxWorkspace: 48 << 10}

// MarshalWrite writes the encoding of v to w, a few kilobytes at a time.
func (ps *Plans) MarshalWrite(w io.Writer, v any, cfg *option.Config) error {
	r := ps.root(v, cfg)
	e := ps.begin(&forStreams, cfg)
	if e.out.own == nil {
		e.out.own = pool.Get(flushSize)
	}
	e.coders.writer.Writer, e.out.writing, e.out.batch = w, true, firstFlush
	e.setLimit(e.out.own)
	// Most texts need only this last Write, for which no encoder has to wait.
	rest, err := e.endLending(r, e.run(r, v, e.out.own))
	if err == errHandOver {
		handover.Note()
		return stdjson.MarshalWrite(w, v, cfg.Std)
	}
	if len(rest) > 0 {
		if _, cause := w.Write(rest); cause != nil {
			err = ps.lastWriteError(r, v, cfg, cause)
		}
	}
	pool.Put(rest)
	return err
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

// writeError returns the error of a call whose writer has returned cause.
func writeError(cause error, cfg *option.Config) error {
	return stdjson.MarshalWrite(failingWriter{cause}, nil, cfg.Std)
}

// lastWriteError is writeError at the end of v. If all of v came from a method, the
// standard library meets the error inside that call, and v1 says so.
func (ps *Plans) lastWriteError(r *root, v any, cfg *option.Config, cause error) error {
	n, value := r.node, reflect.Indirect(reflect.ValueOf(v))
	for !n.custom && (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface) && !value.IsNil() {
		n = n.elem
		if value.Kind() == reflect.Interface {
			n = ps.heldBy(value.Interface(), cfg)
		}
		value = value.Elem()
	}
	if !ps.flags.Has(option.Legacy) || !n.custom || !value.IsValid() {
		return writeError(cause, cfg)
	}
	if n.typ.Type == gotype.Number {
		return stdjson.MarshalWrite(failingWriter{cause}, value.Interface(), cfg.Std, stdjson.WithMarshalers(nil))
	}
	err := stdjson.MarshalWrite(failingWriter{cause}, newEcho(n.source, []byte("0"), nil), cfg.Std, stdjson.WithMarshalers(nil))
	if typ, _ := stdjson.AsMarshalerError(err); typ != nil {
		*typ = reflect.PointerTo(n.typ.Type)
	}
	return err
}

// MarshalNull is MarshalEncode for nil or a nil pointer, which needs no plan.
func MarshalNull(enc *jsontext.Encoder) error {
	err := enc.WriteToken(jsontext.Null)
	if err == nil {
		return nil
	}
	if isV1, _ := stdjson.GetOption(enc.Options(), stdjson.ReportErrorsWithLegacySemantics); isV1 {
		return inVersion(option.Legacy, err)
	}
	return err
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
	case p == nil || !r.deref && n.inDataWord:
	case !c.Spaced() && ps.writeSimple(c, n, p):
		return ps.endValue(c)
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
	if e, _ := c.Owner().(*encoder); e != nil && e.coders.current == c && c.Depth() >= e.trail.Depth {
		return e.nest(ps, cfg, r, v)
	}
	e := ps.begin(&forStreams, cfg)
	e.coders.current, e.out.isCallers, e.out.batch = c, true, flushSize
	needsEnd := e.continueOn(c, r, v)
	if err := e.release(); err != nil || !needsEnd {
		return err
	}
	return ps.endValue(c) // it may wait in Write, so e has gone back first
}

// nest runs a call that one of e's methods makes on its coder.
func (e *encoder) nest(ps *Plans, cfg *option.Config, r *root, v any) error {
	// If the coder was kept for a method that takes none, the engine goes on in its old buffer, with that one's limit.
	c, outer, floor, depth, limit := e.coders.current, e.call, e.coders.floor, e.trail.Depth, e.limit
	returned := false
	defer func() {
		e.call, e.coders.floor, e.trail.Depth, e.limit = outer, floor, depth, limit
		e.panicked = e.panicked || !returned
	}()
	e.configure(ps, cfg)
	e.work.scratch.isNested = true
	needsEnd := e.continueOn(c, r, v)
	returned = true
	if e.err != nil || !needsEnd {
		return e.err
	}
	return ps.endValue(c)
}

// writeName writes name, which v holds or points to, as the next member's.
func (*Plans) writeName(c *bridge.Encoder, name string, v any) error {
	if c.Std().WriteToken(jsontext.String(name)) == nil {
		return nil
	}
	return stdjson.MarshalEncode(c.Std(), v) // for the wording
}

// continueOn writes v on c, and leaves c after it. It reports whether endValue is
// still due, which it is unless the coder has written the value itself.
func (e *encoder) continueOn(c *bridge.Encoder, r *root, v any) (needsEnd bool) {
	e.coders.floor, e.trail.Depth = c.Floor(), c.Depth()
	if e.trail.Depth >= len(e.trail.Levels) {
		e.trail.Grow(maxDepth + 1)
		e.trail.Levels = e.trail.Levels[:min(len(e.trail.Levels), maxDepth+1)]
	}
	quoted := c.Quoted()
	b := e.separator(e.resume(), c)
	e.setLimit(b)
	b = e.run(r, v, b)
	if e.err == nil {
		endsInBracket := len(b) == 0 || b[len(b)-1] == '}' || b[len(b)-1] == ']'
		quoted = quoted && !endsInBracket // a bracket ends the tag's reach
		needsEnd = !c.Passed(&e.coders.floor)
	}
	if needsEnd {
		e.follow(b, bridge.AfterValue)
	}
	c.SetQuoted(quoted && c.Depth() <= e.coders.floor.Depth())
	if e.err != nil {
		c.Fail()
	}
	return needsEnd
}
