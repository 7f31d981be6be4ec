package wire

import "math/bits"

//go:generate go run ./_gen

// A word holds eight bytes of text, the first in its lowest byte.
const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
	zeros = '0' * ones
)

// triples holds the three decimal digits of each number below 1000, one in each
// byte. It is longer so that a mask can stand in for the bounds check.
var triples = func() (table [1024]uint32) {
	for v := range uint32(1000) {
		table[v] = v/100 | v/10%10<<8 | v%10<<16
	}
	return table
}()

// nextDigits returns the first eight decimal digits of a binary fraction, one in
// each byte, and the fraction that is left. Multiplying brings digits out in
// front of the point, so it takes half the multiplications that dividing would.
func nextDigits(frac uint64) (digits, rest uint64) {
	a, frac := bits.Mul64(frac, 100)
	b, frac := bits.Mul64(frac, 1000)
	c, frac := bits.Mul64(frac, 1000)
	return uint64(triples[a&1023])>>8 | uint64(triples[b&1023])<<16 | uint64(triples[c&1023])<<40, frac
}

// SpreadDigits returns the eight decimal digits of v < 1e8, one in each byte.
func SpreadDigits(v uint64) uint64 {
	a, frac := bits.Mul64(v, 1<<64/1_000_000+1)
	b, frac := bits.Mul64(frac, 1000)
	c, _ := bits.Mul64(frac, 1000)
	return uint64(triples[a&1023])>>8 | uint64(triples[b&1023])<<16 | uint64(triples[c&1023])<<40
}

// joinDigits is the inverse of SpreadDigits.
func joinDigits(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32
}

// nonDigits takes text XORed with zeros, and sets the high bit of the first
// byte that is not a digit. Later bytes may be marked wrongly.
func nonDigits(w uint64) uint64 {
	return (w + 0x76*ones | w) & highs
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// log2Pow10 returns floor(log2(10^p)) for every p in powers.
func log2Pow10(p int) int { return p * 217706 >> 16 }

// log10Pow2 returns floor(log10(2^e)) for every exponent of a float64.
func log10Pow2(e int) int { return e * 315653 >> 20 }

// bit turns a condition into a number, which the compiler does without a branch.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
