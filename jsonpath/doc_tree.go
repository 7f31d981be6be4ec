package jsonpath

import (
	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/tree"
)

// A treeDocument reads the nodes of a tree.
type treeDocument struct {
	root  tree.Node
	meter *meter
}

func (d *treeDocument) size() int { return len(d.root.String()) }

func (*treeDocument) kind(n tree.Node) tree.Kind { return n.Kind() }

func (*treeDocument) flat(tree.Node) bool { return false }

func (*treeDocument) text(tree.Node) []byte { return nil }

func (*treeDocument) length(n tree.Node) int { return n.Len() }

func (d *treeDocument) scalar(n tree.Node) scalar {
	s := scalar{kind: n.Kind()}
	switch s.kind {
	case tree.Bool:
		s.truth, _ = n.AsBool()
	case tree.String:
		s.text, _ = n.AsString()
		d.meter.steps += int64(len(s.text) / bytesPerStep)
	case tree.Number:
		text, _ := n.AsNumber()
		s.number = decimal.Parse(string(text))
		d.meter.steps += int64(len(text) / bytesPerStep)
	}
	return s
}

func (d *treeDocument) member(n tree.Node, name string) (tree.Node, bool) {
	d.meter.steps += int64(len(name) / bytesPerStep)
	if !n.Has(name) { // Get would allocate an error
		return tree.Node{}, false
	}
	return n.Get(name), true
}

func (d *treeDocument) nextNamed(object, previous tree.Node, name string) (tree.Node, bool) {
	if previous != object {
		return tree.Node{}, false
	}
	return d.member(object, name)
}

func (d *treeDocument) members(dst []child[tree.Node], object tree.Node) []child[tree.Node] {
	for name, n := range object.Members() {
		dst = append(dst, child[tree.Node]{n, name})
	}
	d.meter.steps += int64(object.Len())
	return dst
}

func (*treeDocument) element(n tree.Node, i int64) (tree.Node, bool) {
	length := int64(n.Len())
	if i < 0 {
		i += length
	}
	if n.Kind() != tree.Array || i < 0 || i >= length {
		return tree.Node{}, false
	}
	return n.Index(int(i)), true
}

func (d *treeDocument) nextElement(array, _ tree.Node, i int) (tree.Node, bool) {
	return d.element(array, int64(i))
}
