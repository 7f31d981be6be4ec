// Package yamljson converts between YAML and JSON text, keeping the order of
// members and the digits of numbers.
package yamljson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/jink-json/jink/rawjson"
)

const (
	maxDepth = 10000
	// Aliases may expand a file to minBudget bytes plus growth times its size.
	minBudget = 4 << 20
	growth    = 32
)

// ToJSON returns the JSON form of a YAML stream: its one document, or an array
// of its several. Plain scalars are read by the core schema of YAML 1.2, and
// merge keys are applied. The error is an [*Error].
func ToJSON(src []byte) ([]byte, error) {
	if err := checkCharacters(src); err != nil {
		return nil, err
	}
	docs, err := load(src)
	if err != nil {
		return nil, err
	}
	root := &yaml.Node{Kind: yaml.SequenceNode, Content: docs}
	switch len(docs) {
	case 0:
		return nil, errorAt(src, 1, 1, "the input holds no YAML document")
	case 1:
		root = docs[0]
	}
	if root.Style == 0 && strings.Contains(root.Value, ":"+noBreakSpace) {
		return nil, errorAt(src, root.Line, root.Column, noBreakCause)
	}
	c := &converter{src: src, budget: minBudget + growth*int64(len(src)), open: map[*yaml.Node]bool{}}
	if err := c.value(root); err != nil {
		return nil, err
	}
	return c.out, nil
}

// checkCharacters finds what the YAML reader would refuse without saying where.
func checkCharacters(src []byte) error {
	line, column := 1, 1
	for rest := src; len(rest) > 0; column++ {
		c, n := utf8.DecodeRune(rest)
		switch {
		case c == utf8.RuneError && n == 1:
			return errorAt(src, line, column, "the text is not UTF-8: it may be in a legacy encoding such as Windows-1252")
		case c == '\n':
			line, column = line+1, 0
		case c < ' ' && c != '\t' && c != '\r':
			return errorAt(src, line, column, fmt.Sprintf("YAML does not allow the control character %U", c))
		}
		rest = rest[n:]
	}
	return nil
}

// load returns the root of each document. It leaves out the empty ones that a
// stray "---" makes, which are common in files that were joined.
func load(src []byte) ([]*yaml.Node, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(src))
	var docs []*yaml.Node
	for err == nil {
		var doc yaml.Node
		if err = loader.Load(&doc); err == nil && len(doc.Content) > 0 {
			if root := doc.Content[0]; root.Kind != yaml.ScalarNode || root.Value != "" || root.Style != 0 {
				docs = append(docs, root)
			}
		}
	}
	if err == io.EOF {
		return docs, nil
	}
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return nil, errorAt(src, 1, 1, err.Error())
	}
	cause := e.Message
	if e.ContextMsg != "" && e.ContextMark.Line > 0 && e.ContextMark.Line != e.Mark.Line {
		cause += fmt.Sprintf(" (%s from line %d)", e.ContextMsg, e.ContextMark.Line)
	}
	fault := errorAt(src, e.Mark.Line, e.Mark.Column, cause)
	switch line := strings.TrimLeft(fault.Excerpt, " "); {
	case strings.HasPrefix(line, "\t"):
		fault.Cause += "; YAML is indented with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		fault.Cause += "; remove the Markdown code fence around the YAML"
	case bytes.Contains(src, []byte(":"+noBreakSpace)):
		fault.Cause += "; " + noBreakCause
	}
	return nil, fault
}

// Text copied from a web page has no-break spaces, which YAML reads as letters.
const (
	noBreakSpace = "\u00a0"
	noBreakCause = "a no-break space (U+00A0) stands where YAML needs a plain one"
)

type converter struct {
	src    []byte
	out    []byte
	budget int64               // for output, and for the work of merging
	merged int64               // the part of it that merging has used
	open   map[*yaml.Node]bool // the collections being converted or merged
}

func (c *converter) fault(n *yaml.Node, format string, args ...any) error {
	return errorAt(c.src, n.Line, n.Column, fmt.Sprintf(format, args...))
}

