package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// jsonKinds is a set of kinds of JSON value, null aside. In node.takes, any other kind is plainly
// wrong under every option. The empty set there says nothing.
type jsonKinds uint8

const (
	kindBool jsonKinds = 1 << iota
	kindNumber
	kindString
	kindArray
	kindObject

	kindContainer = kindArray | kindObject
)

// kindOf returns the kind of the value that starts with c, or none for null and for no value.
func kindOf(c byte) jsonKinds {
	switch {
	case c == '"':
		return kindString
	case c == '{':
		return kindObject
	case c == '[':
		return kindArray
	case c == 't' || c == 'f':
		return kindBool
	case wire.IsNumberStart(c):
		return kindNumber
	}
	return 0
}

// name returns what v1's errors call one kind.
func (k jsonKinds) name() string {
	return [...]string{kindBool: "bool", kindNumber: "number", kindString: "string", kindArray: "array", kindObject: "object"}[k]
}

// errorOffset returns the offset that v1 gives to a value of the wrong kind.
func (k jsonKinds) errorOffset(start, end int) int64 {
	if k&kindContainer != 0 {
		return int64(start + 1)
	}
	return int64(end)
}

// wrongKind returns the kind of the value of f if that alone is the fault, and otherwise none. Libraries try
// one type and then another, so this commonest error is made without the standard library.
// For v1, a number that an integer cannot hold counts too.
func (d *decoder) wrongKind(f *fault) jsonKinds {
	kind := kindOf(d.in.At(f.start))
	switch {
	case f.node.takes == 0:
		return 0
	case f.node.op == opInteger && d.has(option.Legacy):
		return kind
	}
	return kind &^ f.node.takes
}

// kindError returns v1's error, without a path, for the value of f, whose wrongKind is kind. It ends at end.
func (d *decoder) kindError(f *fault, kind jsonKinds, end int) error {
	value := kind.name()
	if kind&f.node.takes != 0 {
		value += " " + string(d.in.Buf[f.start:end])
	}
	return newTypeError(value, f.typ, kind.errorOffset(f.start, end))
}

// isMereRepeat reports whether v1, which returns only its first error, would just note one more for the
// value of f and leave the target alone. A long list of such values then needs no errors at all.
func (d *decoder) isMereRepeat(f *fault) bool {
	n, kind, classic := f.node, kindOf(d.in.At(f.start)), d.call.plans.classic
	switch t := n.typ.Type; {
	case kind == 0 || n.reach.Has(gotype.Coder|gotype.Format):
		return false
	case n.max != 0 && n.use&(quoted|asKey) != 0:
		return kind != kindString || d.isQuotedNumber(f.start) // but one that does not fit
	case n.use&(quoted|asKey) != 0:
		return false
	case n.takes != 0:
		return kind&n.takes == 0 || n.op == opInteger
	case t == gotype.Time:
		return !classic && kind != kindString
	case t == gotype.Number:
		return kind&(kindNumber|kindString) == 0
	case n.kind == reflect.Interface:
		return t.NumMethod() > 0
	case n.asList != nil && n.kind == reflect.Slice && kind == kindString: // bad base64 may overwrite an old array
		return mem.At[mem.Slice](f.value).Cap == 0
	case n.callsOut: // and it has not been called, so it is one that takes text
		return n.elem == nil && n.object == nil && kind != kindString
	}
	return (n.kind == reflect.Array || n.kind == reflect.Slice) && kind&(kindArray|kindString) == 0
}

// isQuotedNumber reports whether the string at i is a JSON number that does not start with a minus, which
// every integer takes if it fits.
func (d *decoder) isQuotedNumber(i int) bool {
	text, _, _ := d.in.Unquote(i)
	return isNumber(text) && text[0] != '-'
}
