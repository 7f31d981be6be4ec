package edit

import (
	"bytes"
	"slices"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

// A style is how a document is laid out, which new values follow.
type style struct {
	newline []byte
	indent  []byte // for one level
	colon   []byte
	space   []byte // after a comma within a line
}

// styleOf takes each habit from its first use in a value.
func styleOf(n *node) style {
	text := n.original()
	s := style{newline: []byte("\n"), indent: []byte("  "), colon: []byte(":")}
	if i := bytes.IndexAny(text, "\r\n"); i >= 0 {
		s.newline, s.colon, s.space = text[i:i+1], []byte(": "), []byte(" ")
		if bytes.HasPrefix(text[i:], []byte("\r\n")) {
			s.newline = text[i : i+2]
		}
	}
	if !n.isContainer() {
		return s
	}
	for child := range n.span.Children() {
		start, nameEnd := child.NameBounds()
		value, end := child.Bounds()
		if _, line, ok := splitAtLastLine(n.source[:start]); ok {
			s.indent = bytes.TrimLeft(line, "\r\n")
		}
		if colon := n.source[nameEnd:value]; isPlainColon(colon) {
			s.colon, s.space = colon, colon[bytes.IndexByte(colon, ':')+1:]
		} else if bytes.HasPrefix(n.source[end:], []byte(", ")) {
			s.colon, s.space = []byte(": "), []byte(" ")
		}
		break
	}
	return s
}

func isPlainColon(text []byte) bool { return string(bytes.Trim(text, blanks)) == ":" }

func (n *node) isContainer() bool { return n.first() == '[' || n.first() == '{' }

// hasChildren is about the original text.
func (n *node) hasChildren() bool {
	return n.isContainer() && nextToken(n.source, n.start+1) < n.end-1
}

// indentation returns the blanks that start the item's line, if the item is the first on it.
func (it *item) indentation() []byte {
	if !startsLine(it.lead) {
		return nil
	}
	return leadingBlanks(it.lead[bytes.LastIndexAny(it.lead, "\r\n")+1:])
}

// set gives an item a new value, unless it has that very value already.
func (d *document) set(it *item, value tree.Node) {
	text := []byte(value.String())
	if it.value != nil && it.value.first() == text[0] && bytes.Equal(compact(it.value.appendTo(nil)), text) {
		return
	}
	if d.wantsLines(it, value) {
		text, _ = value.AppendIndent(nil, string(it.indentation()), string(d.indent))
		text = bytes.ReplaceAll(text, []byte("\n"), d.newline)
	} else {
		text = d.appendSpaced(nil, text, parse(text).span)
	}
	it.value = parse(text)
}

// compact overwrites valid text with its compact form.
func compact(text []byte) []byte {
	_ = rawjson.BlankComments(text)
	text, _ = rawjson.Compact(text)
	return text
}

// wantsLines reports whether a new value should be spread over lines. It follows
// the value that it replaces, or the element next to it. Without such a model,
// only a list of scalars stays on one line.
func (d *document) wantsLines(it *item, value tree.Node) bool {
	model := it.value
	if model == nil && len(it.name) == 0 {
		if model = it.prev.value; model == nil {
			model = it.next.value
		}
	}
	switch {
	case it != d.root && !startsLine(it.lead):
		return false
	case model != nil && model.hasChildren():
		return bytes.ContainsAny(model.original(), "\r\n")
	case it == d.root:
		return false
	}
	for _, element := range value.Elements() {
		if element.Len() > 0 {
			return true
		}
	}
	return value.Kind() == tree.Object
}

// appendSpaced appends a value of the compact text src, with the style's spaces.
func (s style) appendSpaced(dst, src []byte, value rawjson.Span) []byte {
	copied, end := value.Bounds()
	for child := range value.Children() {
		start, nameEnd := child.NameBounds()
		dst = append(dst, src[copied:start]...) // a bracket or a comma
		if src[copied] == ',' {
			dst = append(dst, s.space...)
		}
		if nameEnd > start {
			dst = append(append(dst, src[start:nameEnd]...), s.colon...)
		}
		dst = s.appendSpaced(dst, src, child)
		_, copied = child.Bounds()
	}
	return append(dst, src[copied:end]...)
}

// adopt gives an item a value from elsewhere in the document, with its layout
// and comments, and shifts its lines to the item's indentation.
func (it *item) adopt(value *node, indentation []byte) {
	if own := it.indentation(); !bytes.Equal(own, indentation) {
		lf := []byte("\n")
		value = parse(bytes.ReplaceAll(value.appendTo(nil), slices.Concat(lf, indentation), slices.Concat(lf, own)))
	}
	it.value = value
}
