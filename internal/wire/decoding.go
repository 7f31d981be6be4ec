package wire

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// Special is special, for a decoder's own loops over short strings.
func Special(w uint64) uint64 { return special(w) }

// ParseDigits reads up to 19 digits of a JSON integer at src[i:], without a
// sign. It stops after a leading zero, and returns i as end if there is no digit.
func ParseDigits(src []byte, i int) (v uint64, end int) {
	end = i
	if i+16 <= len(src) {
		w := mem.Load64(src, i) ^ zeros
		if byte(w) == 0 {
			return 0, i + 1
		}
		if marks := nonDigits(w); marks != 0 {
			n := bits.TrailingZeros64(marks) >> 3
			return joinDigits(w << 8 << ((56 - 8*n) & 63)), i + n
		}
		v, w = joinDigits(w), mem.Load64(src, i+8)^zeros
		if marks := nonDigits(w); marks != 0 {
			n := bits.TrailingZeros64(marks) >> 3
			return v*smallPowers[n&7] + joinDigits(w<<8<<((56-8*n)&63)), i + 8 + n
		}
		v, end = v*1e8+joinDigits(w), i+16
	}
	for ; end < len(src) && end-i < 19 && isDigit(src[end]) && (v != 0 || end == i); end++ {
		v = 10*v + uint64(src[end]-'0')
	}
	return v, end
}

var smallPowers = [8]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

// ReadEscape decodes the valid escape at src[0], or the two of a surrogate pair.
func ReadEscape(src []byte) (r rune, size int) { return readEscape(src) }
