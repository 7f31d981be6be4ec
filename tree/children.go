package tree

import "github.com/jink-json/jink/internal/nameset"

// children is the content of a container.
type children struct {
	// An array's elements surround a gap that follows the edits, so that a run
	// of them in one place does not move all that comes after each time.
	elements    []*value
	gap, gapLen int

	members []member
	visible int            // members that are neither shadowed nor deleted
	deleted int            // members that are only waiting to be swept out
	byName  map[string]int // the visible members of a large object
}

type member struct {
	name     string
	value    *value // nil once deleted
	token    string // the name as it was parsed, with its quotes; or empty
	shadows  int32  // 1 + the index of the previous member of this name, or 0
	shadowed int32  // if a later member has its name: the length of the run of such members from here on
}

func (m *member) isVisible() bool { return m.value != nil && m.shadowed == 0 }

// children returns the content of a container. A parsed one gets its nodes from
// the index on first use. If several readers race to make them, all use the winner's.
func (v *value) children() *children {
	if c := v.kids.Load(); c != nil {
		return c
	}
	v.kids.CompareAndSwap(nil, v.expand())
	return v.kids.Load()
}

// link works out which members shadow which. None may be deleted.
func (c *children) link() {
	c.visible, c.deleted, c.byName = len(c.members), 0, nil
	if len(c.members) > nameset.FilterLimit {
		c.byName = make(map[string]int, len(c.members))
	}
	var filter nameset.Filter
	for i := range c.members {
		m, previous := &c.members[i], -1
		if c.byName != nil {
			previous = c.find(m.name)
			c.byName[m.name] = i
		} else if !filter.Add(m.name) {
			previous = findLast(c.members[:i], m.name)
		}
		if m.shadows = int32(previous + 1); previous >= 0 {
			c.members[previous].shadowed = 1
			c.visible--
		}
	}
	for i := len(c.members) - 2; i >= 0 && c.visible < len(c.members); i-- {
		if m := &c.members[i]; m.shadowed > 0 {
			m.shadowed = c.members[i+1].shadowed + 1
		}
	}
}

func findLast(members []member, name string) int {
	for i := len(members) - 1; i >= 0; i-- {
		if members[i].name == name && members[i].value != nil {
			return i
		}
	}
	return -1
}

// find returns the index of the visible member with this name, or -1.
func (c *children) find(name string) int {
	if c.byName == nil {
		return findLast(c.members, name)
	}
	if i, ok := c.byName[name]; ok {
		return i
	}
	return -1
}

// get returns the value of the visible member with this name, or nil.
func (c *children) get(name string) *value {
	if i := c.find(name); i >= 0 {
		return c.members[i].value
	}
	return nil
}

// set gives m's value to the member of its name, or else appends m. It returns
// the old value, if any.
func (c *children) set(m member) (old *value) {
	if i := c.find(m.name); i >= 0 {
		old, c.members[i].value = c.members[i].value, m.value
		return old
	}
	c.members = append(c.members, member{name: m.name, token: m.token, value: m.value})
	c.visible++
	switch {
	case c.byName == nil && len(c.members) > nameset.FilterLimit:
		c.sweep()
	case c.byName != nil:
		c.byName[m.name] = len(c.members) - 1
	}
	return nil
}

// remove deletes all members with this name and returns the visible one's value, if any.
func (c *children) remove(name string) *value {
	i := c.find(name)
	if i < 0 {
		return nil
	}
	old := c.members[i].value
	for ; i >= 0; i = int(c.members[i].shadows) - 1 {
		c.members[i].value = nil
		c.deleted++
	}
	c.visible--
	delete(c.byName, name)
	if c.deleted > len(c.members)/2 {
		c.sweep()
	}
	return old
}

// sweep drops the deleted members. It makes a new slice, so that an iterator in
// progress keeps its place in the old one.
func (c *children) sweep() {
	kept := make([]member, 0, len(c.members)-c.deleted+1)
	for _, m := range c.members {
		if m.value != nil {
			kept = append(kept, m)
		}
	}
	c.members = kept
	c.link()
}

// length returns the number of elements.
func (c *children) length() int { return len(c.elements) - c.gapLen }

// at returns the place of element i.
func (c *children) at(i int) **value {
	if i >= c.gap {
		i += c.gapLen
	}
	return &c.elements[i]
}

func (c *children) moveGap(i int) {
	switch {
	case c.gapLen == 0:
	case i < c.gap:
		copy(c.elements[i+c.gapLen:], c.elements[i:c.gap])
		clear(c.elements[i:min(c.gap, i+c.gapLen)])
	case i > c.gap:
		copy(c.elements[c.gap:], c.elements[c.gap+c.gapLen:i+c.gapLen])
		clear(c.elements[max(i, c.gap+c.gapLen) : i+c.gapLen])
	}
	c.gap = i
}

func (c *children) insert(i int, v *value) {
	if c.moveGap(i); c.gapLen == 0 {
		c.gapLen = len(c.elements)/2 + 4
		grown := make([]*value, len(c.elements)+c.gapLen)
		copy(grown, c.elements[:i])
		copy(grown[i+c.gapLen:], c.elements[i:])
		c.elements = grown
	}
	c.elements[i] = v
	c.gap++
	c.gapLen--
}

func (c *children) removeAt(i int) (old *value) {
	c.moveGap(i)
	place := c.at(i)
	old, *place = *place, nil
	c.gapLen++
	return old
}

// all yields every value that would be written, shadowed members included.
func (c *children) all(yield func(*value) bool) {
	for i := range c.length() {
		if !yield(*c.at(i)) {
			return
		}
	}
	for i := range c.members {
		if v := c.members[i].value; v != nil && !yield(v) {
			return
		}
	}
}
