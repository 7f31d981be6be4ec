package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// Under option.Lossless, which is only for Inspect, it is a fault to drop, make up or round a value. Most
// checks are steps put in front of the usual ones, so no other plan pays for them. Those for required
// members read the set of fields that decodeStruct keeps to find duplicates, so duplicates must be forbidden.

// NewPlans returns plans that no other caller shares. Under option.Lossless, required says which
// struct fields have to be given and not null. It may be nil.
func NewPlans(cfg *option.Config, required func(reflect.StructField) bool) *Plans {
	ps := newPlans(cfg, toolchainRules())
	if cfg.Flags.Has(option.Lossless) {
		ps.required, ps.amend, ps.isRounded = required, (*compiler).refuseLosses, decimal.IsRoundedInAny
	}
	return ps
}

// refuseLosses adds those steps to nodes that are otherwise finished.
func (c *compiler) refuseLosses() {
	c.refuseRounding()
	for _, n := range c.made {
		required := c.requiredMembers(n)
		if required == nil {
			continue
		}
		n.step = checkGiven(required)
		for _, f := range required {
			f.node = refusingNull(f.node, f.Quoted)
		}
	}
	for _, n := range c.made {
		if n.kind != reflect.Pointer && n.elem != nil && c.nullMakesUp(n.elem) {
			n.elem = refusingNull(n.elem, false)
		}
	}
}

func (c *compiler) requiredMembers(n *node) (required []*field) {
	if n.object == nil || c.plans.required == nil {
		return nil
	}
	for _, f := range n.object.fields {
		if c.plans.required(f.Declaration(f.owner)) {
			required = append(required, f)
		}
	}
	return required
}

// nullMakesUp reports whether null as an element of type n would make up a value, or stand for a struct that has required members.
func (c *compiler) nullMakesUp(n *node) bool {
	methods := c.methodsOf(n)
	switch {
	case n.typ.Type == gotype.Time:
		return true
	case methods.Has(gotype.UnmarshalJSON | gotype.UnmarshalJSONFrom): // it may have a meaning for null
		return false
	case n.kind == reflect.Struct:
		return methods.Has(gotype.UnmarshalText) || c.requiredMembers(n) != nil
	case n.kind == reflect.Pointer:
		// The limit is for a type that points to itself.
		for hops := 0; hops < 8 && n.kind == reflect.Pointer && n.elem != nil; hops++ {
			n = n.elem
		}
		return c.requiredMembers(n) != nil
	}
	return n.kind != reflect.Slice && n.kind != reflect.Map && n.kind != reflect.Interface
}

// refuseRounding makes each float look at its text, and so takes floats out of the loops that read them inline.
func (c *compiler) refuseRounding() {
	for _, n := range c.made {
		if (n.kind == reflect.Float32 || n.kind == reflect.Float64) && !n.callsOut {
			n.step, n.op = refusingRounded(n.step), opCall
		}
	}
	for _, n := range c.made {
		switch {
		case n.isRow && n.kind == reflect.Slice:
			n.step, n.isRow = decodeSlice, false
		case n.isRow:
			n.step, n.isRow = decodeArray, false
		}
	}
}

// refusingRounded returns the step of a float that refuses an integer which it cannot give back. It also
// refuses "NaN" and "Inf", which v1 takes in quotes: NaN would pass any check that a value is not out of range.
func refusingRounded(usual step) step {
	return func(d *decoder, n *node, p mem.Ptr, start int) int {
		faults := d.call.faults
		end := usual(d, n, p, start)
		if end == failed || d.call.faults != faults {
			return end
		}
		number, value := d.in.Buf[start:end], n.typ.Value(p).Float()
		if !wire.IsFinite(value) {
			return d.raise(&fault{kind: NotFinite, start: start, end: end, typ: n.typ.Type})
		}
		if number[0] == '"' {
			number, _, _ = d.in.Unquote(start)
		}
		if decimal.IsRounded(mem.String(number), value, 8*int(n.size)) {
			return d.raise(&fault{kind: Rounded, start: start, end: end, typ: n.typ.Type})
		}
		return end
	}
}

// checkGiven returns the step of a struct that has required members.
func checkGiven(required []*field) step {
	return func(d *decoder, n *node, p mem.Ptr, start int) int {
		end := decodeStruct(d, n, p, start)
		if d.in.At(start) != '{' || end == failed {
			return end
		}
		state := d.call.inspection
		for _, f := range required {
			isAbsent := state.seen&f.bit == 0 || f.bit == wideBit && state.moreSeen.addWide(f)
			if isAbsent && !d.submit(&Report{Kind: Missing, Offset: start, Type: f.Type, Name: f.Name, absent: true}) {
				return failed
			}
		}
		return end
	}
}

// refusingNull returns a copy of usual, which serves every use of its type, for a place where null will not do.
func refusingNull(usual *node, isQuoted bool) *node {
	n := *usual
	if n.op == opNullable || n.op == opSlice {
		n.op = opCall // those two pass null without the step
	}
	n.step = func(d *decoder, _ *node, p mem.Ptr, i int) int {
		isNull := d.in.At(i) == 'n'
		if isQuoted && d.in.At(i) == '"' {
			text, _, _ := d.in.Unquote(i)
			isNull = string(text) == "null"
		}
		if isNull {
			return d.raise(&fault{kind: Missing, start: i, typ: usual.typ.Type})
		}
		return usual.step(d, usual, p, i)
	}
	return &n
}

// refuseWrongCase reports the name that ends at end, which selects f in another spelling, if
// f has a tag to give its spelling. It returns whether decoding goes on.
func (d *decoder) refuseWrongCase(f *field, end int) bool {
	return !f.Tagged || f.IgnoreCase || d.submit(&Report{Kind: WrongCase, Offset: d.in.Colon(end), Type: f.Type, Name: f.Name})
}
