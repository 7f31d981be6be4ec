package web

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
)

// A value is a part of what has been decoded, with its place in the body.
type value struct {
	v     reflect.Value // addressable
	shape *shape
	node  node // noNode if the body does not have it, as when a method has made it
	outer node // node, or else that of the nearest value around it that has one
}

// part returns the value v inside x, which stands at n.
func (x value) part(v reflect.Value, s *shape, n node) value {
	if n == noNode {
		return value{v, s, noNode, x.outer}
	}
	return value{v, s, n, n}
}

// pointee returns what the pointer or interface x holds, if it is not nil.
func (x value) pointee() (_ value, ok bool) {
	if x.v.IsNil() {
		return value{}, false
	}
	if x.v.Kind() == reflect.Pointer {
		return x.part(x.v.Elem(), x.shape.elem, x.node), true
	}
	return x.part(addressable(x.v.Elem()), shapeOf(x.v.Elem().Type()), x.node), true
}

// concrete follows all pointers and interfaces, unless one is nil.
func (x value) concrete() (_ value, ok bool) {
	// The limit is for a value that points to itself.
	for range 16 {
		if kind := x.v.Kind(); kind != reflect.Pointer && kind != reflect.Interface {
			return x, true
		}
		inner, ok := x.pointee()
		if !ok {
			break
		}
		x = inner
	}
	return x, false
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// eachElement calls visit with the elements of the slice or array x, until it returns false.
func (o *outline) eachElement(x value, visit func(value) bool) {
	placed := 0
	for k, child := range o.children(x.node, '[') {
		if k >= x.v.Len() || !visit(x.part(x.v.Index(k), x.shape.elem, child)) {
			return
		}
		placed++
	}
	for k := placed; k < x.v.Len(); k++ {
		if !visit(x.part(x.v.Index(k), x.shape.elem, noNode)) {
			return
		}
	}
}

// An entry is a copy of one key of a map, and of its element.
type entry struct{ key, elem value }

// mapEntries returns the entries of the map x in the order of the body.
func (o *outline) mapEntries(x value) []entry {
	entries := make([]entry, 0, x.v.Len())
	nodes := o.keyNodes(x)
	for key, elem := range x.v.Seq2() {
		n, found := nodes[keyIdentity(key)]
		if !found {
			n = noNode
		}
		entries = append(entries, entry{x.part(addressable(key), x.shape.key, n), x.part(addressable(elem), x.shape.elem, n)})
	}
	// As unsigned numbers, those that the body does not have come last.
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(uint(a.key.node), uint(b.key.node)) })
	return entries
}

// keyNodes finds the member for each key of the map x, by decoding the names again.
func (o *outline) keyNodes(x value) map[any]node {
	nodes := make(map[any]node, x.v.Len())
	for _, child := range o.children(x.node, '{') {
		if key, ok := decodeKey(x.shape.key.typ, o.name(child)); ok {
			nodes[keyIdentity(key)] = child
		}
	}
	return nodes
}

func decodeKey(t reflect.Type, name string) (_ reflect.Value, ok bool) {
	key := reflect.New(t).Elem()
	if u, ok := reflect.TypeAssert[encoding.TextUnmarshaler](key.Addr()); ok {
		return key, u.UnmarshalText([]byte(name)) == nil
	}
	if key.Kind() == reflect.String {
		key.SetString(name)
		return key, true
	}
	return key, parseScalar(key, name) == nil
}

// keyIdentity returns a value that is equal for two keys decoded from the same name. A struct may hold
// a pointer that is new each time, as a time does for its zone, so it goes by its text if it has one.
func keyIdentity(key reflect.Value) any {
	if key.Kind() != reflect.Struct {
		return key.Interface()
	}
	if m, ok := reflect.TypeAssert[encoding.TextMarshaler](key); ok {
		if text, err := m.MarshalText(); err == nil {
			return string(text)
		}
	}
	return fmt.Sprintf("%#v", key)
}
