package wire

//go:generate go run ./_gen

// A word holds eight bytes of text, the first in its lowest byte.
const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
	zeros = '0' * ones
)

// spreadDigits returns the eight decimal digits of v < 1e8, one in each byte.
// Each step divides every lane at once, by multiplying with a reciprocal, and
// puts the remainders in the upper halves.
func spreadDigits(v uint64) uint64 {
	v = v<<32 - (v*109951163>>40)*(10000<<32-1)
	v = v<<16 - (v*10486>>20&0x7f0000007f)*(100<<16-1)
	return v<<8 - (v*103>>10&0x000f000f000f000f)*(10<<8-1)
}

// joinDigits is the inverse of spreadDigits.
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
