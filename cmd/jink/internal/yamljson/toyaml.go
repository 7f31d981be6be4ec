package yamljson

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/jink-json/jink/tree"
)

// AppendYAML appends a value as one YAML document in block style.
func AppendYAML(dst []byte, value tree.Node) ([]byte, error) {
	text, err := yaml.Dump(node(value), yaml.WithV4Defaults(), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	return append(dst, text...), err
}

func node(value tree.Node) *yaml.Node {
	n := new(yaml.Node)
	switch value.Kind() {
	case tree.Array:
		n.Kind = yaml.SequenceNode
		for _, element := range value.Elements() {
			n.Content = append(n.Content, node(element))
		}
	case tree.Object:
		n.Kind = yaml.MappingNode
		for name, member := range value.Members() {
			n.Content = append(n.Content, stringNode(name), node(member))
		}
	case tree.String:
		s, _ := value.AsString() // cannot fail for this kind
		return stringNode(s)
	default:
		n.Kind, n.Value = yaml.ScalarNode, value.String()
	}
	return n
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
