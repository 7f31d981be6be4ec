package tree

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
	"github.com/jink-json/jink/rawjson"
)

var errNotUnicode = errors.New("no canonical form")

// AppendCanonical appends the value to dst in the canonical form of RFC 8785,
// for hashing and signing: members sorted, and one spelling for each string and
// number.
//
// That form holds only float64 numbers, so an integer that it would change, such
// as 9007199254740993, gives [ErrOverflow]. Fractions and numbers with an
// exponent are rounded. As the RFC demands, duplicate names
// ([rawjson.ErrDuplicateName]), lone surrogates and invalid UTF-8 are refused too.
// With an error, dst is returned as it was.
func (n Node) AppendCanonical(dst []byte) ([]byte, error) {
	if err := n.Err(); err != nil {
		return dst, err
	}
	out, err := n.appendCanonical(dst)
	if err != nil {
		return dst, err
	}
	return out, nil
}

func (n Node) appendCanonical(dst []byte) (_ []byte, err error) {
	switch n.v.kind {
	case Number:
		return n.appendCanonicalNumber(dst)
	case String:
		return n.appendCanonicalString(dst, n.v.text())
	case Object:
		return n.appendCanonicalObject(dst)
	case Array:
		dst = append(dst, '[')
		for _, element := range n.Elements() {
			if dst, err = element.appendCanonical(dst); err != nil {
				return nil, err
			}
			dst = append(dst, ',')
		}
		return closeWith(dst, ']'), nil
	}
	return append(dst, n.v.text()...), nil
}

func (n Node) appendCanonicalNumber(dst []byte) ([]byte, error) {
	f, err := n.AsFloat64()
	if err != nil {
		return nil, err
	}
	if f == 0 {
		return append(dst, '0'), nil // never "-0"
	}
	start := len(dst)
	dst = appendFloat(dst, f)
	if max(f, -f) >= 1<<53 && !bytes.ContainsAny(n.v.text(), "eE") {
		if exact := n.v.number(); exact.IsInteger() && exact != decimal.Parse(mem.String(dst[start:])) {
			return nil, n.fault(ErrOverflow, "would become "+string(dst[start:])+" in canonical form")
		}
	}
	return dst, nil
}

func (n Node) appendCanonicalString(dst, token []byte) ([]byte, error) {
	if bytes.IndexByte(token, '\\') < 0 && utf8.Valid(token) {
		return append(dst, token...), nil
	}
	text, _, flaws := wire.AppendUnquote(nil, token)
	if flaws != 0 {
		return nil, n.fault(errNotUnicode, "has a lone surrogate or invalid UTF-8")
	}
	dst, _ = wire.AppendQuote(dst, mem.String(text), 0)
	return dst, nil
}

func (n Node) appendCanonicalObject(dst []byte) (_ []byte, err error) {
	c := n.v.children()
	if c.visible+c.deleted < len(c.members) {
		return nil, n.fault(rawjson.ErrDuplicateName, "has no canonical form")
	}
	sorted := make([]*member, 0, c.visible)
	for i := range c.members {
		if m := &c.members[i]; m.isVisible() {
			sorted = append(sorted, m)
		}
	}
	slices.SortFunc(sorted, func(a, b *member) int { return compareUTF16(a.name, b.name) })
	dst = append(dst, '{')
	for _, m := range sorted {
		if m.token == "" {
			dst, _ = wire.AppendQuote(dst, m.name, 0)
		} else if dst, err = n.appendCanonicalString(dst, mem.Bytes(m.token)); err != nil {
			return nil, err
		}
		if dst, err = (Node{m.value}).appendCanonical(append(dst, ':')); err != nil {
			return nil, err
		}
		dst = append(dst, ',')
	}
	return closeWith(dst, '}'), nil
}

// compareUTF16 orders UTF-8 strings by their UTF-16 code units. That differs
// from byte order in one way: U+E000 to U+FFFF, whose first byte is 0xee or
// 0xef, come after the characters that need surrogates.
func compareUTF16(a, b string) int {
	rank := func(c byte) int {
		if c == 0xee || c == 0xef {
			return int(c) + 0x100
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return cmp.Compare(rank(a[i]), rank(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}
