package wire

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/jink-json/jink/internal/mem"
)

// maxDigits is how many decimal digits always fit in a uint64.
const maxDigits = 19

var (
	intPowers   = [16]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8} // longer, so that a mask bounds the index
	exactPowers = [...]float64{
		1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
		1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
	}
)

// ParseFloat64 checks and converts the JSON number at src[i:], and returns the
// index after it, or of the fault if there is no number. The value is strconv's,
// bit for bit: out of range gives an infinity.
func ParseFloat64(src []byte, i int) (f float64, end int, ok bool) {
	start := i
	if i+8 > len(src) {
		return parseNearEnd(src, start)
	}
	if mem.Load8(src, i) == '-' {
		i++
	}
	first := i
	mant := digitAt(src, i)
	if mant > 9 {
		return 0, i, false
	}
	i++

	// The integer part is mostly short, so it starts byte by byte. d is always
	// the byte at i. With too many digits, mant wraps around.
	d := digitAt(src, i)
	if d <= 9 && mant != 0 {
		mant, i, d = mant*10+d, i+1, digitAt(src, i+1)
		if d <= 9 {
			mant, i, d = mant*10+d, i+1, digitAt(src, i+1)
			for d <= 9 {
				if i+9 > len(src) {
					return parseNearEnd(src, start)
				}
				w := mem.Load64(src, i) ^ zeros
				if stop := nonDigits(w); stop != 0 {
					mant, i = lastDigits(mant, i, w, stop)
				} else {
					mant, i = mant*1e8+joinDigits(w), i+8
				}
				d = digitAt(src, i)
			}
		}
	}

	exp := 0
	if d == '.'^'0' {
		i++
		first++
		point := i
		for {
			if i+8 > len(src) {
				return parseNearEnd(src, start)
			}
			w := mem.Load64(src, i) ^ zeros
			if stop := nonDigits(w); stop != 0 {
				mant, i = lastDigits(mant, i, w, stop)
				break
			}
			mant, i = mant*1e8+joinDigits(w), i+8
		}
		if exp = point - i; exp == 0 {
			return 0, i, false
		}
		d = digitAt(src, i)
	} else if d|0x20 != 'e'^'0'|0x20 && i-first < maxDigits {
		if first != start {
			return -float64(int64(mant)), i, true
		}
		return float64(int64(mant)), i, true
	}

	if i-first > maxDigits && significantDigits(src[start:i]) > maxDigits {
		return parseRare(src, start, 64)
	}
	if d|0x20 == 'e'^'0'|0x20 {
		var e int
		if e, i, ok = readExponent(src, i+1); !ok || max(e, -e) == hugeExponent {
			return parseRare(src, start, 64)
		}
		exp += e
	}
	sign := bit(mem.Load8(src, start) == '-') << 63

	// Clinger: both operands are exact, so one division rounds rightly. That
	// holds up to 2^53, but a lower bound keeps numbers of full precision all
	// on one side of the branch.
	if mant < 1<<40 && uint(-exp) < uint(len(exactPowers)) {
		return withSign(float64(int64(mant))/exactPowers[-exp], sign), i, true
	}
	if mant == 0 || uint(exp-minPower) >= uint(len(powers)) {
		return parseRare(src, start, 64)
	}

	// Eisel and Lemire: the top word of mant * 10^exp is short by less than
	// four, which matters only beside the midpoint of two floats.
	size := bits.Len64(mant | 1)
	mant <<= uint(64-size) & 63
	power := &powers[exp-minPower]
	hi, lo := bits.Mul64(mant, power.hi)
	full := hi >> 63
	top := hi + hi&(full-1)
	if (top-0x3fc)&0x7ff <= 4 {
		extra, _ := bits.Mul64(mant, power.lo)
		lo, carry := bits.Add64(lo, extra, 0)
		if lo+2 < 4 || lo+(1<<63+2) < 4 {
			return parseRare(src, start, 64)
		}
		top = hi + carry
		if full == 0 {
			top = top<<1 | lo>>63
		}
	}
	// The mantissa's leading bit, and any carry from rounding, add to the exponent.
	biased := log2Pow10(exp) + size + int(full) + 1021
	if uint(biased) > 0x7fd {
		return parseRare(src, start, 64)
	}
	return math.Float64frombits(uint64(biased)<<52 + (top>>10+1)>>1 | sign), i, true
}

// ParseFloat32 is ParseFloat64 for a float32.
func ParseFloat32(src []byte, i int) (f float32, end int, ok bool) {
	wide, end, ok := ParseFloat64(src, i)
	// Rounding twice goes wrong only if the first rounding lands on the midpoint
	// of two float32s. Outside their normal range the midpoints lie elsewhere.
	raw := math.Float64bits(wide)
	if raw&(1<<29-1) == 1<<28 || raw>>52&0x7ff-(1023-126) > 126+126 && wide != 0 {
		wide, end, ok = parseRare(src, i, 32)
	}
	return float32(wide), end, ok
}

// digitAt returns the value of the digit src[i], and more than 9 for any other
// byte. It checks no bounds.
func digitAt(src []byte, i int) uint64 { return uint64(mem.Load8(src, i)) ^ '0' }

// lastDigits takes the word at i, XORed with zeros, and its nonDigits. It adds
// the leading digits to mant and steps over them.
func lastDigits(mant uint64, i int, w, stop uint64) (uint64, int) {
	at := uint(bits.TrailingZeros64(stop)) & 63
	return mant*intPowers[at>>3] + joinDigits(w<<8<<(at^63)), i + int(at>>3)
}

// parseNearEnd pads a number that has less than a word of input after it.
func parseNearEnd(src []byte, i int) (f float64, end int, ok bool) {
	var padded [48]byte
	if len(src)-i > len(padded)-9 {
		return parseRare(src, i, 64)
	}
	copy(padded[:], src[i:])
	f, n, ok := ParseFloat64(padded[:], 0)
	return f, i + n, ok
}

func withSign(f float64, sign uint64) float64 {
	return math.Float64frombits(math.Float64bits(f) | sign)
}

// significantDigits returns at least the number of digits in a number without
// an exponent, from the first that is not zero.
func significantDigits(number []byte) int {
	for len(number) > 0 && number[0] <= '0' { // '-', '.' or '0'
		number = number[1:]
	}
	return len(number)
}

// parseRare handles numbers that are very long, at the ends of the range, or
// too close to call.
func parseRare(src []byte, i, size int) (f float64, end int, ok bool) {
	n, ok := NumberLen(src[i:])
	if ok {
		// The only error left is one of range, which the infinity reports.
		f, _ = strconv.ParseFloat(mem.String(src[i:i+n]), size)
	}
	return f, i + n, ok
}
