package yamljson

import (
	"cmp"
	"math/big"
	"regexp"
	"strconv"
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

// differsInOld matches the plain scalars that YAML 1.1 and 1.2 read as different values.
var differsInOld = regexp.MustCompile(`^(` + strings.Join([]string{
	`[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF`,                // booleans in 1.1
	`[-+]?(0b[01_]+|0x[0-9a-fA-F]*_[0-9a-fA-F_]*)|[-+]0x[0-9a-fA-F]+`, // numbers in 1.1
	`[-+]?([0-9][0-9]*_[0-9_]*(\.[0-9_]*)?|[0-9]*\.[0-9]*_[0-9_]*)([eE][-+][0-9]+)?`,
	`[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9_]*)?`,
	`0o[0-7]+|[-+]?([0-9]+[eE][-+]?|([0-9]+\.[0-9]*|\.[0-9]+)[eE])[0-9]+`, // numbers only in 1.2
}, "|") + `)$`)

// maxPrefixed bounds the digits that are converted to decimal, which takes more than linear time.
const maxPrefixed = 1000

func (c *converter) scalar(n *yaml.Node) error {
	if err := c.checkMark(n); err != nil {
		return err
	}
	tagged := n.Style&yaml.TaggedStyle != 0
	switch {
	case !tagged && n.Style != 0, n.Tag == "!", tagged && (n.Tag == "!!str" || n.Tag == "!!binary" || n.Tag == "!!timestamp"):
		c.quote(n.Value)
		return nil
	case tagged && n.Tag != "!!null" && n.Tag != "!!bool" && n.Tag != "!!int" && n.Tag != "!!float":
		return c.fault(n, "JSON has no form for the tag %.40q", n.Tag)
	}
	if c.isOld && !tagged && differsInOld.MatchString(n.Value) {
		return c.fault(n, "the document declares YAML 1.1, which reads %.40q differently from 1.2: quote it, or write true, false or plain decimal digits", n.Value)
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

// checkKey holds a key's tag to the rules for values, though every key becomes a string.
func (c *converter) checkKey(n *yaml.Node) error {
	if n.Style&yaml.TaggedStyle == 0 {
		return c.checkMark(n)
	}
	written := len(c.out)
	err := c.scalar(n)
	c.out = c.out[:written]
	return err
}

// checkMark refuses a byte-order mark outside quotes, as YAML 1.2 does.
func (c *converter) checkMark(n *yaml.Node) error {
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) == 0 && strings.Contains(n.Value, byteOrderMark) {
		return c.fault(n, strayMarkCause)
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
			return "", "", c.leadingZero(n)
		}
		return sign + whole, "!!int", nil
	}
	if fraction == "." {
		fraction = ".0"
	}
	return sign + cmp.Or(strings.TrimLeft(whole, "0"), "0") + fraction + exponent, "!!float", nil
}

// leadingZero refuses a number such as 0644. Whoever writes that means octal or
// text, so the advice keeps away from dropping the zero.
func (c *converter) leadingZero(n *yaml.Node) error {
	if value, err := strconv.ParseInt(n.Value, 8, 64); err == nil {
		return c.fault(n, "%.40s is octal to some YAML readers and decimal to others: write %d for the octal value, or quote it to keep the text", n.Value, value)
	}
	return c.fault(n, "%.40s starts with the zero of an octal number, and is text to some YAML readers and decimal to others: quote it to keep the text", n.Value)
}
