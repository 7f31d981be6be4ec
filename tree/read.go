package tree

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/jsonptr"
)

// Len returns the number of an array's elements or an object's members, and 0
// for any other node.
func (n Node) Len() int {
	switch n.Kind() {
	case Array:
		return n.v.children().length()
	case Object:
		return n.v.children().visible
	}
	return 0
}

// Get returns the member of an object with this name. If n is no object or has
// no such member, the result is [Missing] with [ErrNotFound].
func (n Node) Get(name string) Node {
	switch n.Kind() {
	case Missing:
		return n
	case Object:
		if v := n.v.children().get(name); v != nil {
			return Node{v}
		}
	}
	return failed(n.noMember(name))
}

// Has reports whether n is an object with a member of this name.
func (n Node) Has(name string) bool {
	return n.Kind() == Object && n.v.children().find(name) >= 0
}

// Index returns element i of an array, counted from 0. If n is no array or has
// no such element, the result is [Missing] with [ErrNotFound].
func (n Node) Index(i int) Node {
	switch n.Kind() {
	case Missing:
		return n
	case Array:
		if c := n.v.children(); 0 <= i && i < c.length() {
			return Node{*c.at(i)}
		}
	}
	return failed(n.noElement(strconv.Itoa(i)))
}

func (n Node) noMember(name string) error {
	return n.fault(ErrNotFound, "has no member "+strconv.Quote(name[:min(len(name), 200)]))
}

func (n Node) noElement(index string) error {
	return n.fault(ErrNotFound, "has no element "+index)
}

// At returns the value that a JSON Pointer (RFC 6901) leads to from n. If there
// is none or the pointer is malformed, the result is [Missing].
func (n Node) At(pointer string) Node {
	tokens, err := jsonptr.Split(pointer)
	if err != nil {
		return failed(err)
	}
	return n.follow(tokens)
}

func (n Node) follow(tokens []string) Node {
	for _, token := range tokens {
		if i := walk.ArrayIndex(token); i >= 0 && n.Kind() == Array {
			n = n.Index(i)
		} else {
			n = n.Get(token)
		}
	}
	return n
}

// Members iterates over an object's members in order; for any other node it
// yields nothing. The loop may set and delete members; those that it adds are
// not visited.
func (n Node) Members() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if n.Kind() != Object {
			return
		}
		c := n.v.children()
		members := c.members
		for i := 0; i < len(members); i++ {
			m := &members[i]
			if !m.isVisible() {
				i += int(max(m.hidden-1, 0))
				continue
			}
			v := m.value
			if len(c.members) == 0 || &c.members[0] != &members[0] { // an edit has moved them
				v = c.get(m.name)
			}
			if v != nil && !yield(m.name, Node{v}) {
				return
			}
		}
	}
}

// Elements iterates over an array's indexes and elements; for any other node it
// yields nothing. It reads the array afresh at each step, as a loop from 0 to
// [Node.Len] would.
func (n Node) Elements() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		if n.Kind() != Array {
			return
		}
		c := n.v.children()
		for i := 0; i < c.length() && yield(i, Node{*c.at(i)}); i++ {
		}
	}
}

// AsString returns the text of a string, with its escapes decoded.
//
// Like every getter, it fails with the error of a [Missing] node, with [ErrNull]
// for null, and with [ErrType] for any other kind.
func (n Node) AsString() (string, error) {
	if err := n.want(String); err != nil {
		return "", err
	}
	s, _ := walk.Unquote(n.v.text(), 0)
	if mem.Overlap(mem.Bytes(s), n.v.text()) {
		s = strings.Clone(s)
	}
	return s, nil
}

// AsBool returns the value of true or false.
func (n Node) AsBool() (bool, error) {
	if err := n.want(Bool); err != nil {
		return false, err
	}
	return n.v.text()[0] == 't', nil
}

// AsNumber returns a number exactly as it is written.
func (n Node) AsNumber() (json.Number, error) {
	if err := n.want(Number); err != nil {
		return "", err
	}
	return json.Number(n.v.text()), nil
}

// AsFloat64 returns the float64 nearest to a number, or [ErrOverflow] if that is infinite.
func (n Node) AsFloat64() (float64, error) {
	if err := n.want(Number); err != nil {
		return 0, err
	}
	f, _, _ := wire.ParseFloat64(n.v.text(), 0)
	if math.IsInf(f, 0) {
		return 0, n.fault(ErrOverflow, "does not fit a float64")
	}
	return f, nil
}

// AsInt64 returns an integer, or [ErrOverflow] if it does not fit. As in
// decoding, a number with a fraction or an exponent gives [ErrType].
func (n Node) AsInt64() (int64, error) { return n.signed(64, "an int64") }

// AsInt is [Node.AsInt64] for an int.
func (n Node) AsInt() (int, error) {
	i, err := n.signed(strconv.IntSize, "an int")
	return int(i), err
}

// AsUint64 is [Node.AsInt64] for a uint64.
func (n Node) AsUint64() (uint64, error) {
	if err := n.want(Number); err != nil {
		return 0, err
	}
	u, err := strconv.ParseUint(mem.String(n.v.text()), 10, 64)
	if err != nil {
		return 0, n.notInteger("a uint64")
	}
	return u, nil
}

func (n Node) signed(bits int, goType string) (int64, error) {
	if err := n.want(Number); err != nil {
		return 0, err
	}
	i, err := strconv.ParseInt(mem.String(n.v.text()), 10, bits)
	if err != nil {
		return 0, n.notInteger(goType)
	}
	return i, nil
}

func (n Node) notInteger(goType string) error {
	if strings.ContainsAny(mem.String(n.v.text()), ".eE") {
		return n.fault(ErrType, "is not written as an integer")
	}
	return n.fault(ErrOverflow, "does not fit "+goType)
}

// Decode stores the value in the Go value that target points to, as
// [json.Unmarshal] does with the node's compact text.
func (n Node) Decode(target any) error {
	text, err := n.AppendCompact(nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, target)
}
