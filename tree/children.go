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
	// shadowing names the containers that hide earlier members. It is nil in most objects.
	shadowing map[*value]string
}

type member struct {
	name    string
	value   *value // nil once deleted
	token   string // the name as it was parsed, with its quotes; or empty
	shadows int32  // 1 + the index of the previous member of this name, or 0
	// hidden is 0 unless the member is shadowed or deleted. A run of such members
	// has its length in the first and minus that in the last, so that it can be
	// skipped and joined to another in one step. Any positive value is safe to skip.
	hidden int32
}

func (m *member) isVisible() bool { return m.hidden == 0 }

// hide makes the visible member i part of the hidden runs next to it.
func (c *children) hide(i int) {
	first, last := i, i
	if i > 0 {
		n := int(c.members[i-1].hidden)
		first -= max(n, -n)
	}
	if i+1 < len(c.members) {
		last += int(c.members[i+1].hidden)
	}
	length := int32(last - first + 1)
	c.members[i].hidden = 1
	c.members[last].hidden = -length
	c.members[first].hidden = length
	c.visible--
}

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
	c.visible, c.deleted, c.byName, c.shadowing = len(c.members), 0, nil, nil
	if len(c.members) > nameset.FilterLimit {
		c.byName = make(map[string]int, len(c.members))
	}
	var filter nameset.Filter
	for i := range c.members {
		m, previous := &c.members[i], -1
		m.hidden = 0
		if c.byName != nil {
			previous = c.find(m.name)
			c.byName[m.name] = i
		} else if !filter.Add(m.name) {
			previous = findLast(c.members[:i], m.name)
		}
		m.shadows = int32(previous + 1)
		if previous < 0 {
			continue
		}
		c.hide(previous)
		if m.value.isContainer() {
			if c.shadowing == nil {
				c.shadowing = map[*value]string{}
			}
			c.shadowing[m.value] = m.name
		}
	}
}

// dropShadowed deletes the earlier members that have the name of member i.
func (c *children) dropShadowed(i int) {
	for j := c.members[i].shadows; j > 0; j = c.members[j-1].shadows {
		delete(c.shadowing, c.members[j-1].value)
		c.members[j-1].value = nil
		c.deleted++
	}
	delete(c.shadowing, c.members[i].value)
	c.members[i].shadows = 0
}

// dropShadowedBy deletes the members that the one with this value hides, if any.
func (c *children) dropShadowedBy(v *value) {
	if name, ok := c.shadowing[v]; ok {
		c.dropShadowed(c.find(name))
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

// set gives m's value to the member of its name, which is then the only one,
// or else appends m. It returns the old value, if any.
func (c *children) set(m member) (old *value) {
	if i := c.find(m.name); i >= 0 {
		c.dropShadowed(i)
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
	c.dropShadowed(i)
	c.hide(i)
	c.members[i].value = nil
	c.deleted++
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
