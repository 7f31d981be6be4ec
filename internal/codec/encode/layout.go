package encode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

const spacing = option.Multiline | option.SpaceAfterColon | option.SpaceAfterComma

// layout is the white space of a call. Plans do not depend on it.
type layout struct {
	spaced bool // there is some
	// forV1 says that v1 indents, which it does after encoding. Its methods and errors show
	// the compact text, so the encoder goes back to that if one is due; see unindent.
	forV1     bool
	formatter scan.Formatter
}

func (l *layout) set(cfg *option.Config) {
	l.spaced = cfg.Flags.Has(spacing)
	if l.spaced {
		l.formatter.SetLayout(scan.Layout{
			Lines: cfg.Flags.Has(option.Multiline), Prefix: cfg.Prefix, Indent: cfg.Indent,
			AfterColon: cfg.Flags.Has(option.SpaceAfterColon), AfterComma: cfg.Flags.Has(option.SpaceAfterComma),
		})
	}
}

func (l *layout) indentForV1(prefix, indent string) {
	l.spaced, l.forV1 = true, true
	l.formatter.SetLayout(scan.Layout{Lines: true, AfterColon: true, Prefix: prefix, Indent: indent})
}

// maxIndented is the depth to which v1's text is indented as it is written. Deeper values
// may be refused, and their indentation would grow with the square of the depth until then.
const maxIndented = trail.MaxIdle / 4

// unindent takes the white space out of b again, and ends the indenting of v1's text.
func (e *encoder) unindent(b []byte) []byte {
	if !e.layout.forV1 {
		return b
	}
	compact, size, done := make([]byte, cap(b)), 0, 0
	for depth := 1; depth <= e.trail.Depth; depth++ {
		if level := &e.trail.Levels[depth]; level.Name >= done {
			size += scan.CompactValid(compact[size:], b[done:level.Name])
			done, level.Name = level.Name, size
		}
	}
	e.layout.spaced, e.layout.forV1 = false, false
	return compact[:size+scan.CompactValid(compact[size:], b[done:])]
}

// enter opens the container of the n at p, an array or with trail.NoName an object. It fails if
// that would nest too deeply.
func (e *encoder) enter(n *node, p mem.Ptr, b []byte, name int) []byte {
	if e.trail.Depth+1 >= len(e.trail.Levels) {
		b = e.deepen(n, p, b)
		if b == nil {
			return nil
		}
	}
	e.push(name)
	return b
}

// push is enter where the trail has room.
func (e *encoder) push(name int) {
	e.trail.Depth++
	level := e.trail.Top()
	level.Name, level.Shown = name, 0
}

// deepen makes the trail longer.
func (e *encoder) deepen(n *node, p mem.Ptr, b []byte) []byte {
	if !e.trail.Grow(maxDepth) {
		return e.explain(n, p, b)
	}
	if e.trail.Depth > maxIndented {
		return e.unindent(b)
	}
	return b
}

// leave ends a container with closer, in place of its last comma.
func (e *encoder) leave(b []byte, closer byte) []byte {
	e.trail.Depth--
	if last := len(b) - 1; b[last] == ',' {
		b = b[:last]
		if e.layout.spaced {
			b = e.layout.formatter.BeforeCloser(b, e.trail.Depth)
		}
	}
	return append(b, closer)
}

// empty writes a container without items. Like the standard library, it counts
// towards the depth only where there is white space.
func (e *encoder) empty(n *node, p mem.Ptr, b []byte, text string) []byte {
	if e.layout.spaced && e.trail.Depth >= maxDepth {
		return e.explain(n, p, b)
	}
	return append(b, text...)
}

// space writes the white space before an item, and leaves room for that.
func (e *encoder) space(b []byte) []byte {
	return e.reserve(e.layout.formatter.BeforeItem(b, e.trail.Depth), itemRoom)
}

// colon ends a name, and leaves room for a step.
func (e *encoder) colon(b []byte) []byte {
	b = append(b, ':')
	if e.layout.spaced {
		b = e.layout.formatter.BeforeValue(b)
	}
	return e.reserve(b, stepRoom)
}
