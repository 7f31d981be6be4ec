package tree

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
)

// Equal reports whether n and other are the same JSON value: numbers are
// compared exactly by value, strings after unescaping, and members in any order.
// A lone surrogate or a byte that is not UTF-8 equals only itself. [Missing]
// nodes equal only each other.
func (n Node) Equal(other Node) bool {
	if !n.Exists() || !other.Exists() {
		return n.Kind() == other.Kind()
	}
	return comparer{}.equal(n.v, other.v)
}

// A comparer tests values for equality.
type comparer struct {
	// A long number can equal a short one, so reading it for every comparison
	// would cost more than the other side's size. Nil remembers nothing.
	longNumbers map[*value]decimal.Number
}

func (c comparer) equal(a, b *value) bool {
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
			if !c.equal(*x.at(i), *y.at(i)) {
				return false
			}
		}
		return true
	case Object:
		return c.equalMembers(a.children(), b.children())
	case Number:
		return bytes.Equal(a.text(), b.text()) || c.number(a) == c.number(b)
	}
	return equalScalars(a.text(), b.text())
}

func (c comparer) equalMembers(x, y *children) bool {
	if x.visible != y.visible {
		return false
	}
	for i := range x.members {
		if m := &x.members[i]; m.isVisible() {
			j := y.find(m.name)
			if j < 0 || m.token != y.members[j].token && m.exactName() != y.members[j].exactName() || !c.equal(m.value, y.members[j].value) {
				return false
			}
		}
	}
	return true
}

func (c comparer) number(v *value) decimal.Number {
	if len(v.text()) <= 64 || c.longNumbers == nil {
		return v.number()
	}
	n, ok := c.longNumbers[v]
	if !ok {
		n = v.number()
		c.longNumbers[v] = n
	}
	return n
}

// equalScalars compares the texts of two scalars of one kind.
func equalScalars(a, b []byte) bool {
	if kindOf[a[0]] == Number {
		return bytes.Equal(a, b) || decimal.Parse(mem.String(a)) == decimal.Parse(mem.String(b))
	}
	return a[0] == b[0] && (a[0] != '"' || equalStrings(a, b))
}

func equalStrings(a, b []byte) bool { return bytes.Equal(a, b) || exactText(a) == exactText(b) }

func (m *member) exactName() string {
	if m.token == "" {
		return m.name
	}
	return exactText(mem.Bytes(m.token))
}

// isUnicode reports whether a string token has no lone surrogate or invalid UTF-8.
func isUnicode(token []byte) bool { return utf8.ValidString(exactText(token)) }

// exactText unquotes a string, but where decoding would put U+FFFD it keeps what
// stood there, after a byte that UTF-8 never has.
func exactText(token []byte) string {
	if text, _ := walk.Unquote(token, 0); !strings.Contains(text, "\ufffd") {
		return text
	}
	var text []byte
	for rest := token[1 : len(token)-1]; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		if r == '\\' {
			r, size = wire.ReadEscape(rest)
		}
		switch {
		case utf16.IsSurrogate(r):
			text = append(text, 0xfe, byte(r>>8), byte(r))
		case r == utf8.RuneError && size == 1:
			text = append(text, 0xff, rest[0])
		default:
			text = utf8.AppendRune(text, r)
		}
		rest = rest[size:]
	}
	return mem.String(text)
}

func (v *value) number() decimal.Number { return decimal.Parse(mem.String(v.text())) }
