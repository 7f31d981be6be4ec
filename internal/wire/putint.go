package wire

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// smallInts holds the text of each number below 1000, with its length in the
// top byte.
var smallInts = func() (table [1000]uint32) {
	for v := range table {
		n := 1 + bit(v >= 10) + bit(v >= 100)
		table[v] = uint32((SpreadDigits(uint64(v))|zeros)>>(64-8*n) | n<<24)
	}
	return table
}()

// PutInt is PutUint for a signed number.
func PutInt(dst []byte, i int, v int64) int {
	return putInteger(dst, i, uint64(v), v < 0)
}

// PutUint stores v in decimal at dst[i:] and returns the index after it. It
// checks no bounds: cap(dst)-i must be at least NumberRoom.
func PutUint(dst []byte, i int, v uint64) int {
	return putInteger(dst, i, v, false)
}

// putInteger serves both, so that each inlines to a single call.
func putInteger(dst []byte, i int, v uint64, negative bool) int {
	if negative {
		mem.Store8(dst, i, '-')
		i++
		v = -v
	}
	if v < 1000 {
		return PutSmall(dst, i, v)
	}
	if v < 1e8 {
		text, n := TrimZeros(SpreadDigits(v))
		mem.Store64(dst, i, text)
		return i + n
	}
	head := v / 1e8
	switch {
	case head < 1000:
		i = PutSmall(dst, i, head)
	case head < 1e8:
		text, n := TrimZeros(SpreadDigits(head))
		mem.Store64(dst, i, text)
		i += n
	default:
		top := v / 1e16
		text, n := TrimZeros(SpreadDigits(top))
		mem.Store64(dst, i, text)
		mem.Store64(dst, i+n, SpreadDigits(head-top*1e8)|zeros)
		i += n + 8
	}
	mem.Store64(dst, i, SpreadDigits(v-head*1e8)|zeros)
	return i + 8
}

// TrimZeros turns digits, not all zero, into text without leading zeros.
func TrimZeros(digits uint64) (text uint64, n int) {
	skip := bits.TrailingZeros64(digits) & 56
	return (digits | zeros) >> skip, 8 - skip>>3
}

// PutSmall is PutUint for v < 1000.
func PutSmall(dst []byte, i int, v uint64) int {
	text := smallInts[v]
	mem.Store32(dst, i, text)
	return i + int(text>>24)
}
