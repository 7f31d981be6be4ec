package encode

import (
	"math"
	"reflect"

	"github.com/jink-json/jink/internal/codec/fields"
	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func (c *compiler) structure(n *node) {
	s := fields.Of(n.typ.Type)
	if s.Format || s.Invalid && !c.flags.Has(option.Legacy) {
		n.run = encodeNothing
		return
	}
	n.run, n.fields, n.quick = encodeStruct, make([]field, len(s.Fields)), make([]kernel.Field, len(s.Fields)+1)
	for k := range n.fields {
		n.fields[k].Field = s.Fields[k]
		c.field(n, &n.fields[k], &n.quick[k])
	}
	n.quick[len(s.Fields)] = kernel.Field{Kind: kernel.End, Offset: uint32(n.size), OmitAt: -1, Stop: c.escape.Stops()}
	if s.Fallback != nil {
		c.fallback(n, s.Fallback)
	}
}

func (c *compiler) field(owner *node, f *field, q *kernel.Field) {
	u := owner.use & noAddress
	if len(f.Hops) > 0 {
		u = 0
	}
	if f.Quoted {
		u |= quoted
	}
	f.node = c.child(owner, f.Type, u)
	f.quotedName, _ = wire.AppendQuote(make([]byte, 0, len(f.Name)+3), f.Name, c.escape)
	key := append(f.quotedName, ':')
	f.op = f.node.op
	c.omission(f)
	if len(f.Hops) == 0 {
		f.offset = f.Offset
	}
	if len(f.Hops) > 0 || len(key) > len(q.Key) || f.skip != nil || uint64(owner.size) > math.MaxUint32 {
		f.op = opSlow
	}
	f.follows = f.op == opPointer && !option.Classic
	c.planQuick(f, key, q)
}

// omission plans the tests that leave f out, in the standard library's order.
func (c *compiler) omission(f *field) {
	if f.OmitEmpty && option.Classic {
		c.omitEmpty(f)
	}
	if f.OmitZero || c.flags.Has(option.OmitZeroStructFields) {
		f.omitZero(f.Type)
	}
	if f.OmitEmpty && !option.Classic {
		c.omitEmpty(f)
	}
}

func (c *compiler) omitEmpty(f *field) {
	t, kind := f.Type, f.Type.Kind()
	legacy := c.flags.Has(option.LegacyOmitEmpty)
	byKind := legacy || !f.node.custom && (kind == reflect.Pointer || !gotype.PointerMethodsOf(t).Has(gotype.Marshalers|gotype.Unmarshalers))
	scalar := kind == reflect.Bool || gotype.IsNumber(kind)
	sized := kind == reflect.String || kind == reflect.Slice || kind == reflect.Map
	toScalar := kind == reflect.Pointer && f.node.elem != nil && f.node.elem.isNeverEmpty()
	f.omitIfEmpty = !legacy && (f.node.custom || !scalar && !toScalar && (!sized || !byKind))
	switch {
	case !byKind:
	case kind == reflect.String || kind == reflect.Slice:
		f.omitWhen(omitLength)
	case kind == reflect.Pointer || kind == reflect.Interface:
		f.omitWhen(omitWord)
	case kind == reflect.Map:
		m := gotype.Fast(t)
		f.omitWhen(omitWord)
		f.skipWhen(func(p mem.Ptr) bool { return m.Value(p).Len() == 0 })
	case kind == reflect.Array && t.Len() == 0:
		f.skipWhen(func(mem.Ptr) bool { return true })
	case scalar && legacy:
		f.omitZeroValue(t)
	}
}

// isNeverEmpty reports whether n is a plain number or bool, whose text v2's omitempty always keeps.
func (n *node) isNeverEmpty() bool { return n.op == opInteger || n.op == opBool || n.op == opFloat64 }

func (f *field) omitZero(t reflect.Type) {
	byValue := gotype.MethodsOf(t).Has(gotype.IsZero)
	if !byValue && !gotype.PointerMethodsOf(t).Has(gotype.IsZero) {
		f.omitZeroValue(t)
		return
	}
	fast := gotype.Fast(t)
	f.callsIsZero = t != gotype.Time
	if kind := t.Kind(); kind != reflect.Pointer && kind != reflect.Interface {
		f.zeroByPointer = !byValue
		f.skipWhen(func(p mem.Ptr) bool { return fast.Pointer(p).(gotype.Zeroer).IsZero() })
		return
	}
	f.omitWhen(omitWord)
	f.skipWhen(func(p mem.Ptr) bool {
		z, ok := fast.Value(p).Interface().(gotype.Zeroer)
		return !ok || gotype.IsNilPointer(z) || z.IsZero()
	})
}

func (f *field) omitZeroValue(t reflect.Type) {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		f.omitWhen(omitLength)
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface:
		f.omitWhen(omitWord)
	case kind == reflect.Float64:
		f.omitWhen(omitFloat64)
	case kind == reflect.Float32:
		f.omitWhen(omitFloat32)
	case kind <= reflect.Uintptr:
		f.omitWhen([...]omit{1: omit8, 2: omit16, 4: omit32, 8: omit64}[t.Size()])
	default:
		fast := gotype.Fast(t)
		f.skipWhen(func(p mem.Ptr) bool { return fast.Value(p).IsZero() })
	}
}

// omitWhen adds a reason to leave f out. The hot loop makes one quick test, on
// a field that needs no pointers followed, if no method has to run before it.
//
//go:noinline
func (f *field) omitWhen(o omit) {
	if f.omit == omitNever && f.skip == nil && len(f.Hops) == 0 {
		f.omit = o
	} else if f.omit != o {
		f.skipWhen(o.applies)
	}
}

// skipWhen adds any other test. Inlining it and omitWhen would only make programs larger.
//
//go:noinline
func (f *field) skipWhen(test func(mem.Ptr) bool) {
	if earlier := f.skip; earlier != nil {
		f.skip = func(p mem.Ptr) bool { return earlier(p) || test(p) }
	} else {
		f.skip = test
	}
}
