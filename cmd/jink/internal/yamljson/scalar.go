package yamljson

import (
	"cmp"
	"math/big"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// The numbers of YAML 1.2's core schema. The library's own resolution is not
// used: it passes numbers through float64, and follows YAML 1.1 in places.
var (
	decimal   = regexp.MustCompile(`^\+?(-?)([0-9]*)(\.[0-9]*)?([eE][-+]?[0-9]+)?$`)
	prefixed  = regexp.MustCompile(`^0(x[0-9a-fA-F]+|o[0-7]+)$`)
	notFinite = regexp.MustCompile(`^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)
)

// maxPrefixed bounds the digits that are converted to decimal, which takes more than linear time.
const maxPrefixed = 1000

func (c *converter) scalar(n *yaml.Node) error {
	tagged := n.Style&yaml.TaggedStyle != 0
	switch {
	case !tagged && n.Style != 0, n.Tag == "!", tagged && (n.Tag == "!!str" || n.Tag == "!!binary" || n.Tag == "!!timestamp"):
		c.quote(n.Value)
		return nil
	case tagged && n.Tag != "!!null" && n.Tag != "!!bool" && n.Tag != "!!int" && n.Tag != "!!float":
		return c.fault(n, "JSON has no form for the tag %.40q", n.Tag)
	}
	text, tag, err := c.resolve(n)
	switch {
	case err != nil:
		return err
	case tagged && tag != n.Tag && (tag != "!!int" || n.Tag != "!!float"):
		return c.fault(n, "%.40q is not a valid %s", n.Value, n.Tag)
	case tag == "!!str":
		c.quote(n.Value)
	default:
		c.out = append(c.out, text...)
	}
	return nil
}

// resolve returns the tag of a plain scalar and, unless it is a string, its JSON text.
func (c *converter) resolve(n *yaml.Node) (text, tag string, err error) {
	s := n.Value
	switch s {
	case "", "~", "null", "Null", "NULL":
		return "null", "!!null", nil
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return strings.ToLower(s), "!!bool", nil
	}
	if strings.IndexByte("+-.0123456789", s[0]) < 0 {
		return "", "!!str", nil
	}
	if notFinite.MatchString(s) {
		return "", "", c.fault(n, "JSON has no form for %s; quote it to get a string", s)
	}
	if prefixed.MatchString(s) {
		if len(s) > maxPrefixed {
			return "", "", c.fault(n, "the number is longer than %d digits; quote it to get a string", maxPrefixed)
		}
		i, _ := new(big.Int).SetString(s, 0)
		return i.String(), "!!int", nil
	}
	parts := decimal.FindStringSubmatch(s)
	if parts == nil || strings.HasPrefix(s, "+-") || parts[2] == "" && len(parts[3]) < 2 {
		return "", "!!str", nil
	}
	sign, whole, fraction, exponent := parts[1], parts[2], parts[3], parts[4]
	if fraction == "" && exponent == "" {
		if len(whole) > 1 && whole[0] == '0' {
			return "", "", c.fault(n, "%.40s is octal to some YAML readers and decimal to others: drop the leading zero, write 0o for octal, or quote it", s)
		}
		return sign + whole, "!!int", nil
	}
	if fraction == "." {
		fraction = ".0"
	}
	return sign + cmp.Or(strings.TrimLeft(whole, "0"), "0") + fraction + exponent, "!!float", nil
}
