package tree

import (
	"slices"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// AppendCompact appends the value to dst without white space. Numbers, strings
// and names keep the text they were parsed from. It fails only for a [Missing] node.
func (n Node) AppendCompact(dst []byte) ([]byte, error) {
	if err := n.Err(); err != nil {
		return dst, err
	}
	return n.v.appendCompact(dst), nil
}

// AppendIndent is [Node.AppendCompact] with the layout of encoding/json's Indent:
// each child on a line of its own, after prefix and one indent per level.
func (n Node) AppendIndent(dst []byte, prefix, indent string) ([]byte, error) {
	text, err := n.AppendCompact(nil)
	if err != nil {
		return dst, err
	}
	var f scan.Formatter
	f.Reset(true, prefix, indent)
	return f.Append(dst, text), nil
}

// MarshalJSON returns the compact text. The zero Node gives null, and any other
// [Missing] node its error.
func (n Node) MarshalJSON() ([]byte, error) {
	if n.v == nil {
		return []byte("null"), nil
	}
	return n.AppendCompact(nil)
}

// String returns the compact text, or "<missing>".
func (n Node) String() string {
	if !n.Exists() {
		return "<missing>"
	}
	text := n.v.appendCompact(nil)
	if cap(text) > 4*len(text) { // it was mostly white space
		return string(text)
	}
	return mem.String(text)
}

func (v *value) appendCompact(dst []byte) []byte {
	if !v.isContainer() {
		return append(dst, v.text()...)
	}
	if !v.edited {
		return appendCompactText(dst, v.text())
	}
	c := v.children()
	if v.kind == Array {
		dst = append(dst, '[')
		for element := range c.all {
			dst = append(element.appendCompact(dst), ',')
		}
		return closeWith(dst, ']')
	}
	dst = append(dst, '{')
	for i := range c.members {
		m := &c.members[i]
		if m.value == nil {
			continue
		}
		if dst = append(dst, m.token...); m.token == "" {
			dst, _ = wire.AppendQuote(dst, m.name, 0)
		}
		dst = append(m.value.appendCompact(append(dst, ':')), ',')
	}
	return closeWith(dst, '}')
}

func appendCompactText(dst, text []byte) []byte {
	if kindOf[text[0]] < Array {
		return append(dst, text...)
	}
	dst = slices.Grow(dst, len(text))
	return dst[:len(dst)+scan.CompactValid(dst[len(dst):len(dst)+len(text)], text)]
}

// closeWith ends a container each of whose children was followed by a comma.
func closeWith(dst []byte, bracket byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, bracket)
}

// size estimates the length of v's text, counting unedited parts as they were written.
func (v *value) size() int64 {
	if !v.edited {
		return int64(len(v.text()))
	}
	c, size := v.children(), int64(2)
	for child := range c.all {
		size += child.size() + 1
	}
	for i := range c.members {
		size += int64(len(c.members[i].name)) + 3
	}
	return size
}
