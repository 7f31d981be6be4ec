package decode

import (
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

func (c *compiler) iface(n *node) {
	t := n.typ.Type
	if n.run, n.typ, n.reach = decodeInterface, gotype.Fast(t), gotype.Interface; option.Classic {
		n.run = decodeClassicInterface
	}
	// v2 lets StringifyNumbers reach into an interface unless it takes its own short cut.
	stringified := c.flags.Has(option.StringifyNumbers) && c.flags.Has(option.AllowDuplicateNames)
	if (t == gotype.Any || option.Classic && t.NumMethod() == 0) && !stringified && !c.funcs.TouchAny() {
		n.run, n.filled = decodeAny, n.run
	}
}

// decodeInterface decodes into what an interface holds, or into a new value of
// the default type for the input.
func decodeInterface(d *decoder, n *node, p mem.Ptr, i int) int {
	iface := n.typ.Value(p)
	held := iface.Elem()
	if d.flags.Has(option.LegacyMerge) {
		if held = heldPointer(iface, p); !held.IsValid() {
			iface.SetZero()
		}
	}
	switch c := d.at(i); {
	case held.IsValid():
	case c == 'n':
		return d.other(n, p, i)
	case n.typ.Type.NumMethod() > 0:
		return d.explain(n, p, i)
	case n.filled != nil:
		return decodeAny(d, n, p, i)
	default:
		if held = reflect.ValueOf(d.defaultFor(c)); !held.IsValid() {
			return d.explain(n, p, i)
		}
	}
	return d.intoHeld(n, p, held, i)
}

// heldPointer returns the pointer in iface, which is at p, if v1 decodes into its target.
func heldPointer(iface reflect.Value, p mem.Ptr) reflect.Value {
	held := iface.Elem()
	if held.Kind() != reflect.Pointer || held.IsNil() || held.UnsafePointer() == p && held.Elem().Kind() == reflect.Interface {
		return reflect.Value{}
	}
	return held
}

// intoHeld decodes into a copy of held, which then fills the interface at p.
func (d *decoder) intoHeld(n *node, p mem.Ptr, held reflect.Value, i int) int {
	plan := d.plans.heldBy(held.Interface(), d.cfg)
	if d.at(i) == 'n' {
		if d.flags.Has(option.LegacyMerge) && held.Kind() == reflect.Pointer && held.Elem().Kind() == reflect.Pointer {
			return d.other(plan, held.UnsafePointer(), i)
		}
		return d.other(n, p, i)
	}
	if d.hop(i); d.hops.count > maxHops || d.hops.mark == uintptr(p) {
		return d.raise(&Fault{Kind: Cycle, start: i})
	}
	if d.hops.mark == 0 || bits.OnesCount(uint(d.hops.count)) == 1 {
		d.hops.mark = uintptr(p)
	}
	value := reflect.New(held.Type())
	value.Elem().Set(held)
	d.noteOuter(n.typ.Type, i)
	i = plan.run(d, plan, value.UnsafePointer(), i)
	n.typ.Value(p).Set(value.Elem())
	return i
}

// defaultFor returns the zero of the type that an empty interface gives to a
// value that starts with c.
func (d *decoder) defaultFor(c byte) any {
	switch {
	case c == '"':
		return ""
	case c == 't' || c == 'f':
		return false
	case c == '{':
		return map[string]any(nil)
	case c == '[':
		return []any(nil)
	case !isNumberStart(c):
		return nil
	case d.flags.Has(option.UseNumber):
		return stdjson.Number("")
	}
	return 0.0
}
