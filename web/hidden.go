package web

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// The engine hands the whole text of a value to its UnmarshalJSON, which often passes it on to
// json.Unmarshal. This file applies the rules for names and tags to that text, by the type's fields.

// checkHidden checks the objects in n, which has the shape s, that lie inside
// a value with a decoding method. inMethod says whether n itself does.
func (c *call) checkHidden(s *shape, n node, inMethod bool) {
	hasHidden := s.reaches(hidesParts) || c.config.bind && s.reaches(hasContested) || inMethod && s.reaches(isStruct|hasParsedKeys)
	if !hasHidden || c.report.full() {
		return
	}
	text := &c.report.text
	if slices.Contains(c.refused, text.start(n)) || !c.claim(checkingNames, n, s) {
		return
	}
	inMethod = inMethod || s.own.has(mayBind)
	switch s.typ.Kind() {
	case reflect.Pointer:
		if target := s.target(); target.typ.Kind() != reflect.Pointer {
			c.checkHidden(target, n, inMethod)
		}
	case reflect.Slice, reflect.Array:
		c.checkElements(s.elem, n, '[', inMethod)
	case reflect.Map:
		if inMethod && s.own.has(hasParsedKeys) {
			c.checkKeys(s.key, n)
		}
		c.checkElements(s.elem, n, '{', inMethod)
	case reflect.Struct:
		if !text.wraps(n, s) {
			c.checkMembers(s, n, inMethod)
		} else if inner := s.wrapped.shape.target(); inner.wrapped == nil {
			c.checkHidden(inner, n, true)
		}
	}
}

func (c *call) checkElements(elem *shape, n node, bracket byte, inMethod bool) {
	text := &c.report.text
	refusesNull := c.config.bind && (elem.target().hasRequired() || elem.zeroesNull())
	for _, child := range text.children(n, bracket) {
		if refusesNull && text.isNull(child) && !slices.Contains(c.refused, text.start(child)) {
			c.addHidden(child, Problem{Detail: required}, elem)
		} else {
			c.checkHidden(elem, child, inMethod)
		}
	}
}

// checkKeys reports the names in n that give the same key as an earlier one.
func (c *call) checkKeys(key *shape, n node) {
	text := &c.report.text
	seen := map[any]bool{}
	for _, child := range text.children(n, '{') {
		if c.report.full() {
			return
		}
		decoded, ok := decodeKey(key.typ, text.name(child))
		if !ok || !decoded.Comparable() {
			continue
		}
		if seen[decoded.Interface()] {
			c.addHiddenDuplicate(child)
		}
		seen[decoded.Interface()] = true
	}
}

func (c *call) addHiddenDuplicate(n node) {
	text := &c.report.text
	pointer, _ := text.pointer(n)
	c.report.addDuplicate(pointer, int(text.entries()[n].Name))
}

func (c *call) checkMembers(s *shape, n node, inMethod bool) {
	text := &c.report.text
	if text.first(n) != '{' {
		return
	}
	given := make([]*member, 0, 16)
	for _, child := range text.children(n, '{') {
		name := text.name(child)
		m := s.member(name)
		switch {
		case c.report.full():
			return
		case m == nil && c.config.bind && !inMethod: // a method may fill those fields itself
			c.checkContested(s, name)
			continue
		case m == nil:
			continue
		case !inMethod:
			c.checkHidden(m.shape, child, false)
			continue
		case slices.Contains(given, m):
			c.addHiddenDuplicate(child)
			continue
		case c.config.bind && name != m.Name && m.tagged && !m.IgnoreCase:
			c.addHidden(child, Problem{Detail: wrongCase(m.Name)}, s)
		case c.config.bind && m.required && text.isNull(child):
			c.addHidden(child, Problem{Detail: required}, m.shape)
		default:
			c.checkHidden(m.shape, child, true)
		}
		given = append(given, m)
	}
	if inMethod && c.config.bind {
		c.addAbsent(s, n, given)
	}
}

// addAbsent reports each required member of s, the shape of n, that is not among those given.
func (c *call) addAbsent(s *shape, n node, given []*member) {
	for _, m := range s.members {
		if m.required && !slices.Contains(given, m) {
			c.addHidden(n, Problem{Detail: required, Pointer: string(wire.AppendPointerToken(nil, mem.Bytes(m.Name)))}, m.shape)
		}
	}
}

func (c *call) addHidden(n node, p Problem, s *shape) {
	r := &c.report
	if r.full() {
		return
	}
	r.addWithin(n, nil, p)
	r.causes = append(r.causes, fmt.Errorf("web: %s at %q (Go type %v)", p.Detail, r.problems[len(r.problems)-1].Pointer, s.typ))
}

// wraps reports whether the struct s is a wrapper whose value takes all of n. One that
// might be an ordinary struct is taken for that if n names a field of it, or none at all.
func (o *outline) wraps(n node, s *shape) bool {
	if s.wrapped == nil {
		return false
	}
	if s.surelyWraps() {
		return true
	}
	for _, child := range o.children(n, '{') {
		if s.member(o.name(child)) != nil {
			return false
		}
	}
	return o.first(n) == '[' || o.first(n) == '{' && node(o.entries()[n].Next) > n+1
}
