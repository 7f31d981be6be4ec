package wire

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// NonDigits marks the first byte of the text in w that is not a digit, if there is one.
func NonDigits(w uint64) (stop uint64) { return nonDigits(w ^ zeros) }

// EightDigits returns the value of w, which is all digits.
func EightDigits(w uint64) uint64 { return joinDigits(w ^ zeros) }

// FewDigits returns the value and the number of the digits of w before its stop, which is not 0.
func FewDigits(w, stop uint64) (v uint64, n int) {
	at := uint(bits.TrailingZeros64(stop)) & 63
	return joinDigits((w ^ zeros) << 8 << (at ^ 63)), int(at >> 3)
}

// JoinDigits returns the number that is head followed by the n < 8 digits of tail.
func JoinDigits(head, tail uint64, n int) uint64 { return head*intPowers[n&15] + tail }

// ParseDigits reads a JSON integer of up to 19 digits, without a sign. For any other
// text size is 0. It checks no bounds: cap(src)-i must be at least 24.
func ParseDigits(src []byte, i int) (v uint64, size int) {
	for ; size < 24; size += 8 {
		w := mem.Load64(src, i+size)
		if stop := NonDigits(w); stop != 0 {
			tail, n := FewDigits(w, stop)
			v, size = JoinDigits(v, tail, n), size+n
			break
		}
		v = v*1e8 + EightDigits(w)
	}
	if size > maxDigits || size > 1 && mem.Load8(src, i) == '0' {
		return 0, 0
	}
	return v, size
}

// EndsNumber has the bytes that may follow a number inside a container.
var EndsNumber = [256]bool{',': true, ']': true, '}': true, ' ': true, '\n': true, '\r': true, '\t': true}
