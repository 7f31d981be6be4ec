package decode

// jsonKind is a kind of JSON value, as v1's errors name it.
type jsonKind string

const (
	kindBool   jsonKind = "bool"
	kindNumber jsonKind = "number"
	kindString jsonKind = "string"
	kindArray  jsonKind = "array"
	kindObject jsonKind = "object"
)

// kindOf returns the kind of the value that starts with c, or "" for null and for no value.
func kindOf(c byte) jsonKind {
	switch {
	case c == '"':
		return kindString
	case c == '{':
		return kindObject
	case c == '[':
		return kindArray
	case c == 't' || c == 'f':
		return kindBool
	case isNumberStart(c):
		return kindNumber
	}
	return ""
}

// onlyKind returns what n takes, if that is one kind under every option and use.
func (n *node) onlyKind() jsonKind {
	switch {
	case n.use&(quoted|asKey) != 0:
	case n.op == opString:
		return kindString
	case n.op == opBool:
		return kindBool
	case n.op == opInteger || n.op == opFloat64 || n.op == opFloat32:
		return kindNumber
	case n.op == opSlice:
		return kindArray
	case n.object != nil || n.table != nil:
		return kindObject
	}
	return ""
}

// wrongKind returns the kind of the value of f if that alone is the fault. Libraries try one
// type and then another, so this commonest error is worded without the standard library.
func (d *decoder) wrongKind(f *Fault) jsonKind {
	if kind := kindOf(d.at(f.start)); f.node.takes != "" && kind != f.node.takes {
		return kind
	}
	return ""
}

// offsetOfKind returns the offset that v1 gives to a value of the wrong kind.
func offsetOfKind(kind jsonKind, start, end int) int64 {
	if kind == kindArray || kind == kindObject {
		return int64(start + 1)
	}
	return int64(end)
}