// enter checks the limits before a collection is used. The caller leaves by deleting it from c.open.
func (c *converter) enter(n *yaml.Node) error {
	switch {
	case c.open[n]:
		return c.fault(n, "the value holds an alias of itself")
	case len(c.open) == maxDepth:
		return c.fault(n, "nesting is deeper than %d", maxDepth)
	case n.Style&yaml.TaggedStyle != 0 && !slices.Contains([]string{"!!map", "!!seq", "!!set", "!!omap"}, n.Tag):
		return c.fault(n, "JSON has no form for the tag %.40q", n.Tag)
	}
	c.open[n] = true
	return nil
}

// follow returns the node that n stands for, while the budget lasts.
func (c *converter) follow(n *yaml.Node) (*yaml.Node, error) {
	if int64(len(c.out))+c.merged > c.budget {
		return nil, c.fault(n, "aliases expand the input past the limit of %d bytes", c.budget)
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias, nil
	}
	return n, nil
}

func (c *converter) value(n *yaml.Node) error {
	n, err := c.follow(n)
	switch {
	case err != nil:
		return err
	case n.Kind == yaml.ScalarNode:
		return c.scalar(n)
	case n.Kind == yaml.MappingNode:
		return c.mapping(n)
	}
	if err := c.enter(n); err != nil {
		return err
	}
	defer delete(c.open, n)
	c.out = append(c.out, '[')
	for i, element := range n.Content {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		if err := c.value(element); err != nil {
			return err
		}
	}
	c.out = append(c.out, ']')
	return nil
}

func (c *converter) mapping(n *yaml.Node) error {
	c.out = append(c.out, '{')
	start := len(c.out)
	err := c.members(n, map[string]bool{}, func(name string, value *yaml.Node) error {
		if len(c.out) > start {
			c.out = append(c.out, ',')
		}
		c.quote(name)
		c.out = append(c.out, ':')
		return c.value(value)
	})
	c.out = append(c.out, '}')
	return err
}

func isMergeKey(key *yaml.Node) bool {
	return key.Kind == yaml.ScalarNode && key.Value == "<<" && (key.Style == 0 || key.Style&yaml.TaggedStyle != 0 && key.Tag == "!!merge")
}

// members visits a mapping's members whose names are not yet taken. Merged
// members stand where their "<<" does, and yield to the mapping's own.
func (c *converter) members(n *yaml.Node, taken map[string]bool, visit func(string, *yaml.Node) error) error {
	if err := c.enter(n); err != nil {
		return err
	}
	defer delete(c.open, n)
	wins := map[string]bool{} // has every name of this mapping
	names := make([]string, len(n.Content)/2)
	for i := range names {
		if isMergeKey(n.Content[2*i]) {
			continue
		}
		key, err := c.follow(n.Content[2*i])
		if err != nil {
			return err
		}
		if key.Kind != yaml.ScalarNode {
			return c.fault(key, "JSON has no form for a key that is a mapping or a sequence")
		}
		if key.Style == 0 && strings.HasPrefix(key.Value, noBreakSpace) {
			return c.fault(key, noBreakCause)
		}
		if _, twice := wins[key.Value]; twice {
			return c.fault(n.Content[2*i], "duplicate key %.40q", key.Value)
		}
		if names[i], wins[key.Value] = key.Value, !taken[key.Value]; taken[key.Value] {
			c.merged += int64(len(key.Value)) + 1
		}
		taken[key.Value] = true
	}
	for i, name := range names {
		var err error
		if isMergeKey(n.Content[2*i]) {
			err = c.merge(n.Content[2*i+1], taken, visit)
		} else if wins[name] {
			err = visit(name, n.Content[2*i+1])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) merge(value *yaml.Node, taken map[string]bool, visit func(string, *yaml.Node) error) error {
	c.merged++
	sources := []*yaml.Node{value}
	if list, err := c.follow(value); err != nil {
		return err
	} else if list.Kind == yaml.SequenceNode {
		sources = list.Content
	}
	for _, source := range sources {
		c.merged++
		mapping, err := c.follow(source)
		if err != nil {
			return err
		}
		if mapping.Kind != yaml.MappingNode {
			return c.fault(source, "only a mapping can be merged with <<")
		}
		if err := c.members(mapping, taken, visit); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) quote(s string) { c.out = rawjson.AppendQuote(c.out, s) }
