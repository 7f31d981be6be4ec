//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
)

// decodeForeign has the standard library decode a value whose methods need its
// decoder. They must see the real depth, pointer and offset, so one decoder
// shadows the whole call, and catches up only when it is needed.
func decodeForeign(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.r != nil { // user code has put such a value where UnmarshalRead did not see one
		return d.explain(n, p, i)
	}
	if !d.verify() {
		return failed
	}
	handover.Note()
	if d.shadow == nil {
		d.shadow = jsontext.NewDecoder(bytes.NewBuffer(d.lend(0, len(d.buf))), d.cfg.Std)
	}
	dec := d.shadow
	if err := d.catchUp(dec, d.position(i)); err != nil {
		return d.report(err, failed)
	}
	depth := dec.StackDepth()
	_, count := dec.StackIndex(depth)
	err := n.stdDecode(dec, p)
	if e := stdjson.AsTypeError(err); e != nil && d.err == nil && e.Struct == n.typ.Name() && d.Depth > 0 &&
		strings.HasPrefix(e.Field, dotted(d.Pointer(d.buf, d.Depth))) {
		e.Struct = d.target.pointer.Elem().Name()
	}
	if err == io.EOF && d.flags.Has(option.Legacy) {
		return d.report(err, int(dec.InputOffset()))
	}
	if err == io.EOF && d.Depth == 0 { // there is no value at all, which Unmarshal words differently
		return d.fail(stdjson.UnmarshalV2(d.buf, new(any)))
	}
	if err != nil {
		if _, after := dec.StackIndex(dec.StackDepth()); !d.flags.Has(option.Legacy) || dec.StackDepth() != depth || after != count+1 {
			return d.fail(err)
		}
		d.note(err)
	}
	return int(dec.InputOffset())
}

// catchUp reads the tokens before position i, taking finished values whole.
func (d *decoder) catchUp(dec *jsontext.Decoder, i int) (err error) {
	c, last := d.before(i)
	if c == ',' || c == ':' {
		c, last = d.before(int(last))
	}
	for c != 0 && dec.InputOffset() <= last && err == nil {
		op := readToken
		if kind := dec.PeekKind(); kind == '[' || kind == '{' {
			start := int(dec.InputOffset()) + bytes.IndexByte(dec.UnreadBuffer(), byte(kind))
			if depth := dec.StackDepth() + 1; depth > d.Depth || d.Levels[depth].Start != start {
				op = readValue
			}
		}
		err = op(dec)
	}
	return err
}

// UnmarshalRead decodes all of r into what v points to.
func (ps *Plans) UnmarshalRead(r io.Reader, v any, cfg *option.Config) error {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil {
		return stdjson.UnmarshalRead(r, v, cfg.Std) // fails before it touches anything
	}
	if buf, ok := r.(*bytes.Buffer); ok && buf != nil {
		return ps.Unmarshal(buf.Next(buf.Len()), v, cfg, 0)
	}
	if ps.flags.Has(option.Legacy) { // it checks everything first
		d := &decoder{mode: ps.mode, stream: stream{r: r, holdAll: true, large: new([]byte)}}
		d.buf = make([]byte, 0, firstRead)
		if _, end := d.value(d.space(0)); end == stuck || d.space(end) != stuck || d.readErr != io.EOF {
			return stdjson.UnmarshalRead(&scene{d: d}, v, cfg.Std)
		}
		return ps.Unmarshal(d.buf, v, cfg, Checked)
	}
	// A shadow cannot catch up with text that is gone.
	if budget := maxWalk; ps.needsCoder(target.node, p, cfg, &budget) {
		handover.Note()
		return stdjson.UnmarshalRead(r, v, cfg.Std)
	}
	d := ps.begin(cfg, target)
	if d.window == nil {
		d.window = make([]byte, 0, windowSize)
	}
	d.r, d.buf = r, d.window[:0:firstRead]
	d.document(p)
	d.endStream()
	return d.end()
}

// endStream forgets the reader.
func (d *decoder) endStream() {
	if d.large != nil && cap(d.buf) > cap(*d.large)/16 {
		largeWindows.Put(d.large)
	}
	d.stream = stream{window: d.window, scanner: d.scanner}
}

// maxWalk bounds the values that needsCoder visits, since they may form a cycle.
const maxWalk = 1 << 16

// needsCoder reports whether decoding into the n at p may meet a value for the
// standard library, looking into the interfaces that are already filled.
func (ps *Plans) needsCoder(n *node, p mem.Ptr, cfg *option.Config, budget *int) bool {
	if *budget--; *budget < 0 || n.reach.Has(gotype.Coder) {
		return true
	}
	if !n.reach.Has(gotype.Interface) {
		return false
	}
	if cfg.Unmarshalers.NeedCoder() { // it may apply to whatever fills an interface
		return true
	}
	holds := func(n *node, v reflect.Value) bool {
		copied := reflect.New(v.Type())
		copied.Elem().Set(v)
		return ps.needsCoder(n, copied.UnsafePointer(), cfg, budget)
	}
	holdsAny := func(elem *node, m reflect.Value) bool {
		for iter := m.MapRange(); iter.Next(); {
			if holds(elem, iter.Value()) {
				return true
			}
		}
		return false
	}
	v := n.typ.Value(p)
	switch v.Kind() {
	case reflect.Struct:
		if f := n.object.fallback; f != nil && f.node != nil && f.Locate(p) != nil {
			if m := reflect.Indirect(reflect.NewAt(f.Type, f.Locate(p)).Elem()); m.IsValid() && holdsAny(f.node, m) {
				return true
			}
		}
		return slices.ContainsFunc(n.object.fields, func(f *field) bool {
			plan, at := f.node, f.Locate(p)
			if plan.field != nil {
				plan = plan.elem
			}
			return at != nil && ps.needsCoder(plan, at, cfg, budget)
		})
	case reflect.Pointer:
		return !v.IsNil() && ps.needsCoder(n.elem, v.UnsafePointer(), cfg, budget)
	case reflect.Interface:
		return !v.IsNil() && holds(ps.heldBy(v.Interface(), cfg), v.Elem())
	case reflect.Map:
		return holdsAny(n.elem, v)
	}
	return false // elements of arrays and slices start from zero
}
