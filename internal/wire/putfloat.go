package wire

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/jink-json/jink/internal/mem"
)

// The shortest digits are found as in Raffaello Giulietti's Schubfach, in the
// form with one scaling that Yaoyuan Guo (yy) and Victor Zverovich (Zmij) use.
//
// The float is scaled by the power of ten that brings the gap to its neighbours
// into [0.1, 1). At most one integer then lies within half a gap of it. If one
// does, that is the shortest decimal, once its trailing zeros are cut. If none
// does, the nearest tenth is. The scaled value is a little inexact, so whatever
// is too close to call goes to strconv.

// PutFloat64 stores the finite f at dst[i:] as encoding/json does, and returns
// the index after it. It checks no bounds: cap(dst)-i must be at least
// NumberRoom.
func PutFloat64(dst []byte, i int, f float64) int {
	raw := math.Float64bits(f)
	mem.Store8(dst, i, '-')
	i += int(raw >> 63)
	exp := int(raw>>52&0x7ff) - 1075
	stored := raw << 12
	mant := stored>>12 | 1<<52
	if uint(exp+52) <= 52 {
		if stored<<(uint(exp+52)&63) == 0 {
			return PutUint(dst, i, mant>>(uint(-exp)&63))
		}
	} else if exp == -1075 {
		return putRare(dst, i, math.Abs(f), 64)
	}

	p := -log10Pow2(exp) - 1
	shift := uint(exp + log2Pow10(p)) // -4 to -1
	power := &powers[p-minPower]
	mant <<= (shift + 7) & 63 // leaves six bits of the fraction in hi
	hi, lo := bits.Mul64(mant, power.hi)
	extra, _ := bits.Mul64(mant, power.lo)
	lo, carry := bits.Add64(lo, extra, 0)
	hi, _ = bits.Add64(hi, 0, carry)
	whole, frac := hi>>6, hi<<58|lo>>6
	halfGap := power.hi >> (-shift & 63)

	const doubt = 1 << 6
	distance := min(frac, ^frac)
	tenth, rest := bits.Mul64(frac, 10)
	// The gap below a power of two is half as wide.
	if distance-halfGap+doubt <= 2*doubt || rest+(1<<63+doubt) <= 2*doubt ||
		stored == 0 && distance >= halfGap>>2 {
		return putRare(dst, i, math.Abs(f), 64)
	}
	tenth += rest >> 63
	if distance < halfGap {
		tenth = 0
	}
	whole += bit(^frac < halfGap)

	// Bring whole from 15 or 16 digits to 16.
	point := 16 - p
	if longer := whole*10 + tenth; whole < 1e15 {
		whole, tenth = longer, 0
		point--
	}
	head := whole / 1e8
	return putDecimal(dst, i, spreadDigits(head), spreadDigits(whole-head*1e8), tenth, point)
}

// PutFloat32 is PutFloat64 with the shortest digits that identify a float32.
func PutFloat32(dst []byte, i int, f float32) int {
	raw := math.Float32bits(f)
	mem.Store8(dst, i, '-')
	i += int(raw >> 31)
	exp := int(raw>>23&0xff) - 150
	stored := raw << 9
	mant := uint64(stored>>9 | 1<<23)
	if uint(exp+23) <= 23 {
		if stored<<(uint(exp+23)&31) == 0 {
			return PutUint(dst, i, mant>>(uint(-exp)&63))
		}
	} else if exp == -150 {
		return putRare(dst, i, math.Abs(float64(f)), 32)
	}

	p := -log10Pow2(exp) - 1
	halfGap := powers[p-minPower].hi >> (uint(-exp-log2Pow10(p)) & 63)
	whole, frac := bits.Mul64(2*mant, halfGap)

	const doubt = 1 << 30
	distance := min(frac, ^frac)
	tenth, rest := bits.Mul64(frac, 10)
	if distance-halfGap+doubt <= 2*doubt || rest+(1<<63+doubt) <= 2*doubt ||
		stored == 0 && distance >= halfGap>>2 {
		return putRare(dst, i, math.Abs(float64(f)), 32)
	}
	tenth += rest >> 63
	if distance < halfGap {
		tenth = 0
	}
	whole += bit(^frac < halfGap)

	// whole has six to eight digits: move them, and the tenth, to the front.
	digits := spreadDigits(whole)
	skip := bits.TrailingZeros64(digits) & 56
	return putDecimal(dst, i, digits>>skip|tenth<<8<<(56^skip), tenth>>skip, 0, 8-skip>>3-p)
}

// putDecimal stores 17 digits without their trailing zeros: eight each in head
// and tail, then last. The first is not zero, and point of them come before the
// decimal point. Stores overlap so that no text is read back or moved.
func putDecimal(dst []byte, i int, head, tail, last uint64, point int) int {
	final, n := head, 1
	if tail != 0 {
		final, n = tail, 9
	}
	n += (bits.Len64(final|1) - 1) >> 3
	if last != 0 {
		n = 17
	}
	head |= zeros
	tail |= zeros
	last |= '0'

	switch {
	case uint(point-1) < 7 && point < n:
		mem.Store64(dst, i, head)
		mem.Store8(dst, i+point, '.')
		mem.Store64(dst, i+point+1, head>>(uint(8*point)&63))
		mem.Store64(dst, i+9, tail)
		mem.Store8(dst, i+17, byte(last))
		return i + n + 1

	case uint(-point) < 6:
		mem.Store64(dst, i, zeros^('0'^'.')<<8)
		i += 2 - point
		mem.Store64(dst, i, head)
		mem.Store64(dst, i+8, tail)
		mem.Store8(dst, i+16, byte(last))
		return i + n

	case uint(point) <= 21:
		mem.Store64(dst, i, head)
		mem.Store64(dst, i+8, tail)
		if point >= n {
			mem.Store64(dst, i+16, zeros|last)
			return i + point
		}
		mem.Store8(dst, i+point, '.')
		mem.Store64(dst, i+point+1, tail>>(uint(8*point)&63))
		mem.Store8(dst, i+17, byte(last))
		return i + n + 1
	}

	mem.Store64(dst, i+1, head)
	mem.Store16(dst, i, uint16(byte(head))|'.'<<8)
	mem.Store64(dst, i+9, tail)
	mem.Store8(dst, i+17, byte(last))
	i += n + int(bit(n > 1))
	exp := point - 1
	mem.Store16(dst, i, 'e'|('+'+('-'-'+')*uint16(bit(exp < 0)))<<8)
	text := smallInts[max(exp, -exp)]
	mem.Store32(dst, i+2, text)
	return i + 2 + int(text>>24)
}

// putRare stores an f >= 0 that is zero, subnormal or too close to call.
func putRare(dst []byte, i int, f float64, size int) int {
	if f == 0 {
		mem.Store8(dst, i, '0')
		return i + 1
	}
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
