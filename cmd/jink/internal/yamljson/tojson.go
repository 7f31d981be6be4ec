package yamljson

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/jink-json/jink/rawjson"
)

const maxDepth = 10000

// A converter writes the library's nodes as JSON.
type converter struct {
	src    []byte
	isOld  bool // the document declares a version before 1.2
	out    []byte
	budget int64               // for output, and for the work of merging
	spent  int64               // by merging and by earlier documents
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
	if int64(len(c.out))+c.spent > c.budget {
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
	merges := false
	for i := range names {
		if isMergeKey(n.Content[2*i]) {
			if merges {
				return c.fault(n.Content[2*i], `duplicate key "<<": YAML readers differ on which wins; write one list, as in <<: [*first, *second], where the first wins`)
			}
			merges = true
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
		if err := c.checkKey(key); err != nil {
			return err
		}
		if _, twice := wins[key.Value]; twice {
			return c.fault(n.Content[2*i], "duplicate key %.40q", key.Value)
		}
		if names[i], wins[key.Value] = key.Value, !taken[key.Value]; taken[key.Value] {
			c.spent += int64(len(key.Value)) + 1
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
	c.spent++
	sources := []*yaml.Node{value}
	if list, err := c.follow(value); err != nil {
		return err
	} else if list.Kind == yaml.SequenceNode {
		if err := c.enter(list); err != nil { // for its tag
			return err
		}
		delete(c.open, list)
		sources = list.Content
	}
	for _, source := range sources {
		c.spent++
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
