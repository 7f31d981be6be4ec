package decimal

import (
	"math"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// IsRounded reports whether text is a whole number that f, the nearest float
// of so many bits, does not give back. Its shortest digits count as given back, since encoders write
// a large float so. A number such as 6.02e23, whose digits end before its units, counts as a measurement.
func IsRounded(text string, f float64, bits int) bool {
	if holdsAllIntegersTo(f, bits) || !isNumber(text) {
		return false
	}
	n := Parse(text)
	if !n.IsInteger() || n == spell(f, 'f', 0, bits) || n == spell(f, 'e', -1, bits) {
		return false
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	written := len(strings.TrimLeft(strings.Replace(mantissa, ".", "", 1), "-0"))
	return int64(written) >= n.exponent
}

// IsRoundedInAny is IsRounded for a value that has no declared type. Digits without an exponent
// are then probably an ID, which has to be exact.
func IsRoundedInAny(text string, f float64) bool {
	if holdsAllIntegersTo(f, 64) || hasExponent(text) || !isNumber(text) {
		return IsRounded(text, f, 64)
	}
	n := Parse(text)
	return n.IsInteger() && n != spell(f, 'f', 0, 64)
}

func holdsAllIntegersTo(f float64, bits int) bool {
	return math.Abs(f) < 1<<24 || bits == 64 && math.Abs(f) < 1<<53
}

func isNumber(text string) bool {
	size, ok := wire.NumberLen(mem.Bytes(text))
	return ok && size == len(text)
}

func hasExponent(text string) bool { return strings.ContainsAny(text, "eE") }

func spell(f float64, format byte, precision, bits int) Number {
	return Parse(strconv.FormatFloat(f, format, precision, bits))
}
