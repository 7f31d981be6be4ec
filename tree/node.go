// Package tree holds a JSON document as nodes that can be read, edited and
// written back. It keeps the order of members and the exact text of numbers and
// strings, and knows where each parsed node stood. It also implements JSON Patch
// (RFC 6902), merge patch (RFC 7396) and canonical output (RFC 8785).
//
// A document may be read by many goroutines at once. An edit needs exclusive
// use of the whole document.
//
// Of several members with the same name the last one counts. The others are
// invisible, and are written back until an edit changes the last one or anything
// inside it, which removes them. [rawjson.Strict] rejects them.
package tree

import (
	"fmt"
	"sync/atomic"

	"github.com/jink-json/jink/jsonptr"
)

// The reasons for which a look-up, a getter or an edit fails, to be tested with
// [errors.Is]. They are the same values as in package jsonptr.
var (
	ErrNotFound = jsonptr.ErrNotFound
	ErrNull     = jsonptr.ErrNull
	ErrType     = jsonptr.ErrType
	ErrOverflow = jsonptr.ErrOverflow
)

// A Kind is one of JSON's types, or Missing.
type Kind uint8

// The kinds of [Node].
const (
	Missing Kind = iota // no value: the zero Node, or the result of a failure
	Null
	Bool
	Number
	String
	Array
	Object
)

var kindNames = [...]string{"missing", "null", "boolean", "number", "string", "array", "object"}

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k]
}

// kindOf maps the first byte of a value to its kind.
var kindOf = [256]Kind{
	'n': Null, 't': Bool, 'f': Bool, '"': String, '[': Array, '{': Object, '-': Number,
	'0': Number, '1': Number, '2': Number, '3': Number, '4': Number,
	'5': Number, '6': Number, '7': Number, '8': Number, '9': Number,
}

// A Node refers to one value in a document. Like a map, it is a small handle:
// an edit made through one copy is seen through all.
//
// A look-up that fails returns a [Missing] node, which passes its error on to
// whatever is asked of it, so a chain of calls needs one check at its end. The
// zero Node is Missing too.
type Node struct{ v *value }

// A value is a scalar, which never changes and so may be shared, or a
// container, which has at most one parent.
type value struct {
	src    *source // nil for a container built from scratch
	entry  uint32  // in src.index
	kind   Kind
	edited bool   // it, or a container inside it, no longer matches src
	height uint16 // at least the depth of nesting, itself included
	parent atomic.Pointer[value]
	kids   atomic.Pointer[children] // nil until first needed
}

// text returns the value as it was parsed or made.
func (v *value) text() []byte {
	if v.src.index == nil {
		return v.src.text
	}
	e := v.src.index[v.entry]
	return v.src.text[e.Start:e.End]
}

func (v *value) isContainer() bool { return v.kind >= Array }

// failed returns a Missing node that carries err.
func failed(err error) Node {
	return Node{&value{src: &source{err: err}}}
}

// Kind returns the type of the value.
func (n Node) Kind() Kind {
	if n.v == nil {
		return Missing
	}
	return n.v.kind
}

// Exists reports whether n is a value, null included.
func (n Node) Exists() bool { return n.Kind() != Missing }

var (
	errZeroNode  = fmt.Errorf("tree: %w: the node holds no value", ErrNotFound)
	errStaleNode = fmt.Errorf("tree: %w: the node's Parser has gone on to another document", ErrNotFound)
)

// Err returns the reason why n is [Missing], or nil if it is not.
func (n Node) Err() error {
	switch {
	case n.v == nil:
		return errZeroNode
	case n.v.kind == Missing && n.v.src == nil:
		return errStaleNode
	case n.v.kind == Missing:
		return n.v.src.err
	}
	return nil
}

// want returns an error unless n is of kind k.
func (n Node) want(k Kind) error {
	switch n.Kind() {
	case k:
		return nil
	case Missing:
		return n.Err()
	case Null:
		return n.fault(ErrNull, isNot[k])
	}
	return n.fault(ErrType, isNot[k])
}

var isNot = [...]string{
	Bool: "is not a boolean", Number: "is not a number", String: "is not a string",
	Array: "is not an array", Object: "is not an object",
}

// A nodeError is worded only when it is printed, because failed look-ups are
// routine. It does not hold the node, which would keep the document alive.
type nodeError struct {
	reason       error
	kind         Kind
	line, column int
	what         string
}

func (n Node) fault(reason error, what string) error {
	line, column := n.Position()
	return &nodeError{reason, n.Kind(), line, column, what}
}

func (e *nodeError) Unwrap() error { return e.reason }

func (e *nodeError) Error() string {
	at := ""
	if e.line > 0 {
		at = fmt.Sprintf(" at %d:%d", e.line, e.column)
	}
	return fmt.Sprintf("tree: %v: the %v%s %s", e.reason, e.kind, at, e.what)
}
