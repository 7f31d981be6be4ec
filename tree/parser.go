package tree

import (
	"strings"
	"sync"

	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/rawjson"
)

// A Parser parses one document after another into the same memory, so that
// parsing and reading a steady flow of messages allocates next to nothing. The
// zero Parser is ready to use. It must not be copied, or used by two goroutines
// at once.
type Parser struct {
	src     source
	lines   lineTable
	adopted []*value

	mu         sync.Mutex // readers of the document make nodes as they go
	values     slab[value]
	containers slab[children]
	elements   slab[*value]
	members    slab[member]
	names      strings.Builder // never reused, since callers may keep a name
}

// Parse is like the function [Parse], but ends the life of the document before:
// a node of that one is now [Missing], or some node of the new one.
//
// All else stays good: Go values, names, errors, clones, the results of patches,
// and what edits have put into other documents, which they always copy.
func (p *Parser) Parse(src []byte, opts ...rawjson.Option) (Node, error) {
	p.reset()
	if err := check(src, opts); err != nil {
		return failed(err), err
	}
	s := &p.src
	s.text = append(emptied(s.text, len(src)), src...)
	s.parser, s.lines, p.lines = p, &p.lines, lineTable{}
	var height int
	s.index, height = walk.Index(emptied(s.index, len(src)/2), s.text)
	root := &p.values.take(1)[0]
	root.src, root.kind, root.height = s, kindOf[s.text[s.index[0].Start]], uint16(height)
	return Node{root}, nil
}

func (p *Parser) reset() {
	// Containers that edits have put into the document outlive it.
	for _, child := range p.adopted {
		if parent := child.parent.Load(); parent != nil && parent.src == &p.src {
			release(child)
		}
	}
	p.adopted = nil
	if p.names.Cap() > 2*nameBlock {
		p.names.Reset()
	}
	p.values.reset()
	p.containers.reset()
	p.elements.reset()
	p.members.reset()
}

// nameBlock is the most that one kept name of a small object holds on to.
const nameBlock = 1024

// allocate returns room for the children of one container. The caller holds p.mu.
func (p *Parser) allocate(kind Kind, count, nameBytes int) (*children, []value) {
	c := &p.containers.take(1)[0]
	if kind == Array {
		c.elements = p.elements.take(count)
	} else if c.members = p.members.take(count); p.names.Cap()-p.names.Len() < nameBytes {
		p.names.Reset()
		p.names.Grow(max(nameBytes, nameBlock))
	}
	return c, p.values.take(count)
}

// emptied returns s for reuse, unless one huge message made it far larger than needed.
func emptied[T any](s []T, needed int) []T {
	if cap(s) > 4096+8*needed {
		return nil
	}
	return s[:0]
}

// A slab hands out zeroed slices until it is reset.
type slab[T any] struct {
	current []T
	full    [][]T
}

func (s *slab[T]) take(n int) []T {
	if cap(s.current)-len(s.current) < n {
		s.full = append(s.full, s.current)
		s.current = make([]T, 0, 2*cap(s.current)+n+8)
	}
	from := len(s.current)
	s.current = s.current[:from+n]
	return s.current[from : from+n : from+n]
}

// reset zeroes all that was handed out, so that a stale node refers to nothing.
func (s *slab[T]) reset() {
	for _, block := range s.full {
		clear(block)
	}
	clear(s.current)
	s.current, s.full = emptied(s.current, len(s.current)), nil
}
