// Package decimal compares JSON numbers by their exact value, however many
// digits they or their exponents have, in linear time.
package decimal

import (
	"cmp"
	"strconv"
	"strings"
)

// A Number is ±0.digits × 10^exponent. Equal values have equal Numbers, and the
// zero Number is 0.
type Number struct {
	negative bool
	digits   string // no zero at either end
	exponent int64  // with huge, only its sign
	huge     string // the digits of an exponent of 10^18 or more
}

const hugeDigits = 19

// Parse reads a valid JSON number. The result may share memory with text.
func Parse(text string) Number {
	var n Number
	text, n.negative = strings.CutPrefix(text, "-")
	dot, end := -1, 0
	for ; end < len(text) && text[end] <= '9'; end++ {
		if text[end] == '.' {
			dot = end
		}
	}
	first, last := 0, end
	for first < last && text[first] <= '0' {
		first++
	}
	if first == last {
		return Number{}
	}
	for text[last-1] <= '0' {
		last--
	}
	if dot < 0 {
		dot = end
	}
	n.digits, n.exponent = text[first:last], int64(dot-first)
	if dot < first {
		n.exponent++
	} else if dot < last {
		n.digits = text[first:dot] + text[dot+1:last]
	}
	if end < len(text) {
		n.addExponent(text[end+1:])
	}
	return n
}

func (n *Number) addExponent(text string) {
	sign := int64(1)
	if text[0] == '-' {
		sign = -1
	}
	text = strings.TrimLeft(text, "+-0")
	if len(text) < hugeDigits {
		e, _ := strconv.ParseInt("0"+text, 10, 64)
		n.exponent += sign * e
		if magnitude := max(n.exponent, -n.exponent); magnitude >= 1e18 {
			n.exponent, n.huge = sign, strconv.FormatInt(magnitude, 10)
		}
		return
	}
	sum, carry := []byte("0"+text), sign*n.exponent
	for i := len(sum) - 1; carry != 0; i-- {
		carry += int64(sum[i] - '0')
		digit := (carry%10 + 10) % 10
		sum[i], carry = '0'+byte(digit), (carry-digit)/10
	}
	n.exponent, n.huge = sign, strings.TrimLeft(string(sum), "0")
	if len(n.huge) < hugeDigits {
		e, _ := strconv.ParseInt(n.huge, 10, 64)
		n.exponent, n.huge = sign*e, ""
	}
}

// IsInteger reports whether n has no fraction.
func (n Number) IsInteger() bool {
	if n.huge != "" {
		return n.exponent > 0
	}
	return n.exponent >= int64(len(n.digits))
}

func (n Number) sign() int {
	switch {
	case n.digits == "":
		return 0
	case n.negative:
		return -1
	}
	return 1
}

// Compare returns -1, 0 or 1 as a is less than, equal to or greater than b.
func Compare(a, b Number) int {
	if c := cmp.Compare(a.sign(), b.sign()); c != 0 {
		return c
	}
	c := compareExponents(a, b)
	if c == 0 {
		c = strings.Compare(a.digits, b.digits)
	}
	return a.sign() * c
}

func compareExponents(a, b Number) int {
	switch {
	case a.huge == "" && b.huge == "":
		return cmp.Compare(a.exponent, b.exponent)
	case a.huge == "":
		return -int(b.exponent)
	case b.huge == "" || a.exponent != b.exponent:
		return int(a.exponent)
	}
	return int(a.exponent) * cmp.Or(cmp.Compare(len(a.huge), len(b.huge)), strings.Compare(a.huge, b.huge))
}
