package tree

import (
	"bytes"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
)

// Equal reports whether n and other are the same JSON value: numbers are
// compared exactly by value, strings after unescaping, and members in any order.
// [Missing] nodes equal only each other.
func (n Node) Equal(other Node) bool {
	if !n.Exists() || !other.Exists() {
		return n.Kind() == other.Kind()
	}
	return equal(n.v, other.v)
}

func equal(a, b *value) bool {
	if a.kind != b.kind {
		return false
	}
	if a == b || !a.edited && !b.edited && a.src == b.src && a.entry == b.entry {
		return true
	}
	switch a.kind {
	case Array:
		x, y := a.children(), b.children()
		if x.length() != y.length() {
			return false
		}
		for i := range x.length() {
			if !equal(*x.at(i), *y.at(i)) {
				return false
			}
		}
		return true
	case Object:
		return equalMembers(a.children(), b.children())
	}
	switch {
	case bytes.Equal(a.text(), b.text()):
		return true
	case a.kind == Number:
		return a.number() == b.number()
	case a.kind == String:
		return a.unquoted() == b.unquoted()
	}
	return false
}

func equalMembers(x, y *children) bool {
	if x.visible != y.visible {
		return false
	}
	for i := range x.members {
		if m := &x.members[i]; m.isVisible() {
			if twin := y.get(m.name); twin == nil || !equal(m.value, twin) {
				return false
			}
		}
	}
	return true
}

func (v *value) number() decimal.Number { return decimal.Parse(mem.String(v.text())) }

// unquoted returns the text of a string, which may share the document's memory.
func (v *value) unquoted() string {
	s, _ := walk.Unquote(v.text(), 0)
	return s
}
