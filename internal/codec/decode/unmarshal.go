package decode

import (
	"bytes"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/handover"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// Source says what is known about the input.
type Source uint8

const (
	ReadOnly Source = 1 << iota // user code must get copies of it
	Checked                     // it is one value, and passes every check that the flags ask for
)

// V1 returns the plans and the settings of encoding/json's Unmarshal. It takes a lock, so callers keep the result.
func V1() (*Plans, *option.Config) {
	cfg := option.ForV1(option.V1)
	return For(cfg), cfg
}

// Unmarshal decodes data into what v points to.
func (ps *Plans) Unmarshal(data []byte, v any, cfg *option.Config, src Source) error {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target != nil && p != nil && ps.flags.Has(option.Legacy) && plainlyInvalid(data) {
		return ps.syntaxError(data, v, cfg)
	}
	if target != nil && p != nil && len(data) == 0 && target.node.takes != 0 && !target.std {
		return noTextError()
	}
	if target == nil || p == nil || target.std || len(data) == 0 || !mayStartText[data[0]] && target.node.takes == 0 {
		if src&ReadOnly != 0 {
			data = bytes.Clone(data)
		}
		return handedOver(ps.stdUnmarshal(data, v, cfg))
	}
	// Many UnmarshalJSON methods start by asking for a short string, which needs no decoder.
	if target.node.op == opString && data[0] == '"' && len(data) <= scan.MaxSmall && scan.IsPlainScalar(data) {
		*mem.At[string](p) = string(data[1 : len(data)-1])
		return nil
	}
	d := ps.begin(&decoders, cfg, target)
	d.unmarshal(data, v, src)
	return d.end()
}

func (d *decoder) unmarshal(data []byte, v any, src Source) {
	p := mem.Unbox(v).Data
	d.start(data, src)
	if !d.has(option.Legacy) || d.in.Trusted || d.startUnchecked(p) {
		d.document(p)
	}
	if d.undo.invalid {
		d.restore(p)
		d.call.err = d.call.plans.syntaxError(data, v, d.call.cfg)
	}
}

// start begins on a text in memory.
func (d *decoder) start(data []byte, src Source) {
	d.in.Start(data)
	d.in.Trusted = src&Checked != 0
	if d.call.target.callsOut {
		d.lender.text = data
		d.lender.copies = src&ReadOnly != 0 || d.call.plans.rereads
	}
}

// UnmarshalIn is Unmarshal with memory from arena.
func (ps *Plans) UnmarshalIn(arena *alloc.Arena, data []byte, v any, cfg *option.Config, src Source) error {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil || target.std || arena.Busy() {
		return ps.Unmarshal(data, v, cfg, src)
	}
	if arena.MayOverwrite(data) {
		data = bytes.Clone(data)
	}
	d := ps.begin(&decoders, cfg, target)
	d.unmarshalIn(arena, data, v, src)
	return d.end()
}

func (d *decoder) unmarshalIn(arena *alloc.Arena, data []byte, v any, src Source) {
	d.alloc.Begin(arena)
	defer d.alloc.End(arena) // the arena outlives a panic in a method
	d.unmarshal(data, v, src)
}

// UnmarshalFirst is v1's Unmarshal for the array or object that starts text, whatever follows it. It
// returns that value's end. The value may nest to maxDepth, and text's spare capacity may be written to.
//
// It saves a stream the pass that finds the end, and runs no user code. If ok is false, v is as it
// was: the value may be invalid or incomplete, or may need user code.
func (ps *Plans) UnmarshalFirst(text []byte, maxDepth int, v any, cfg *option.Config) (end int, ok bool, err error) {
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil || target.std || target.node.callsOut {
		return 0, false, nil
	}
	d := ps.begin(&decoders, cfg, target)
	if len(text) > maxUncheckedText {
		d.in.StartInPlace(text[:maxUncheckedText])
	} else {
		d.in.StartOwned(text)
	}
	d.in.MaxDepth = maxDepth
	d.undo.firstOnly = true
	if d.startUnchecked(p) {
		end = d.firstValue(p)
	}
	if d.in.Trusted { // the check has found the end, even if an error has ended the call
		end = len(d.in.Buf)
	}
	ok = !d.undo.invalid
	if !ok {
		d.restore(p)
	}
	d.in.MaxDepth = scan.MaxDepth
	return end, ok, d.end()
}

// CallsOut reports whether decoding into v may run user code, which then sees the input.
func (ps *Plans) CallsOut(v any, cfg *option.Config) bool {
	target := ps.root(v, cfg)
	return target != nil && (target.callsOut || target.node.reach.Has(gotype.Format))
}

// plainlyInvalid looks only at the ends of data, which shows up most texts that are cut off or no JSON.
func plainlyInvalid(data []byte) bool {
	if len(data) == 0 {
		return true
	}
	first, last := data[0], data[len(data)-1]
	return !mayStartText[first] || wire.IsOpener(first) && last != wire.CloserOf(first) && last > ' '
}

var mayStartText = func() (set [256]bool) {
	for _, c := range "{[\"-0123456789tfn \t\r\n" {
		set[c] = true
	}
	return set
}()

// syntaxError returns v1's error for data, which is invalid.
func (ps *Plans) syntaxError(data []byte, v any, cfg *option.Config) error {
	if ps.checks == 0 && cfg.Fork == nil {
		if found, isFound := scan.Find(data, 0, scan.MaxDepth); isFound {
			if err := SyntaxError(data, found, 0); err != nil {
				return err
			}
		}
	}
	return ps.stdUnmarshal(data, v, cfg) // fails before it touches anything
}

// stdUnmarshal gives a whole call to the library that the plans follow.
func (ps *Plans) stdUnmarshal(data []byte, v any, cfg *option.Config) error {
	if cfg.Fork != nil {
		return cfg.Fork(data, v)
	}
	return toolchainUnmarshal(data, v, cfg)
}

// handedOver counts a call of the standard library unless it has only made an error.
func handedOver(err error) error {
	if err == nil {
		handover.Note()
	}
	return err
}
