//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

// UnmarshalRead decodes all of r into what v points to.
func (ps *Plans) UnmarshalRead(r io.Reader, v any, cfg *option.Config) error {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if buf, ok := r.(*bytes.Buffer); ok && buf != nil && target != nil && p != nil {
		return ps.Unmarshal(buf.Next(buf.Len()), v, cfg, 0)
	}
	if target == nil || p == nil || target.std || !ps.bridged { // only the bridge can place a coder in text that is gone
		return handedOver(stdjson.UnmarshalRead(r, v, cfg.Std))
	}
	if ps.flags.Has(option.Legacy) {
		return ps.checkAndUnmarshal(r, v, cfg)
	}
	d := ps.begin(cfg, target)
	d.in.Source, d.in.Buf, d.more, d.drops = r, d.padded[:0], true, true // a short text needs no other buffer
	if d.readShortText() {
		d.endStream()
		d.input = d.buf
	}
	if d.document(p); d.in.Pooled() {
		d.in.Release(len(d.in.Buf))
	}
	d.endStream()
	return d.end()
}

// readShortText makes the first read, and reports whether that has given the whole text. It
// reads once more to be sure, but only where that cannot wait.
func (d *decoder) readShortText() bool {
	d.in.ReadSize = firstRead
	_, n := d.in.Read(0)
	atEnd := d.in.Err == io.EOF
	switch r := d.in.Source.(type) {
	case *strings.Reader:
		atEnd = r.Len() == 0
	case *bytes.Reader:
		atEnd = r.Len() == 0
	}
	if n > 0 {
		if d.in.Err = nil; atEnd { // as in Cursor.Fill
			d.in.Fill(0)
		}
	}
	d.takeBuffer()
	return d.atEOF()
}

// checkAndUnmarshal is UnmarshalRead with v1's errors, which needs all of the text first.
func (ps *Plans) checkAndUnmarshal(r io.Reader, v any, cfg *option.Config) error {
	d := &decoder{maxDepth: scan.MaxDepth, call: call{mode: ps.mode}, stream: stream{more: true, in: cursor.Cursor{Source: r}}}
	if _, end := d.value(d.space(0)); end != failed && d.space(end) == failed && d.atEOF() {
		return ps.Unmarshal(d.buf, v, cfg, Checked)
	}
	if d.in.Err != nil {
		r = failedReader{d.in.Err}
	}
	return stdjson.UnmarshalRead(io.MultiReader(bytes.NewReader(d.buf), r), v, cfg.Std)
}

// UnmarshalDecode decodes the next value of c into what v points to. cfg stands for c's options.
func (ps *Plans) UnmarshalDecode(c *bridge.Decoder, v any, cfg *option.Config) error {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil || target.std || c.PeekFailed() {
		return handedOver(stdjson.UnmarshalDecode(c.Std(), v))
	}
	if c.WantsName() && target.node.op == opString && !ps.flags.Has(option.Legacy) && c.Std().PeekKind() == '"' {
		name, err := c.Std().ReadToken()
		if err != nil {
			c.Fail()
			return err
		}
		*mem.At[string](p) = name.String()
		return nil
	}
	i, ok := c.NextValue()
	if !ok {
		return withoutValue(c, v)
	}
	owner, _ := c.Owner().(*decoder)
	if owner != nil && (owner.coder != c || c.Depth() < owner.Depth) {
		owner = nil
	}
	if end := ps.readSimple(target.node, c, owner, p, i); end != 0 {
		c.Pass(i, end)
		return nil
	}
	if n := target.node; n.next != nil && n.funcs == nil && !ps.flags.Has(option.Legacy) {
		// With v2's errors, the engine has nothing to add to a method.
		if err := c.UnmarshalFrom(n.typ.Pointer(p).(stdjson.UnmarshalerFrom)); err == nil || !errors.Is(err, errors.ErrUnsupported) {
			if err != nil {
				c.Fail()
			}
			return err
		}
		target = &root{node: n.declined(ps, cfg), pointer: target.pointer, name: target.name}
		if i, ok = c.NextValue(); !ok {
			return withoutValue(c, v)
		}
	}
	return ps.startOn(c, owner, target, p, i, cfg)
}

// withoutValue leaves the call to the standard library, after NextValue has failed.
func withoutValue(c *bridge.Decoder, v any) error {
	return handedOver(c.Unpeek(func() error { return stdjson.UnmarshalDecode(c.Std(), v) }))
}

// startOn runs the engine for the value at c.Buf[i:]. A call from one of owner's methods
// shares its slab and what it has checked.
func (ps *Plans) startOn(c *bridge.Decoder, owner *decoder, target *root, p mem.Ptr, i int, cfg *option.Config) error {
	if d := owner; d != nil {
		outer, floor, depth, onCoder := d.call, d.floor, d.Depth, d.onCoder
		defer func() { d.call, d.floor, d.Depth, d.onCoder = outer, floor, depth, onCoder }()
		d.resume(c.Std())
		if d.call = (call{flags: ps.flags, mode: ps.mode, src: d.src, plans: ps, cfg: cfg, target: target}); ps.mode&^outer.mode != 0 {
			d.src &^= Checked
		}
		return d.continueOn(c, p, i)
	}
	d, small := ps.begin(cfg, target), c.Buf
	d.attach(c)
	err := d.continueOn(c, p, i)
	// A pooled buffer stays with c only if it holds much that is still to be read. Otherwise
	// c's own grows a little, as it would have by itself.
	if err == nil && d.in.Pooled() && len(c.Buf)-c.Position() < maxPadded/8 {
		if cap(small) < maxPadded {
			small = make([]byte, 0, 2*max(cap(small), len(c.Buf)-c.Position()))
		}
		if c.MoveTo(small) {
			d.in.Release(len(d.in.Buf))
		}
	}
	d.endStream()
	return d.end()
}

// continueOn decodes the value at position i, before which c stands, and leaves c after it.
func (d *decoder) continueOn(c *bridge.Decoder, p mem.Ptr, i int) error {
	d.floor, d.Depth, d.onCoder, d.wholeEnd = c.Floor(), c.Depth(), true, 0
	if d.Depth >= len(d.Levels) {
		d.Grow(d.maxDepth + 1)
		d.Levels = d.Levels[:min(len(d.Levels), d.maxDepth+1)]
	}
	n, quoted, end := d.target.node, c.Quoted(), 0
	if d.flags.Has(option.Legacy) && d.src&Checked == 0 {
		if i, end = d.value(i); end != failed {
			d.src |= Checked
		}
	}
	start, first := d.in.Base+int64(i), d.at(i)
	if end == failed {
		d.explain(n, p, failed)
		c.SetQuoted(quoted)
		return d.err
	}
	// What the coder has last read shows in the offset of a method's error. If a function has
	// read the value through the coder, that is right already.
	if end = n.run(d, n, p, i); end != failed && (c.Position() != end || !c.Passed(&d.floor)) {
		if i = int(start - d.in.Base); i < 0 || first|0x20 == '{' && d.wholeEnd != d.in.Base+int64(end) {
			i = end
		}
		d.follow(i, end, bridge.AfterValue)
		d.resume(c.Std())
	}
	if c.SetQuoted(quoted && first|0x20 != '{'); d.err != nil {
		c.Fail()
	}
	return d.err
}
