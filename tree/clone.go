package tree

import (
	"bytes"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/walk"
)

// Clone returns a copy of n that later edits do not share. It keeps alive only
// a few times its own size: parsed text that it makes good use of is shared, at
// no cost, and a small part of a large text is copied out.
func (n Node) Clone() Node {
	if !n.Exists() {
		return n
	}
	return Node{n.v.cloneLean(nil)}
}

// cloneLean is clone without the sources that v has little use for.
func (v *value) cloneLean(parent *value) *value {
	if !v.edited && v.src.outweighs(v.weight()) {
		return v.excerpt(parent)
	}
	if !v.edited {
		return v.clone(parent, nil)
	}
	return v.clone(parent, v.underusedSources())
}

// lean is cloneLean for a root that nothing else refers to, and so may be returned itself.
func (v *value) lean() *value {
	if unwanted := v.underusedSources(); len(unwanted) > 0 {
		return v.clone(nil, unwanted)
	}
	return v
}

// cloneForEdit is cloneLean for a value that is to join parent. Once edits have
// copied out a good share of a source, as when one array is filtered into
// another, keeping all of it is cheaper than copying more.
func (v *value) cloneForEdit(parent *value) *value {
	if v.src.isLent() {
		return v.cloneLean(parent)
	}
	if !v.edited && (v.src == parent.src || !v.src.outweighs(v.weight()) || !v.src.outweighs(v.src.copiedOut.Load())) {
		return v.clone(parent, nil)
	}
	if !v.edited {
		v.src.copiedOut.Add(v.weight() + excerptWeight)
	}
	return v.cloneLean(parent)
}

// Weights are bytes of memory.
const (
	entryWeight   = 16
	excerptWeight = 256 // besides its text and entries
)

// weight returns the part of its source that an unedited value needs.
func (v *value) weight() int64 {
	if v.src.index == nil {
		return int64(len(v.src.text))
	}
	e := v.src.index[v.entry]
	return int64(e.End-e.Start) + entryWeight*int64(e.Next-v.entry)
}

// isLent reports whether s belongs to a Parser, so that no copy may refer to it.
func (s *source) isLent() bool { return s != nil && s.parser != nil }

// outweighs reports whether s should not be kept for the sake of this much of it.
func (s *source) outweighs(used int64) bool {
	return s.isLent() || s != nil && int64(len(s.text))+entryWeight*int64(len(s.index)) > 4*used+2*excerptWeight
}

// A usage holds the weight that a tree needs of each source.
type usage map[*source]int64

func (v *value) underusedSources() usage {
	u := usage{}
	u.add(v)
	for src, used := range u {
		if !src.outweighs(used) {
			delete(u, src)
		}
	}
	return u
}

func (u usage) add(v *value) {
	var used int64
	if v.edited {
		c := v.children()
		for child := range c.all {
			if child.src == v.src && !child.edited {
				used += child.weight() // the usual case, without the map
			} else {
				u.add(child)
			}
		}
		for i := range c.members {
			if m := &c.members[i]; m.value != nil {
				used += int64(len(m.token))
			}
		}
	} else {
		used = v.weight()
	}
	if v.src != nil && v.src.index != nil && v.src.outweighs(0) {
		u[v.src] += used
	}
}

// clone copies v into parent, which may be nil. The copy refers to no unwanted source.
func (v *value) clone(parent *value, unwanted usage) *value {
	_, copyOut := unwanted[v.src]
	switch {
	case copyOut && !v.edited:
		return v.excerpt(parent)
	case !v.isContainer():
		return v
	}
	twin := &value{src: v.src, entry: v.entry, kind: v.kind, edited: v.edited, height: v.height}
	twin.parent.Store(parent)
	if !v.edited {
		return twin
	}
	if copyOut {
		twin.src, twin.entry = &source{lines: v.linesFromHere()}, 0
	}
	from := v.children()
	to := &children{elements: make([]*value, from.length()), members: make([]member, 0, len(from.members)-from.deleted)}
	for i := range to.elements {
		to.elements[i] = (*from.at(i)).clone(twin, unwanted)
	}
	for _, m := range from.members {
		if m.value == nil {
			continue
		}
		if m.value = m.value.clone(twin, unwanted); copyOut {
			m.ownName()
		}
		to.members = append(to.members, m)
	}
	to.link()
	twin.kids.Store(to)
	return twin
}

// excerpt copies an unedited value to a source of its own.
func (v *value) excerpt(parent *value) *value {
	twin := &value{src: &source{text: bytes.Clone(v.text()), lines: v.linesFromHere()}, kind: v.kind, height: v.height}
	if !v.isContainer() {
		return twin
	}
	first := v.src.index[v.entry]
	index := slices.Clone(v.src.index[v.entry:first.Next])
	for i, e := range index {
		index[i] = walk.Entry{
			Start: e.Start - first.Start, End: e.End - first.Start,
			Name: max(e.Name, first.Start) - first.Start, Next: e.Next - v.entry,
		}
	}
	twin.src.index = index
	twin.parent.Store(parent)
	return twin
}

// ownName copies m's name out of the text and the names that it was parsed with.
func (m *member) ownName() {
	m.token = strings.Clone(m.token)
	if n := len(m.token); n == len(m.name)+2 && m.token[1:n-1] == m.name {
		m.name = m.token[1 : n-1]
	} else {
		m.name = strings.Clone(m.name)
	}
}
