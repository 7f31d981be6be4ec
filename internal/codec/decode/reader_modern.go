//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"errors"
	"io"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/cursor"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// UnmarshalRead decodes all of r into what v points to.
func (ps *Plans) UnmarshalRead(r io.Reader, v any, cfg *option.Config) error {
	const searchDepth = 8
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	buf, isBuffer := r.(*bytes.Buffer)
	switch {
	case target == nil || p == nil:
	case isBuffer && buf != nil:
		return ps.Unmarshal(buf.Next(buf.Len()), v, cfg, 0)
	case target.std:
	case ps.flags.Has(option.Legacy):
		return ps.checkAndUnmarshal(r, v, cfg)
	case ps.bridged || !ps.mayHoldCoderMethod(target.node, p, cfg, searchDepth):
		return ps.decodeStream(r, target, p, cfg)
	}
	return handedOver(stdjson.UnmarshalRead(r, v, cfg.Std))
}

// decodeStream makes the first read, in which a connection may be idle, before it takes a decoder.
func (ps *Plans) decodeStream(r io.Reader, target *root, p mem.Ptr, cfg *option.Config) error {
	window := cursor.Cursor{Source: r}
	var d *decoder
	if readShortText(&window) {
		d = ps.begin(&decoders, cfg, target)
		d.in.StartOwned(window.Buf)
		d.lender.text = window.Buf
		d.document(p)
	} else {
		d = ps.begin(&leanDecoders, cfg, target)
		window.EvenReads = true
		d.in.StartStream(window, d)
		d.document(p)
		window = d.in.Stream.Cursor
	}
	err := d.end()
	if window.Pooled() && window.Err == io.EOF { // otherwise a method's own read may have failed
		window.Release(len(window.Buf))
	}
	return err
}

// readShortText makes the first read, and reports whether that has given the whole text. It
// reads once more to be sure, but only where that cannot wait.
func readShortText(window *cursor.Cursor) bool {
	const maxShortText = 16 << 10
	unread, inMemory := window.Unread()
	window.Resize(0, min(max(cursor.SizeFor(unread), pool.MinSize), maxShortText))
	if _, n := window.Read(0); n > 0 {
		atEnd := window.Err == io.EOF || inMemory && n == unread
		window.Err = nil // as in Cursor.Fill
		if atEnd {
			window.Fill(0)
		}
	}
	return window.Err == io.EOF
}

// checkAndUnmarshal is UnmarshalRead with v1's errors, which needs all of the text first.
func (ps *Plans) checkAndUnmarshal(r io.Reader, v any, cfg *option.Config) error {
	window := cursor.Cursor{Source: r, Private: true}
	if readOneValue(&window, ps.checks) {
		return ps.Unmarshal(window.Buf, v, cfg, Checked)
	}
	if window.Err != nil {
		r = failedReader{window.Err}
	}
	return stdjson.UnmarshalRead(io.MultiReader(bytes.NewReader(window.Buf), r), v, cfg.Std)
}

// readOneValue reads for as long as the text can be one valid value, and reports whether it is.
func readOneValue(window *cursor.Cursor, checks scan.Mode) bool {
	scanner := new(scan.Scanner)
	scanner.Reset(checks, scan.MaxDepth)
	for end, status := 0, scan.More; status != scan.Bad; {
		if _, ok := window.Fill(0); !ok {
			return window.Err == io.EOF && scanner.Finish() == scan.Done
		}
		if status == scan.More {
			end, status = scanner.Extend(window.Buf, end)
		}
		for ; status == scan.Done && end < len(window.Buf); end++ {
			if !wire.IsSpace(window.Buf[end]) {
				return false
			}
		}
	}
	return false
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
	if owner != nil && (owner.coder.current != c || c.Depth() < owner.in.Depth()) {
		owner = nil
	}
	if end := ps.readSimple(target.node, c, owner, p, i); end != 0 {
		if wire.IsOpener(c.Buf[i]) { // as in continueOn
			i = end
		}
		c.Pass(i, end)
		return nil
	}
	if n := target.node; n.declined != nil && n.funcs == nil && !ps.flags.Has(option.Legacy) {
		// With v2's errors, the engine has nothing to add to a method.
		if err := c.UnmarshalFrom(n.typ.Pointer(p).(stdjson.UnmarshalerFrom)); err == nil || !errors.Is(err, errors.ErrUnsupported) {
			if err != nil {
				c.Fail()
			}
			return err
		}
		declined := *target
		declined.node = n.afterDeclining(ps, cfg)
		target = &declined
		if i, ok = c.NextValue(); !ok {
			return withoutValue(c, v)
		}
	}
	if owner != nil {
		return owner.nestedCall(call{flags: ps.flags, plans: ps, cfg: cfg, target: target}, p, i)
	}
	from := &decoders
	if c.Source() != nil {
		from = &leanDecoders
	}
	d := ps.begin(from, cfg, target)
	d.attach(c)
	d.continueOn(c, p, i)
	return d.end()
}

// withoutValue leaves the call to the standard library, after NextValue has failed.
func withoutValue(c *bridge.Decoder, v any) error {
	return handedOver(c.Unpeek(func() error { return stdjson.UnmarshalDecode(c.Std(), v) }))
}

// nestedCall serves a method of d's own call, for the value at position i of its coder. It shares what d has checked.
func (d *decoder) nestedCall(inner call, p mem.Ptr, i int) error {
	outer, floor, callers := d.call, d.coder.floor, d.coder.callers
	depth, checks, trusted, held := d.in.Depth(), d.in.Checks, d.in.Trusted, len(d.pointers.held)
	defer func() { // the method may recover from a panic in this call
		d.call, d.coder.floor, d.coder.callers = outer, floor, callers
		d.in.Trail.Depth, d.in.Checks, d.in.Trusted = depth, checks, trusted && d.in.Trusted
		d.pointers.held = d.pointers.held[:held]
	}()
	c := d.coder.current
	d.resume(c.Std())
	d.call = inner
	d.in.Checks = inner.plans.checks
	d.in.Trusted = d.in.Trusted && inner.plans.checks&^checks == 0
	d.continueOn(c, p, i)
	return d.call.err
}

// continueOn decodes the value at position i, before which c stands, and leaves c after it.
func (d *decoder) continueOn(c *bridge.Decoder, p mem.Ptr, i int) {
	d.coder.floor, d.coder.callers, d.coder.wholeEnd = c.Floor(), true, 0
	d.in.StartAtDepth(c.Depth())
	n, wasQuoted := d.call.target.node, c.Quoted()
	if d.has(option.Legacy) && !d.in.Trusted {
		if i, _ = d.in.Value(i); i == failed {
			d.mismatch(n, p, failed)
			c.SetQuoted(wasQuoted)
			return
		}
		d.in.Trusted = true
	}
	start, isContainer := d.in.Offset(i), wire.IsOpener(d.in.At(i))
	end := n.step(d, n, p, i)
	// What the coder has last read shows in the offset of a method's error. If a function has
	// read the value through the coder, that is right already.
	if end != failed && (c.Position() != end || !c.Passed(&d.coder.floor)) {
		lastToken := int(start - d.in.Base())
		if lastToken < 0 || isContainer && d.coder.wholeEnd != d.in.Offset(end) {
			lastToken = end
		}
		d.follow(lastToken, end, bridge.AfterValue)
		d.resume(c.Std())
	}
	c.SetQuoted(wasQuoted && !isContainer)
	if d.call.err != nil {
		c.Fail()
	}
}
