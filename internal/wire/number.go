package wire

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// NumberLen returns the length of the JSON number at src[0], whatever follows
// it. If there is none, n is the offset of the fault: len(src) when the number
// is cut off.
func NumberLen(src []byte) (n int, ok bool) {
	if byteAt(src, 0) == '-' {
		n++
	}
	switch c := byteAt(src, n); {
	case !isDigit(c):
		return n, false
	case c != '0' && isDigit(byteAt(src, n+1)):
		n = skipDigits(src, n+2)
	default:
		n++
	}
	if byteAt(src, n) == '.' {
		if !isDigit(byteAt(src, n+1)) {
			return n + 1, false
		}
		n = skipDigits(src, n+2)
	}
	if byteAt(src, n)|0x20 == 'e' {
		_, n, ok = readExponent(src, n+1)
		return n, ok
	}
	return n, true
}

// byteAt returns src[i], or zero past the end.
func byteAt(src []byte, i int) byte {
	if uint(i) < uint(len(src)) {
		return src[i]
	}
	return 0
}

// skipDigits returns the index of the first byte from src[i] on that is not a digit.
func skipDigits(src []byte, i int) int {
	for ; i+8 <= len(src); i += 8 {
		if stop := nonDigits(mem.Load64(src, i) ^ zeros); stop != 0 {
			return i + bits.TrailingZeros64(stop)>>3
		}
	}
	for isDigit(byteAt(src, i)) {
		i++
	}
	return i
}

// hugeExponent is where readExponent stops counting.
const hugeExponent = 10000

// readExponent reads the sign and digits that follow an 'e'.
func readExponent(src []byte, i int) (exp, end int, ok bool) {
	sign := byteAt(src, i)
	i += int(bit(sign == '-') | bit(sign == '+'))
	for end = i; end < len(src) && isDigit(src[end]); end++ {
		exp = min(exp*10+int(src[end]-'0'), hugeExponent)
	}
	if sign == '-' {
		exp = -exp
	}
	return exp, end, end > i
}
