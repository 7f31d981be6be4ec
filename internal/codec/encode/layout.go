package encode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

const spacing = option.Multiline | option.SpaceAfterColon | option.SpaceAfterComma

// enter opens a container, unless that would nest too deeply.
func (e *encoder) enter(name int) bool {
	if e.Depth+1 >= len(e.Levels) && !e.Grow(maxDepth) {
		return false
	}
	e.Depth++
	e.Top().Name = name
	return true
}

// leave ends a container with closer, in place of its last comma.
func (e *encoder) leave(b []byte, closer byte) []byte {
	e.Depth--
	if last := len(b) - 1; b[last] == ',' {
		if b = b[:last]; e.spaced {
			b = e.newline(b, e.Depth)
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

// space writes the white space before an item at the given depth.
//
//go:noinline
func (e *encoder) space(b []byte, depth int) []byte {
	if b[len(b)-1] == ',' && e.flags.Has(option.SpaceAfterComma) {
		b = append(b, ' ')
	}
	return e.reserve(e.newline(b, depth), itemRoom)
}

//go:noinline
func (e *encoder) newline(b []byte, depth int) []byte {
	if e.flags.Has(option.Multiline) {
		b = append(append(b, '\n'), e.cfg.Prefix...)
		for range depth {
			b = append(b, e.cfg.Indent...)
		}
	}
	return b
}

// colon ends a name, and leaves room for a step.
func (e *encoder) colon(b []byte) []byte {
	if b = append(b, ':'); e.flags.Has(option.SpaceAfterColon) {
		b = append(b, ' ')
	}
	return e.reserve(b, stepRoom)
}

// spread appends compact, valid text with the white space of the options.
func (e *encoder) spread(b, text []byte) []byte {
	depth := e.Depth
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"':
			n := scan.SkipValid(text[i:])
			b = append(b, text[i:i+n]...)
			i += n - 1
		case '[', '{':
			if b = append(b, c); text[i+1] == c+2 { // each closing bracket is two after its opening one
				b = append(b, c+2)
				i++
			} else {
				depth++
				b = e.space(b, depth)
			}
		case ']', '}':
			depth--
			b = append(e.newline(b, depth), c)
		case ',':
			b = e.space(append(b, c), depth)
		case ':':
			b = e.colon(b)
		default:
			b = append(b, c)
		}
	}
	return b
}
