package wire

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// LeadingDigits returns the value and the number of the digits that the eight
// bytes of text in w start with.
func LeadingDigits(w uint64) (v uint64, n int) {
	w ^= zeros
	n = bits.TrailingZeros64(nonDigits(w)) >> 3
	return joinDigits(w << uint(64-8*n)), n
}

// JoinDigits returns the number that is head followed by the n <= 8 digits of tail.
func JoinDigits(head, tail uint64, n int) uint64 { return head*intPowers[n&15] + tail }

// ParseDigits reads a JSON integer of up to 19 digits, without a sign. For any other
// text size is 0. It checks no bounds: cap(src)-i must be at least 24.
func ParseDigits(src []byte, i int) (v uint64, size int) {
	v, size = LeadingDigits(mem.Load64(src, i))
	for n := size; n == 8 && size < 24; size += n {
		var tail uint64
		tail, n = LeadingDigits(mem.Load64(src, i+size))
		v = JoinDigits(v, tail, n)
	}
	if size > maxDigits || size > 1 && mem.Load8(src, i) == '0' {
		return 0, 0
	}
	return v, size
}

// EndsNumber has the bytes that may follow a number inside a container.
var EndsNumber = [256]bool{',': true, ']': true, '}': true, ' ': true, '\n': true, '\r': true, '\t': true}
