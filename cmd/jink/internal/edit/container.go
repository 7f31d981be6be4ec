package edit

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/jink-json/jink/rawjson"
)

// get returns the item that a token of a pointer names. It must exist.
func (c *container) get(token string) *item {
	if c.members != nil {
		return c.members[token][len(c.members[token])-1]
	}
	return c.elements.at(c.index(token))
}

func (c *container) index(token string) int {
	if i, err := strconv.Atoi(token); err == nil {
		return i
	}
	return c.elements.len() // for "-"
}

// claim is get for an item that is about to change. It removes the earlier
// members of that name, which would keep the old value.
func (c *container) claim(token string) *item {
	if named := c.members[token]; len(named) > 1 {
		last := len(named) - 1
		for _, it := range named[:last] {
			c.unlink(it)
		}
		c.members[token] = named[last:]
	}
	return c.get(token)
}

// place claims the member that token names, or else inserts an item without a value.
func (c *container) place(token string, s style) *item {
	if len(c.members[token]) > 0 {
		return c.claim(token)
	}
	it, next := new(item), &c.brackets
	if c.members != nil {
		it.name, it.colon = rawjson.AppendQuote(nil, token), s.colon
		if last := c.brackets.prev; last != &c.brackets && isPlainColon(last.colon) {
			it.colon = last.colon
		}
		c.members[token] = []*item{it}
	} else {
		i := c.index(token)
		if i < c.elements.len() {
			next = c.elements.at(i)
		}
		c.elements.insert(i, it)
	}
	c.makeRoom(it, next, s)
	it.linkBefore(next)
	return it
}

// makeRoom spaces a new item, which will stand before next, like its neighbours.
func (c *container) makeRoom(it, next *item, s style) {
	prev := next.prev
	first, last := prev == &c.brackets, next == &c.brackets
	space := s.space
	if second := c.brackets.next.next; second != &c.brackets && !startsLine(second.lead) {
		space = leadingBlanks(second.lead)
	}
	switch {
	case first && last && startsLine(next.lead):
		above, closing, ok := splitAtLastLine(next.lead)
		if !ok {
			above, closing = nil, next.lead
		}
		it.lead = slices.Concat(above, s.newline, next.indentation(), s.indent)
		next.lead = closing
	case first && last:
	case !last && startsLine(next.lead):
		it.lead = slices.Concat(s.newline, next.indentation())
	case first:
		it.lead = bytes.Clone(leadingBlanks(next.lead))
		next.lead = slices.Concat(space, next.lead[len(it.lead):])
	case last && startsLine(prev.lead):
		it.lead = slices.Concat(s.newline, prev.indentation())
	case hasComment(prev.trail):
		it.lead = slices.Concat(s.newline, next.indentation(), s.indent)
	default:
		it.lead = bytes.Clone(space)
	}
}

// remove takes out the element, or every member, that token names.
func (c *container) remove(token string) {
	if c.members == nil {
		c.unlink(c.elements.remove(c.index(token)))
		return
	}
	for _, it := range c.members[token] {
		c.unlink(it)
	}
	delete(c.members, token)
}

// unlink takes an item out, and its line if nothing else is on it. The comments
// around it stay.
func (c *container) unlink(it *item) {
	prev, next := it.prev, it.next
	prev.next, next.prev = next, prev
	var after []byte
	if hasComment(it.gap) || hasComment(it.trail) {
		after = slices.Concat(it.gap, it.trail)
	}
	above, _, ownLine := splitAtLastLine(it.lead)
	// Appending keeps a run of removals linear. Each item owns the memory of its lead.
	var spacing []byte
	switch {
	case after != nil:
		spacing = append(append(it.lead, bytes.TrimLeft(after, blanks)...), next.lead...)
	case ownLine && startsLine(next.lead):
		spacing = append(above, next.lead...)
	case (next == &c.brackets || startsLine(next.lead)) && !hasComment(it.lead) && !hasComment(prev.trail):
		spacing = next.lead
	default:
		spacing = append(it.lead, bytes.TrimLeft(next.lead, blanks)...)
	}
	trail, lead := splitAtLineEnd(spacing)
	prev.trail, next.lead = slices.Concat(prev.trail, trail), lead
}

// A gapBuffer is a list in which an edit costs the distance from the last one.
type gapBuffer struct {
	before []*item
	after  []*item // in reverse
}

func (g *gapBuffer) len() int { return len(g.before) + len(g.after) }

func (g *gapBuffer) at(i int) *item {
	if i < len(g.before) {
		return g.before[i]
	}
	return g.after[g.len()-1-i]
}

func (g *gapBuffer) insert(i int, it *item) {
	g.moveGap(i)
	g.before = append(g.before, it)
}

func (g *gapBuffer) remove(i int) *item {
	g.moveGap(i + 1)
	return pop(&g.before)
}

func (g *gapBuffer) moveGap(i int) {
	for len(g.before) > i {
		g.after = append(g.after, pop(&g.before))
	}
	for len(g.before) < i {
		g.before = append(g.before, pop(&g.after))
	}
}

func pop(stack *[]*item) *item {
	it := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return it
}
