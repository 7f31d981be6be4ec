package yamljson

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/jink-json/jink/rawjson"
)

// The library writes only whole trees, in far more memory than their text takes.
// It is given a part once that has this many nodes or bytes of scalars.
const (
	partNodes = 1000
	partBytes = 256 << 10
)

// FromJSON writes the JSON text in r as one YAML document in block style, in
// memory that is bounded by the longest string and the names of open objects.
// It refuses what YAML cannot hold, which is what [rawjson.Strict] refuses.
func FromJSON(w io.Writer, r io.Reader) error {
	e := &encoder{w: w, open: []*yaml.Node{{Kind: yaml.DocumentNode}}}
	if err := rawjson.IndentTo(e, r, "", "", rawjson.Strict(), rawjson.ReadPastFault()); err != nil {
		return err
	}
	if err := e.add(e.line); err != nil {
		return err
	}
	text, err := e.dump()
	if err == nil {
		_, err = w.Write(text[e.printed:])
	}
	return err
}

// An encoder builds a tree from valid JSON that has each member, element and
// closing bracket on a line of its own, and prints it in parts.
type encoder struct {
	w            io.Writer
	line         []byte       // whose end has not come yet
	open         []*yaml.Node // the document, and the collections around the next value
	nodes, bytes int          // added since the last part
	printed      int          // bytes at the start of the tree's YAML that stand for earlier parts
}

func (e *encoder) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		e.line = append(e.line, piece...)
		if line, whole := bytes.CutSuffix(e.line, []byte("\n")); whole {
			if err := e.add(line); err != nil {
				return 0, err
			}
			e.line = e.line[:0]
		}
	}
	return len(p), nil
}

func (e *encoder) add(line []byte) error {
	if line[0] == ']' || line[0] == '}' {
		e.open = e.open[:len(e.open)-1]
		return nil
	}
	parent := e.open[len(e.open)-1]
	if len(parent.Content) > 0 && (e.nodes > partNodes+len(e.open) || e.bytes > partBytes) {
		if err := e.printPart(); err != nil {
			return err
		}
	}
	e.nodes, e.bytes = e.nodes+1, e.bytes+len(line)
	if parent.Kind == yaml.MappingNode {
		end := stringEnd(line, 0)
		parent.Content = append(parent.Content, stringNode(unquote(line[:end])))
		line = line[end+len(": "):]
	}
	n := valueNode(bytes.TrimSuffix(line, []byte(",")))
	if parent.Content = append(parent.Content, n); len(line) == 1 && n.Kind != yaml.ScalarNode {
		e.open = append(e.open, n)
	}
	return nil
}

// printPart prints the tree so far, and cuts it down to the open collections.
// Block style never looks ahead, so what is added later continues the same text.
func (e *encoder) printPart() error {
	// With a child after it, the last value is not written as the end of a document.
	innermost := e.open[len(e.open)-1]
	innermost.Content = append(innermost.Content, onlyChild(innermost, standIn)...)
	text, err := e.dump()
	if err != nil {
		return err
	}
	if _, err := e.w.Write(text[e.printed : bytes.LastIndexByte(text[:len(text)-1], '\n')+1]); err != nil {
		return err
	}
	child := standIn
	for _, n := range slices.Backward(e.open) {
		n.Content, child = onlyChild(n, child), n
	}
	text, err = e.dump()
	e.printed, e.nodes, e.bytes = len(text), 0, 0
	return err
}

// standIn takes the place of keys and values that have been printed.
var standIn = &yaml.Node{Kind: yaml.ScalarNode, Value: "x"}

func onlyChild(parent, child *yaml.Node) []*yaml.Node {
	if parent.Kind == yaml.MappingNode {
		return []*yaml.Node{standIn, child}
	}
	return []*yaml.Node{child}
}

func (e *encoder) dump() ([]byte, error) {
	return yaml.Dump(e.open[0].Content[0], yaml.WithV4Defaults(), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
}

func valueNode(token []byte) *yaml.Node {
	switch token[0] {
	case '[':
		return &yaml.Node{Kind: yaml.SequenceNode}
	case '{':
		return &yaml.Node{Kind: yaml.MappingNode}
	case '"':
		return stringNode(unquote(token))
	case 't', 'f', 'n':
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(token)}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: portableNumber(string(token))}
}

// portableNumber gives a number with an exponent the point and the sign without
// which YAML 1.1 takes it for a string.
func portableNumber(number string) string {
	i := strings.IndexAny(number, "eE")
	if i < 0 {
		return number
	}
	mantissa, exponent := number[:i], number[i+1:]
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if exponent[0] != '+' && exponent[0] != '-' {
		exponent = "+" + exponent
	}
	return mantissa + number[i:i+1] + exponent
}

// stringNode leaves a string unquoted only if no version of YAML reads it as another type.
func stringNode(s string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s, Style: yaml.DoubleQuotedStyle}
	if strings.IndexFunc(s, func(c rune) bool { return unicode.IsLetter(c) || c == '/' || c == '_' }) != 0 ||
		strings.ContainsFunc(s, func(c rune) bool { return c != '\n' && !unicode.IsPrint(c) }) {
		return n
	}
	switch strings.ToLower(s) {
	case "null", "true", "false", "y", "n", "yes", "no", "on", "off":
	default:
		if n.Style = 0; strings.Contains(s, "\n") {
			n.Style = yaml.LiteralStyle
		}
	}
	return n
}

// stringEnd returns the offset after the JSON string that starts at i.
func stringEnd(text []byte, i int) int {
	for i++; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i + 1
}

// unquote returns the content of a valid JSON string.
func unquote(token []byte) string {
	text, _ := rawjson.AppendUnquote(make([]byte, 0, 64), token)
	return string(text)
}
