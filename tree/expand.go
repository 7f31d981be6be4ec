package tree

import (
	"strings"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/walk"
)

// expand makes the nodes of a parsed container's children.
func (v *value) expand() *children {
	if v.src == nil {
		return new(children)
	}
	text, index := v.src.text, v.src.index
	count, containers, nameBytes := 0, 0, 0
	for i := v.entry + 1; i < index[v.entry].Next; i = index[i].Next {
		count++
		nameBytes += int(index[i].Start-index[i].Name) - len(`"":`)
		if kindOf[text[index[i].Start]] >= Array {
			containers++
		}
	}
	if p := v.src.parser; p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		c, values := p.allocate(v.kind, count, nameBytes)
		return v.fill(c, values[containers:], values[:containers], &p.names)
	}
	c := new(children)
	var names strings.Builder
	if v.kind == Array {
		c.elements = make([]*value, count)
	} else {
		c.members = make([]member, count)
		names.Grow(nameBytes)
	}
	// Clones share scalars. In one block with a container, a scalar would keep
	// that container's whole document alive.
	return v.fill(c, make([]value, count-containers), make([]value, containers), &names)
}

// fill puts v's children in c, which has room for them. Names are copied out, so
// that one kept by the caller does not pin the document.
func (v *value) fill(c *children, scalars, containers []value, names *strings.Builder) *children {
	text, index := v.src.text, v.src.index
	for n, i := 0, v.entry+1; i < index[v.entry].Next; n, i = n+1, index[i].Next {
		var child *value
		kind := kindOf[text[index[i].Start]]
		if kind < Array {
			child, scalars = &scalars[0], scalars[1:]
		} else {
			child, containers = &containers[0], containers[1:]
			child.height = v.height - 1
			child.parent.Store(v)
		}
		child.src, child.entry, child.kind = v.src, i, kind
		if v.kind == Array {
			c.elements[n] = child
			continue
		}
		m, start, from := &c.members[n], int(index[i].Name), names.Len()
		name, end := walk.Unquote(text, start)
		names.WriteString(name)
		m.name, m.token, m.value = names.String()[from:], mem.String(text[start:end]), child
	}
	if v.kind == Object {
		c.link()
	}
	return c
}
