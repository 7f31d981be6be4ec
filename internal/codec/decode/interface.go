package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func (c *compiler) iface(n *node) {
	t := n.typ.Type
	n.step, n.typ, n.reach = decodeInterface, gotype.Fast(t), gotype.Interface
	// v2 lets StringifyNumbers reach into an interface unless it takes its own short cut.
	stringified := c.has(option.StringifyNumbers) && c.has(option.AllowDuplicateNames)
	if (t == gotype.Any || c.plans.classic && t.NumMethod() == 0) && !stringified && !c.funcs.TouchAny() {
		n.step, n.filled = decodeAny, n.step
	}
}

// decodeInterface decodes into what an interface holds, or into a new value of
// the default type for the input.
func decodeInterface(d *decoder, n *node, p mem.Ptr, i int) int {
	iface := n.typ.Value(p)
	held := iface.Elem()
	if d.has(option.LegacyMerge) {
		held = heldPointer(iface, p)
		if !held.IsValid() {
			iface.SetZero()
		}
	}
	switch c := d.in.At(i); {
	case held.IsValid():
	case c == 'n':
		return decodeNull(d, n, p, i)
	case n.typ.Type.NumMethod() > 0:
		return d.mismatch(n, p, i)
	case n.filled != nil:
		return decodeAny(d, n, p, i)
	default:
		held = reflect.ValueOf(d.defaultFor(c))
		if !held.IsValid() {
			return d.mismatch(n, p, i)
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
	plan := d.call.plans.heldBy(held.Interface(), d.call.cfg)
	if d.in.At(i) == 'n' {
		if d.has(option.LegacyMerge) && held.Kind() == reflect.Pointer && held.Elem().Kind() == reflect.Pointer {
			return decodeNull(d, plan, held.UnsafePointer(), i)
		}
		return decodeNull(d, n, p, i)
	}
	if !d.pointers.followInterface(d.offsetOf(i), p) {
		return d.raise(&fault{kind: Cycle, start: i})
	}
	value := reflect.New(held.Type())
	value.Elem().Set(held)
	d.pointers.enterHeld(d.in.Depth(), plan)
	i = plan.step(d, plan, value.UnsafePointer(), i)
	d.pointers.leaveHeld()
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
	case !wire.IsNumberStart(c):
		return nil
	case d.has(option.UseNumber):
		return stdjson.Number("")
	}
	return 0.0
}
