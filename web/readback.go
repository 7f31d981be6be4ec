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

// A maker says who has made a part of the decoded value.
type maker struct {
	inMethod bool   // the decoding method of a value around it, and not the engine
	bound    *shape // what that method has passed the text to BindBytes as, or nil. It has then kept the rules.
}

// mayHaveLost reports whether nothing has yet applied the rules to the part.
func (m maker) mayHaveLost() bool { return m.inMethod && m.bound == nil }

// inside returns the maker of the element or member n of the part.
func (m maker) inside(text *outline, n node) maker {
	switch s := m.bound; {
	case s == nil || s.own.has(isInterface):
	case s.elem != nil:
		m.bound = boundAs(s.elem)
	case text.isMember(n) && s.member(text.name(n)) != nil:
		m.bound = boundAs(s.member(text.name(n)).shape)
	default:
		m.bound = nil
	}
	return m
}

// boundAs returns the shape by which Bind checks a value of s, or nil if it only keeps the text.
func boundAs(s *shape) *shape {
	if s == nil || s.target().typ == gotype.Raw {
		return nil
	}
	return s.target()
}

// checkLosses reports what the decoding methods in target, which has the shape s, have lost.
func (c *call) checkLosses(target reflect.Value, s *shape) {
	if s.reaches(hidesValues) {
		c.readBack(value{target, s, rootNode, rootNode}, maker{})
	}
}

// readBack compares x with its text.
func (c *call) readBack(x value, by maker) {
	text := &c.report.text
	isUntyped := false
	for range maxUnwrapped {
		s := x.shape
		if !s.reaches(hidesValues) && (!by.inMethod || !s.reaches(mayLose)) || c.report.full() || text.isNull(x.node) {
			return
		}
		by.inMethod = by.inMethod || s.own.has(hidesValues)
		if by.mayHaveLost() {
			by.bound = boundAs(c.nesting.boundAt(text.start(x.node)))
		}
		if by.bound != nil && by.bound.own.has(hasMethod) { // the inner call has read it back
			return
		}
		inner, ok := text.unwrap(x)
		if !ok {
			c.compare(x, by, isUntyped)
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
func (c *call) compare(x value, by maker, isUntyped bool) {
	text := &c.report.text
	switch x.v.Kind() {
	case reflect.Float32, reflect.Float64:
		if by.mayHaveLost() && isRounded(text.scalar(x.node), x.v, isUntyped) {
			c.addHidden(x.node, Problem{Detail: rounded}, x.shape)
		}
	case reflect.Slice, reflect.Array:
		c.compareList(x, by)
	case reflect.Map:
		if text.first(x.node) != '{' {
			return
		}
		for _, e := range text.mapEntries(x) {
			if e.elem.node != noNode {
				c.compareElement(e.elem, by)
			}
		}
	case reflect.Struct:
		for _, child := range text.children(x.node, '{') {
			if m := x.shape.member(text.name(child)); m != nil && m.in(x.v).IsValid() {
				c.readBack(x.part(m.in(x.v), m.shape, child), by.inside(text, child))
			}
		}
	}
}

func (c *call) compareList(x value, by maker) {
	text := &c.report.text
	count := 0
	for range text.children(x.node, '[') {
		count++
	}
	if count == x.v.Len() {
		for k, child := range text.children(x.node, '[') {
			c.compareElement(x.part(x.v.Index(k), x.shape.elem, child), by)
		}
	} else if x.v.Kind() == reflect.Array && by.mayHaveLost() && text.isFitted(x, count) {
		c.addHidden(x.node, Problem{Detail: expectedArray(x.shape.typ)}, x.shape)
	}
}

// compareElement is readBack for an element of the list or map that outer has made.
func (c *call) compareElement(x value, outer maker) {
	text := &c.report.text
	if outer.mayHaveLost() && text.isNull(x.node) && x.shape.own.has(hasNoNull) && x.v.IsZero() {
		c.addHidden(x.node, Problem{Detail: required}, x.shape)
		return
	}
	c.readBack(x, outer.inside(text, x.node))
}

// isFitted reports whether the array x is its list of count elements, cut off or filled up with zeros.
func (o *outline) isFitted(x value, count int) bool {
	// An array with a method of its own may be a set, to which an empty list means something.
	if o.first(x.node) != '[' || count == 0 && x.shape.own.has(hidesValues) {
		return false
	}
	isFitted := true
	o.eachElement(x, func(elem value) bool {
		isFitted = o.mayHold(elem)
		return isFitted
	})
	return isFitted
}

// mayHold reports whether x, as far as a look at its top can tell, is what json.Unmarshal makes of its text.
func (o *outline) mayHold(x value) bool {
	switch first, kind := o.first(x.node), x.v.Kind(); {
	case x.node == noNode || first == 'n':
		return x.v.IsZero()
	case x.shape.own.has(hasMethod):
		return true
	case gotype.IsNumber(kind):
		return isNumber(x.v, o.scalar(x.node))
	case kind == reflect.Bool:
		return o.scalar(x.node) == strconv.FormatBool(x.v.Bool())
	case kind == reflect.String:
		return first == '"'
	}
	return true
}

// isRounded reports whether the float v is the number in text, as json.Unmarshal would round it.
func isRounded(text string, v reflect.Value, isUntyped bool) bool {
	if isUntyped && v.Kind() == reflect.Float64 {
		return decimal.IsRoundedInAny(text, v.Float()) && isNumber(v, text)
	}
	return decimal.IsRounded(text, v.Float(), v.Type().Bits()) && isNumber(v, text)
}

// isNumber reports whether the number v is the one that text gives.
func isNumber(v reflect.Value, text string) bool {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10) == text
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10) == text
	}
	f, err := strconv.ParseFloat(text, v.Type().Bits())
	return err == nil && f == v.Float()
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
