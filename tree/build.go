package tree

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

func scalar(text []byte) Node {
	both := &struct {
		value
		source
	}{source: source{text: text}}
	both.src, both.kind = &both.source, kindOf[text[0]]
	return Node{&both.value}
}

var nullNode, trueNode, falseNode = scalar([]byte("null")), scalar([]byte("true")), scalar([]byte("false"))

var errNotUTF8 = errors.New("tree: a string or name must be valid UTF-8")

// NewNull returns null.
func NewNull() Node { return nullNode }

// NewBool returns true or false.
func NewBool(b bool) Node {
	if b {
		return trueNode
	}
	return falseNode
}

// NewString returns a string. If s is not UTF-8 the result is [Missing].
func NewString(s string) Node {
	text, ok := wire.AppendQuote(nil, s, 0)
	if !ok {
		return failed(errNotUTF8)
	}
	return scalar(text)
}

// NewInt returns an integer.
func NewInt[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64](i T) Node {
	if i < 0 {
		return scalar(strconv.AppendInt(nil, int64(i), 10))
	}
	return scalar(strconv.AppendUint(nil, uint64(i), 10))
}

// NewFloat returns the shortest number that reads back as f. For NaN and the
// infinities the result is [Missing].
func NewFloat(f float64) Node {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return failed(fmt.Errorf("tree: %w: JSON has no %v", ErrOverflow, f))
	}
	return scalar(appendFloat(nil, f))
}

func appendFloat(dst []byte, f float64) []byte {
	var room [wire.NumberRoom]byte
	return append(dst, room[:wire.PutFloat64(room[:], 0, f)]...)
}

// NewNumber returns the number written as text. If that is not a JSON number
// the result is [Missing].
func NewNumber(text json.Number) Node {
	if n, ok := wire.NumberLen(mem.Bytes(text)); !ok || n < len(text) {
		return failed(fmt.Errorf("tree: %.200q is not a JSON number", string(text)))
	}
	return scalar([]byte(text))
}

// NewArray returns an array of the elements, which it takes as [Node.Append]
// does. If that fails the result is [Missing].
func NewArray(elements ...Node) Node {
	n := newContainer(Array)
	if err := n.Append(elements...); err != nil {
		return failed(err)
	}
	return n
}

// NewObject returns an empty object.
func NewObject() Node { return newContainer(Object) }

func newContainer(k Kind) Node { return Node{&value{kind: k, edited: true, height: 1}} }

// From returns the tree of what [json.Marshal] makes of v.
func From(v any) (Node, error) {
	text, err := json.Marshal(v)
	if err == nil {
		// A MarshalJSON method may have written anything that is grammatical.
		err = check(text, nil)
	}
	if err != nil {
		return failed(err), err
	}
	return load(text, nil), nil
}

// UnmarshalJSON makes n refer to a new tree parsed from text, with positions
// counted from the start of text. Like package json, it tolerates invalid UTF-8.
func (n *Node) UnmarshalJSON(text []byte) error {
	if err := check(text, []rawjson.Option{rawjson.AllowInvalidUTF8()}); err != nil {
		return err
	}
	*n = load(bytes.Clone(text), new(lineTable))
	return nil
}
