package wire

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/jink-json/jink/internal/mem"
)

// The shortest digits are found as in Raffaello Giulietti's Schubfach and Junekey
// Jeon's Dragonbox, with one scaling as in Yaoyuan Guo's yy and Victor
// Zverovich's Zmij.
//
// The float is scaled by the power of ten that brings the gap to its neighbours
// into [0.1, 1). At most one integer then lies within half a gap of it. If one
// does, that is the shortest decimal, once its trailing zeros are cut. If none
// does, the nearest tenth is. For numbers of everyday size the scaling is exact
// in 64 bits. What is too close to call goes to strconv.

// scaledHalfGap returns half of 2^exp, scaled as above, as a 128-bit fraction.
func scaledHalfGap(exp int) (hi, lo uint64) {
	p := ^log10Pow2(exp)
	power := &powers[p-minPower]
	shift := uint(exp+log2Pow10(p)) & 63 // 64 less the shift to the right, which is 1 to 4
	return power.hi >> (-shift & 63), power.hi<<shift | power.lo>>(-shift&63)
}

// exactHalfGaps holds scaledHalfGap(-1-i) as long as 60 bits hold all of it. It
// serves each float64 from about 1e-10 that has a fraction. An end of such a
// float's interval is never an integer, so it does not matter whether it counts.
var exactHalfGaps = func() (table [84]uint64) {
	for i := range table {
		table[i], _ = scaledHalfGap(^i)
	}
	return table
}()

// doubt is well above the error of an inexact fraction.
const doubt = 1 << 6

// scaleInexact multiplies top by scaledHalfGap(exp). It is not sure if an end of
// the interval is close to an integer.
func scaleInexact(top uint64, exp int) (whole, frac, halfGap uint64, sure bool) {
	halfGap, low := scaledHalfGap(exp)
	extra, _ := bits.Mul64(top, low)
	whole, frac = bits.Mul64(top, halfGap)
	frac, carry := bits.Add64(frac, extra, 0)
	return whole + carry, frac, halfGap, frac+doubt > 2*doubt && frac-2*halfGap+doubt > 2*doubt
}

// lastDigit takes the fraction of the top of the interval. It returns zero if the
// interval holds an integer, and otherwise the tenth nearest to its middle. It is
// not sure near a tie, or where it matters that the gap below a power of two is
// half as wide.
func lastDigit(frac, halfGap uint64, powerOfTwo bool) (tenth uint64, sure bool) {
	rounded := (frac-halfGap)>>4*10 + (1<<59 + doubt)
	tenth = rounded >> 60
	if frac < 2*halfGap {
		tenth = 0
	}
	return tenth, rounded<<4 > 32*doubt && (!powerOfTwo || frac <= halfGap+halfGap>>2)
}

// PutFloat64 stores the finite f at dst[i:] as encoding/json does, and returns
// the index after it. It checks no bounds: cap(dst)-i must be at least
// NumberRoom.
func PutFloat64(dst []byte, i int, f float64) int {
	raw := math.Float64bits(f)
	mem.Store8(dst, i, '-')
	i += int(raw >> 63)
	exp := int(raw<<1>>53) - 1075
	// Beyond 2^53, a whole number may have a shorter form that ends in zeros.
	if whole := int64(f); float64(whole) == f && exp <= 0 {
		return PutUint(dst, i, uint64(max(whole, -whole)))
	}

	// whole and frac are the top of the interval that rounds to f.
	stored := raw << 12
	top := stored>>11 | 1<<53 | 1
	var whole, frac, halfGap uint64
	sure := false
	if uint(^exp) < uint(len(exactHalfGaps)) {
		halfGap = exactHalfGaps[^exp]
		whole, frac = bits.Mul64(top, halfGap)
	} else if whole, frac, halfGap, sure = scaleInexact(top, max(exp, -1074)); !sure || exp == -1075 {
		return putRare(dst, i, f, 64)
	}
	last, sure := lastDigit(frac, halfGap, stored == 0)
	if !sure {
		return putRare(dst, i, f, 64)
	}

	// whole has 15 or 16 digits.
	lead, point := int(bit(whole < 1e15)), 17+log10Pow2(exp)
	frac, _ = bits.Mul64(whole<<11|16, 1<<117/10_000_000_000_000_000) // whole/1e16, rounded up
	head, frac := nextDigits(frac)

	// The first two layouts of putDecimal are repeated here. That saves a call, and
	// lets a short number skip its second eight digits.
	row, text := i-lead, head|zeros
	switch {
	case lead < point && point < 8:
		mem.Store64(dst, i, text>>(uint(8*lead)&63))
		mem.Store8(dst, row+point, '.')
		row++
		mem.Store64(dst, row+point, text>>(uint(8*point)&63))
	case uint(lead-point) < 6:
		mem.Store64(dst, i, zeros^('0'^'.')<<8)
		row = i + 2 - point
		mem.Store64(dst, row+lead, text>>(uint(8*lead)&63))
	default:
		tail, _ := nextDigits(frac)
		return putDecimal(dst, i, head, tail, last, lead, point)
	}
	if frac>>37|last == 0 { // what is left is below 1e-8
		return row + usedDigits(head)
	}
	tail, _ := nextDigits(frac)
	mem.Store64(dst, row+8, tail|zeros)
	mem.Store8(dst, row+16, byte(last)|'0')
	n := usedDigits(tail)
	if last != 0 {
		n = 9
	}
	return row + 8 + n
}

