package encode

import (
	"strings"

	"github.com/jink-json/jink/internal/codec/gotype"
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

func layoutOf(cfg *option.Config) scan.Layout {
	return scan.Layout{
		Lines: cfg.Flags.Has(option.Multiline), Prefix: cfg.Prefix, Indent: cfg.Indent,
		AfterColon: cfg.Flags.Has(option.SpaceAfterColon), AfterComma: cfg.Flags.Has(option.SpaceAfterComma),
	}
}

// UseIndented is Use for v1's MarshalIndent. If indented is false, use has to indent the text itself.
func (ps *Plans) UseIndented(v any, cfg *option.Config, prefix, indent string, use func(b []byte, indented bool)) error {
	r := ps.root(v, cfg)
	if r.std || r.node.reach.Has(gotype.Coder) || strings.Trim(prefix, " \t") != "" || strings.Trim(indent, " \t") != "" {
		return ps.Use(v, cfg, func(b []byte) { use(b, false) })
	}
	e := ps.begin(cfg)
	e.spaced, e.forV1 = true, true
	e.formatter.SetLayout(scan.Layout{Lines: true, AfterColon: true, Prefix: prefix, Indent: indent})
	b := e.run(r, v, e.start(r))
	if e.err == nil {
		use(b, e.spaced)
	}
	e.spaced, e.forV1 = false, false
	return e.end(r, b)
}

// maxIndented is the depth to which v1's text is indented as it is written. Deeper values
// may be refused, and their indentation would grow with the square of the depth until then.
const maxIndented = trail.MaxIdle / 4

// unindent takes the white space out of b again, and ends the indenting of v1's text.
func (e *encoder) unindent(b []byte) []byte {
	if !e.forV1 {
		return b
	}
	compact, size, done := make([]byte, cap(b)), 0, 0
	for depth := 1; depth <= e.Depth; depth++ {
		if level := &e.Levels[depth]; level.Name >= done {
			size += scan.CompactValid(compact[size:], b[done:level.Name])
			done, level.Name = level.Name, size
		}
	}
	e.spaced, e.forV1 = false, false
	return compact[:size+scan.CompactValid(compact[size:], b[done:])]
}

// enter opens the container of the n at p, an array or with trail.NoName an object. It fails if
// that would nest too deeply.
func (e *encoder) enter(n *node, p mem.Ptr, b []byte, name int) []byte {
	if e.Depth+1 >= len(e.Levels) {
		if b = e.deepen(n, p, b); b == nil {
			return nil
		}
	}
	e.push(name)
	return b
}

// push is enter where the trail has room.
func (e *encoder) push(name int) {
	e.Depth++
	level := e.Top()
	level.Name, level.Shown = name, 0
}

func (e *encoder) deepen(n *node, p mem.Ptr, b []byte) []byte {
	if !e.Grow(maxDepth) {
		return e.explain(n, p, b)
	}
	if e.Depth > maxIndented {
		return e.unindent(b)
	}
	return b
}

// leave ends a container with closer, in place of its last comma.
func (e *encoder) leave(b []byte, closer byte) []byte {
	e.Depth--
	if last := len(b) - 1; b[last] == ',' {
		if b = b[:last]; e.spaced {
			b = e.formatter.BeforeCloser(b, e.Depth)
		}
	}
	return append(b, closer)
}

// empty writes a container without items. Like the standard library, it counts
// towards the depth only where there is white space.
func (e *encoder) empty(n *node, p mem.Ptr, b []byte, text string) []byte {
	if e.spaced && e.Depth >= maxDepth {
		return e.explain(n, p, b)
	}
	return append(b, text...)
}

// space writes the white space before an item, and leaves room for that.
func (e *encoder) space(b []byte) []byte {
	return e.reserve(e.formatter.BeforeItem(b, e.Depth), itemRoom)
}

// colon ends a name, and leaves room for a step.
func (e *encoder) colon(b []byte) []byte {
	if b = append(b, ':'); e.spaced {
		b = e.formatter.BeforeValue(b)
	}
	return e.reserve(b, stepRoom)
}
