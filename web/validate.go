package web

import (
	"net/http"
	"reflect"
	"slices"

	"github.com/jink-json/jink/internal/mem"
)

// validate runs the user's checks on the decoded target, which has the shape s.
// mayHoldPointers says whether an interface in it could have been set before the call.
func (c *call) validate(target reflect.Value, s *shape, mayHoldPointers bool) *Error {
	root := value{target, s, rootNode, rootNode}
	if c.config.bind {
		w := validation{call: c}
		w.visit(root, origin{isPreset: mayHoldPointers})
	}
	for _, check := range c.config.validators {
		check(c, root)
	}
	return c.report.asError(http.StatusUnprocessableEntity)
}

// addInvalid reports err, if there is one, from validating x.
func (c *call) addInvalid(x value, err error) {
	r := &c.report
	if err == nil || r.full() {
		return
	}
	r.addCause(err)
	for _, p := range problemsIn(err, &locator{text: &r.text, subject: x}, invalidValue) {
		if x.node == noNode {
			p.Pointer = ""
		}
		r.addWithin(x.outer, x.shape, p)
	}
}

// A validation calls the Validate methods of a decoded value and of its parts.
type validation struct {
	call *call
	seen map[slot]bool // the values that user code has made, which may be shared or form cycles
}

type slot struct {
	address mem.Ptr
	typ     reflect.Type
}

// origin says who, besides the engine, may have made a value.
type origin struct {
	inMethod bool // the decoding method of a value around it
	isPreset bool // the caller
}

// wanted returns the traits that make a value of this origin worth a visit.
func (o origin) wanted() traits {
	if o == (origin{}) {
		return hasValidate | setsInterface // what the engine puts in an interface has no methods
	}
	return hasValidate | isInterface
}

// visit validates the parts of x, and then x itself.
func (w *validation) visit(x value, from origin) {
	c, s := w.call, x.shape
	if !s.reaches(from.wanted()) || c.report.full() || !c.claim(validating, x.node, s) {
		return
	}
	from.inMethod = from.inMethod || s.own.has(hasMethod)
	if (from.inMethod || x.node == noNode) && !w.isFirstVisit(x) {
		return
	}
	if s.inner.has(from.wanted()) || s.own.has(isInterface) {
		w.visitParts(x, from)
	}
	if s.own.has(hasValidate) {
		c.addInvalid(x, x.v.Addr().Interface().(validatable).Validate())
	}
}

func (w *validation) isFirstVisit(x value) bool {
	at := slot{x.v.Addr().UnsafePointer(), x.shape.typ}
	if x.v.Kind() == reflect.Map && !x.v.IsNil() {
		at.address = x.v.UnsafePointer()
	}
	// What the body has is visited anyway: it has no cycles, and values of no size share their address.
	isFirst := !w.seen[at] || x.node != noNode
	if w.seen == nil {
		w.seen = map[slot]bool{}
	}
	w.seen[at] = true
	return isFirst
}

func (w *validation) visitParts(x value, from origin) {
	text := &w.call.report.text
	switch x.v.Kind() {
	case reflect.Pointer, reflect.Interface:
		inner, ok := x.pointee()
		if !ok {
			return
		}
		if inner.shape.tagErr != nil {
			w.call.report.fatal = inner.shape.tagErr
		}
		w.visit(inner, from)
	case reflect.Slice, reflect.Array:
		text.eachElement(x, func(elem value) bool {
			w.visit(elem, from)
			return !w.call.report.full()
		})
	case reflect.Map:
		for _, e := range text.mapEntries(x) {
			w.visitEntry(x, e, from)
		}
	case reflect.Struct:
		w.visitFields(x, from)
		if !x.shape.own.has(hasValidate) {
			w.visitEmbedded(x)
		}
	}
}

func (w *validation) visitEntry(x value, e entry, from origin) {
	key := addressable(e.key.v)
	w.visit(e.key, from)
	w.visit(e.elem, from)
	// Validate may have tidied its copy. What user code has made could be shared, and is left alone.
	if !from.inMethod && e.elem.node != noNode && e.elem.shape.reaches(hasValidate) {
		x.v.SetMapIndex(key, e.elem.v)
	}
}

// visitFields visits the fields that the body gives a value, and those that a method or a parameter has made other than zero.
func (w *validation) visitFields(x value, from origin) {
	text, s := &w.call.report.text, x.shape
	visitField := func(m *member, n node) {
		if !m.shape.reaches(from.wanted()) {
			return
		}
		if field := m.in(x.v); field.IsValid() && (n != noNode && !text.isNull(n) || !field.IsZero()) {
			w.visit(x.part(field, m.shape, n), from)
		}
	}
	if text.wraps(x.node, s) {
		visitField(s.wrapped, x.node)
		return
	}
	given := make([]*member, 0, 16)
	for _, child := range text.children(x.node, '{') {
		if m := s.member(text.name(child)); m != nil && m.shape.reaches(from.wanted()) {
			given = append(given, m)
			visitField(m, child)
		}
	}
	for _, m := range s.members {
		if (from.inMethod || m.isParam) && !slices.Contains(given, m) {
			visitField(m, noNode)
		}
	}
	for _, m := range s.params {
		visitField(m, noNode)
	}
	if s.others != nil {
		visitField(s.others, x.node)
	}
}

// visitEmbedded calls Validate for the embedded fields of x, which does not override it. Their
// members are those of x, so they have its place, and their own fields have been visited.
func (w *validation) visitEmbedded(x value) {
	for _, m := range x.shape.embedded {
		if !m.shape.reaches(hasValidate | isInterface) {
			continue
		}
		inner, ok := x.part(m.in(x.v), m.shape, x.node).concrete()
		switch {
		case !ok || inner.shape.typ == x.shape.typ:
		case !inner.shape.own.has(hasValidate):
			w.visitEmbedded(inner)
		case w.call.claim(validating, inner.node, inner.shape):
			w.call.addInvalid(inner, inner.v.Addr().Interface().(validatable).Validate())
		}
	}
}
