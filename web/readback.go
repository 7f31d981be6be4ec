package web

import (
	"reflect"
	"strconv"
	"time"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/decimal"
)

// An UnmarshalJSON that calls json.Unmarshal rounds integers, fits lists to arrays and makes zeros of
// nulls, where the engine would refuse. This file finds that afterwards, by comparing the value with its
// text. It reports only what the value shows, so a method that converts in a way of its own passes.

// maxUnwrapped bounds the pointers and wrappers around one value of the body, which may form a cycle.
const maxUnwrapped = 16

// anyShape stands for every type in a claim: a method that has called BindBytes has kept the rules.
var anyShape = new(shape)

// checkLosses reports what the decoding methods in target, which has the shape s, have lost.
func (c *call) checkLosses(target reflect.Value, s *shape) {
	if c.nesting.isInner {
		c.claim(readingBack, rootNode, anyShape)
	}
	if s.reaches(hidesValues) {
		c.readBack(value{target, s, rootNode, rootNode}, false)
	}
}

// readBack compares x with its text. inMethod says whether a method around x has made it.
func (c *call) readBack(x value, inMethod bool) {
	text := &c.report.text
	isUntyped := false
	for range maxUnwrapped {
		s := x.shape
		if !s.reaches(hidesValues) && (!inMethod || !s.reaches(mayLose)) || c.report.full() || text.isNull(x.node) {
			return
		}
		if s.own.has(hidesValues) && !c.claim(readingBack, x.node, anyShape) {
			return
		}
		inMethod = inMethod || s.own.has(hidesValues)
		inner, ok := text.unwrap(x)
		if !ok {
			c.compare(x, inMethod, isUntyped)
			return
		}
		x, isUntyped = inner, x.v.Kind() == reflect.Interface
	}
}

// unwrap returns the part of x that stands for all of its text, if there is one.
func (o *outline) unwrap(x value) (_ value, ok bool) {
	s := x.shape
	switch x.v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return x.pointee()
	case reflect.Struct:
		if o.wraps(x.node, s) {
			return x.part(s.wrapped.in(x.v), s.wrapped.shape, x.node), true
		}
		if len(s.embedded) == 1 && s.typ.NumField() == 1 && s.own.has(hidesValues) {
			return x.part(s.embedded[0].in(x.v), s.embedded[0].shape, x.node), true
		}
		if f, ok := wrappedField(s.typ); ok && o.first(x.node) != '{' {
			inner := reflect.NewAt(f.Type, x.v.FieldByIndex(f.Index).Addr().UnsafePointer()).Elem()
			return x.part(inner, shapeOf(f.Type), x.node), true
		}
	case reflect.Map: // an optional value may be kept under the key true
		if s.key.typ == reflect.TypeFor[bool]() && x.v.MapIndex(reflect.ValueOf(true)).IsValid() {
			return x.part(addressable(x.v.MapIndex(reflect.ValueOf(true))), s.elem, x.node), true
		}
	case reflect.Slice: // or as the only element, and so may one of many
		if x.v.Len() == 1 && o.first(x.node) != '[' {
			return x.part(x.v.Index(0), s.elem, x.node), true
		}
	}
	return value{}, false
}

// compare is readBack for a value that wraps no other. isUntyped says that an interface holds it.
func (c *call) compare(x value, inMethod, isUntyped bool) {
	text := &c.report.text
	switch x.v.Kind() {
	case reflect.Float32, reflect.Float64:
		if isRounded(text.scalar(x.node), x.v, isUntyped) {
			c.addHidden(x.node, Problem{Detail: rounded}, x.shape)
		}
	case reflect.Slice, reflect.Array:
		c.compareList(x, inMethod)
	case reflect.Map:
		for _, child := range text.children(x.node, '{') {
			key, ok := decodeKey(x.shape.key.typ, text.name(child))
			if ok && key.Comparable() && x.v.MapIndex(key).IsValid() {
				c.compareElement(x.part(addressable(x.v.MapIndex(key)), x.shape.elem, child), inMethod)
			}
		}
	case reflect.Struct:
		for _, child := range text.children(x.node, '{') {
			if m := x.shape.member(text.name(child)); m != nil && m.in(x.v).IsValid() {
				c.readBack(x.part(m.in(x.v), m.shape, child), inMethod)
			}
		}
	}
}

func (c *call) compareList(x value, inMethod bool) {
	text := &c.report.text
	count, startsAlike := 0, true
	for k, child := range text.children(x.node, '[') {
		count++
		if k < x.v.Len() && x.v.Kind() == reflect.Array && x.shape.own.has(hidesValues) {
			startsAlike = startsAlike && mayHold(x.v.Index(k), text.scalar(child))
		}
	}
	switch {
	case text.first(x.node) != '[':
	case count == x.v.Len():
		for k, child := range text.children(x.node, '[') {
			c.compareElement(x.part(x.v.Index(k), x.shape.elem, child), inMethod)
		}
	// An array with a method of its own may be a set, to which an empty list means something.
	case x.v.Kind() == reflect.Array && startsAlike && (count > 0 || !x.shape.own.has(hidesValues)):
		c.addHidden(x.node, Problem{Detail: expectedArray(x.shape.typ)}, x.shape)
	}
}

func (c *call) compareElement(x value, inMethod bool) {
	if inMethod && c.report.text.isNull(x.node) && x.shape.own.has(hasNoNull) && x.v.IsZero() {
		c.addHidden(x.node, Problem{Detail: required}, x.shape)
		return
	}
	c.readBack(x, inMethod)
}

// isRounded reports whether the float v is the number in text, as json.Unmarshal would round it.
func isRounded(text string, v reflect.Value, isUntyped bool) bool {
	if isUntyped && v.Kind() == reflect.Float64 {
		return decimal.IsRoundedInAny(text, v.Float()) && mayHold(v, text)
	}
	return decimal.IsRounded(text, v.Float(), v.Type().Bits()) && mayHold(v, text)
}

// mayHold reports whether v is no number, or else the one that text gives.
func mayHold(v reflect.Value, text string) bool {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10) == text
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10) == text
	case v.CanFloat():
		f, err := strconv.ParseFloat(text, v.Type().Bits())
		return err == nil && f == v.Float()
	}
	return true
}

// lossTraits returns those of the traits of t that say what json.Unmarshal could lose in it.
func lossTraits(t reflect.Type) (own traits) {
	kind, methods := t.Kind(), gotype.PointerMethodsOf(t)
	if gotype.IsFloat(kind) || kind == reflect.Array || kind == reflect.Slice || kind == reflect.Map {
		own |= mayLose
	}
	switch {
	case t == reflect.TypeFor[time.Time]():
		own |= hasNoNull
	case methods.Has(gotype.UnmarshalJSON | gotype.UnmarshalJSONFrom): // it may have a meaning for null
		if t != gotype.Raw {
			own |= hasJSONMethod
		}
	case kind == reflect.Struct && !methods.Has(gotype.UnmarshalText), kind == reflect.Slice, kind == reflect.Map:
	default:
		own |= hasNoNull
	}
	return own
}
