package web

import (
	"bytes"
	"iter"
	"sort"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
)

// A node is one value of a body, by its number in document order.
type node int

const (
	rootNode node = 0
	noNode   node = -1
)

// An outline finds the values of a valid body. Most requests never need the index behind it.
type outline struct {
	body  []byte
	index *walk.Scratch
}

func (o *outline) entries() []walk.Entry {
	if o.index == nil {
		o.index = walk.Borrow(o.body)
	}
	return o.index.Entries
}

func (o *outline) release() {
	if o.index != nil {
		o.index.Release()
		o.index = nil
	}
}

// start returns the offset of n in the body.
func (o *outline) start(n node) int {
	if n == rootNode {
		return len(o.body) - len(bytes.TrimLeft(o.body, " \t\r\n"))
	}
	return int(o.entries()[n].Start)
}

// first returns the byte that n starts with, or 0 for noNode.
func (o *outline) first(n node) byte {
	if n == noNode {
		return 0
	}
	return o.body[o.start(n)]
}

func (o *outline) isNull(n node) bool { return o.first(n) == 'n' }

func (o *outline) isMember(n node) bool { return o.entries()[n].Name > 0 }

// scalar returns the text of n, without any quotes around it. It is empty for an array or an object.
func (o *outline) scalar(n node) string {
	start := o.start(n)
	if wire.IsOpener(o.body[start]) {
		return ""
	}
	return strings.Trim(mem.String(o.body[start:walk.ValueEnd(o.body, start)]), `"`)
}

// name returns the name of the member n. It may share memory with the body.
func (o *outline) name(n node) string {
	name, _ := walk.Unquote(o.body, int(o.entries()[n].Name))
	return name
}

// at returns the node that starts at offset.
func (o *outline) at(offset int) node {
	entries := o.entries()
	return node(sort.Search(len(entries), func(k int) bool { return int(entries[k].Start) > offset }) - 1)
}

// children yields the elements or members of n, if it starts with the given bracket.
func (o *outline) children(n node, bracket byte) iter.Seq2[int, node] {
	return func(yield func(int, node) bool) {
		if o.first(n) != bracket {
			return
		}
		entries := o.entries()
		for k, child := 0, n+1; child < node(entries[n].Next); k, child = k+1, node(entries[child].Next) {
			if !yield(k, child) {
				return
			}
		}
	}
}

// element returns the element of n with the given index, or noNode.
func (o *outline) element(n node, index int) node {
	for k, child := range o.children(n, '[') {
		if k == index {
			return child
		}
	}
	return noNode
}

// memberFor returns the member of n that fills the field m of the struct s, or noNode.
func (o *outline) memberFor(n node, s *shape, m *member) node {
	for _, child := range o.children(n, '{') {
		if name := o.name(child); strings.EqualFold(name, m.Name) && s.member(name) == m {
			return child
		}
	}
	return noNode
}

// pointer returns the JSON Pointer of n. If that is too long to show, it is cut back to an ancestor's.
func (o *outline) pointer(n node) (_ string, cut bool) {
	pointer := make([]byte, 0, 2*maxPointer)
	for outer := rootNode; outer != n; {
		entries, index, child := o.entries(), 0, outer+1
		for ; node(entries[child].Next) <= n; child = node(entries[child].Next) {
			index++
		}
		token := strconv.Itoa(index)
		if o.first(outer) == '{' {
			token = o.name(child)
		}
		longer := wire.AppendPointerToken(pointer, mem.Bytes(token[:min(len(token), maxPointer)]))
		if len(longer) > maxPointer {
			return string(pointer), true
		}
		pointer, outer = longer, child
	}
	return string(pointer), false
}

func unescape(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// follow goes along pointer from n as far as the body has values, and returns the last of them and
// the rest of the pointer. If s is the shape of n, a field's name finds its member in another case too.
func (o *outline) follow(n node, s *shape, pointer string) (_ node, rest string) {
	for pointer != "" {
		token, _, _ := strings.Cut(pointer[1:], "/")
		child, childShape := o.child(n, s, unescape(token))
		if child == noNode {
			break
		}
		n, s, pointer = child, childShape, pointer[1+len(token):]
	}
	return n, pointer
}

// child takes one step of follow. Both shapes may be nil.
func (o *outline) child(n node, s *shape, token string) (_ node, inner *shape) {
	if s != nil {
		s = s.target()
		inner = s.elem
	}
	if o.first(n) == '[' {
		return o.element(n, walk.ArrayIndex(token)), inner
	}
	var m *member
	if s != nil {
		m = s.member(token)
	}
	if m != nil {
		inner = m.shape
	}
	for _, child := range o.children(n, '{') {
		if o.name(child) == token {
			return child, inner
		}
	}
	if m == nil {
		return noNode, nil
	}
	return o.memberFor(n, s, m), inner
}