// PutFloat32 is PutFloat64 with the shortest digits that identify a float32.
func PutFloat32(dst []byte, i int, f float32) int {
	raw := math.Float32bits(f)
	mem.Store8(dst, i, '-')
	i += int(raw >> 31)
	exp := int(raw<<1>>24) - 150
	if whole := int64(f); float32(whole) == f && exp <= 0 {
		return PutUint(dst, i, uint64(max(whole, -whole)))
	}

	stored := raw << 9
	top := uint64(stored>>8 | 1<<24 | 1)
	var whole, frac, halfGap uint64
	sure := false
	if uint(^exp) < uint(len(exactHalfGaps)) {
		halfGap = exactHalfGaps[^exp]
		whole, frac = bits.Mul64(top, halfGap)
	} else if whole, frac, halfGap, sure = scaleInexact(top, exp); !sure || exp == -150 {
		return putRare(dst, i, float64(f), 32)
	}
	last, sure := lastDigit(frac, halfGap, stored == 0)
	if !sure {
		return putRare(dst, i, float64(f), 32)
	}

	// whole has six to eight digits.
	lead := int(bit(whole < 1e6) + bit(whole < 1e7))
	return putDecimal(dst, i, SpreadDigits(whole), last, 0, lead, 9+log10Pow2(exp))
}

// putDecimal stores a row of 17 digits: eight each in head and tail, then last.
// It leaves out the lead zeros in front and all those at the end. The decimal
// point comes after the given number of them. Later stores overwrite what
// earlier ones put too far, so that no text is read back or moved.
func putDecimal(dst []byte, i int, head, tail, last uint64, lead, point int) int {
	final, n := head, 0
	if tail != 0 {
		final, n = tail, 8
	}
	n += usedDigits(final)
	if last != 0 {
		n = 17
	}
	head |= zeros
	tail |= zeros
	last |= '0'
	start := head >> (uint(8*lead) & 63)
	row := i - lead // where the row would begin

	switch {
	case lead < point && point < 8:
		mem.Store64(dst, i, start)
		mem.Store8(dst, row+point, '.')
		mem.Store64(dst, row+point+1, head>>(uint(8*point)&63))
		mem.Store64(dst, row+9, tail)
		mem.Store8(dst, row+17, byte(last))
		return row + n + 1

	case uint(lead-point) < 6:
		mem.Store64(dst, i, zeros^('0'^'.')<<8)
		row = i + 2 - point
		mem.Store64(dst, row+lead, start)
		mem.Store64(dst, row+8, tail)
		mem.Store8(dst, row+16, byte(last))
		return row + n

	case uint(point-lead) <= 21:
		mem.Store64(dst, i, start)
		mem.Store64(dst, row+8, tail)
		if point >= n {
			mem.Store64(dst, row+16, zeros|last)
			return row + point
		}
		mem.Store8(dst, row+point, '.')
		mem.Store64(dst, row+point+1, tail>>(uint(8*point)&63))
		mem.Store8(dst, row+17, byte(last))
		return row + n + 1
	}

	mem.Store64(dst, i+1, start)
	mem.Store8(dst, i, byte(start))
	mem.Store8(dst, i+1, '.')
	mem.Store64(dst, row+9, tail)
	mem.Store8(dst, row+17, byte(last))
	i = row + n + int(bit(n > lead+1))
	exp := point - lead - 1
	mem.Store16(dst, i, 'e'|('+'+('-'-'+')*uint16(bit(exp < 0)))<<8)
	text := smallInts[max(exp, -exp)]
	mem.Store32(dst, i+2, text)
	return i + 2 + int(text>>24)
}

// usedDigits returns how many of eight digits come before their trailing zeros,
// and at least one.
func usedDigits(digits uint64) int { return (bits.Len64(digits|1) + 7) >> 3 }

// putRare stores the magnitude of an f that is subnormal or too close to call.
func putRare(dst []byte, i int, f float64, size int) int {
	f = math.Abs(f)
	small, large := 1e-6, 1e21
	if size == 32 {
		small, large = float64(float32(small)), float64(float32(large))
	}
	if small <= f && f < large {
		return len(strconv.AppendFloat(dst[:i], f, 'f', -1, size))
	}
	dst = strconv.AppendFloat(dst[:i], f, 'e', -1, size)
	end := len(dst)
	if string(dst[end-3:end-1]) == "-0" { // strconv pads the exponent to two digits
		dst[end-2] = dst[end-1]
		end--
	}
	return end
}
