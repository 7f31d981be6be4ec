package kernel

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// Stop names what ends a plain run besides quotes, backslashes and control bytes.
type Stop uint8

// The optional stops.
const (
	StopHTML    Stop = 1 << iota // < > &
	StopJS                       // U+2028 and U+2029
	StopBadUTF8                  // a byte that starts no whole, valid character
)

// PlainRun returns the length of the longest prefix of src that has no quote,
// backslash or byte below 0x20, and nothing named by stop. Its work is
// proportional to the result.
func PlainRun(src []byte, stop Stop) int {
	if len(src) < MinPlainRun || !vector {
		return plainRunPortable(src, 0, stop)
	}
	n := plainRun(&src[0], min(len(src), maxCall), int(stop))
	if uint(n) < maxCall {
		return n
	}
	return finishRun(nil, src, n, stop)
}

// CopyPlain is PlainRun that also copies the run to dst, which must be at least
// as long as src and not overlap it. It may overwrite dst[n:len(src)].
func CopyPlain(dst, src []byte, stop Stop) int {
	dst = dst[:len(src)]
	if len(src) < MinPlainRun || !vector {
		return copy(dst, src[:plainRunPortable(src, 0, stop)])
	}
	n := copyPlain(&dst[0], &src[0], min(len(src), maxCall), int(stop))
	if uint(n) < maxCall {
		return n
	}
	return finishRun(dst, src, n, stop)
}

// MinPlainRun is the least text for vector code: one step, and the three bytes before the last one.
const MinPlainRun = 35

// finishRun goes on after an assembly call that reached maxCall, or that
// returned ^n since a character near n needs a closer look. dst may be nil.
func finishRun(dst, src []byte, n int, stop Stop) int {
	for from := 0; ; {
		size := min(len(src)-from, maxCall)
		if n < 0 {
			n = ^n
		} else if n < size {
			return from + n
		}
		// Step back to the start of the last character.
		i := from + max(n-1, 0)
		for first := max(i-3, from); i > first && src[i]&0xc0 == 0x80; {
			i--
		}
		if n < size || len(src)-i < MinPlainRun {
			n = plainRunPortable(src, i, stop)
			if dst != nil && n > from+size {
				copy(dst[i:], src[i:n])
			}
			return n
		}
		preemptionPoint()
		if from, size = i, min(len(src)-i, maxCall); dst == nil {
			n = plainRun(&src[from], size, int(stop))
		} else {
			n = copyPlain(&dst[from], &src[from], size, int(stop))
		}
	}
}

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// asciiStops flags the ASCII bytes of w that end a run. Borrows only travel
// upwards, so the lowest flag is exact.
func asciiStops(w uint64, stop Stop) uint64 {
	hits := (w ^ 0x02*ones - 0x21*ones) | (w ^ '\\'*ones - ones)
	if stop&StopHTML != 0 {
		hits |= ((w | 0x02*ones) ^ '>'*ones - ones) | (w ^ '&'*ones - ones)
	}
	return hits &^ w & highs
}

// plainRunPortable continues a run from the character boundary i.
func plainRunPortable(src []byte, i int, stop Stop) int {
	var nonASCII uint64
	if stop&(StopJS|StopBadUTF8) != 0 {
		nonASCII = highs
	}
	for i < len(src) {
		if i+8 <= len(src) {
			w := mem.Load64(src, i)
			hits := asciiStops(w, stop) | w&nonASCII
			if hits == 0 {
				i += 8
				continue
			}
			if i += bits.TrailingZeros64(hits) >> 3; mem.Load8(src, i) < 0x80 {
				return i
			}
		} else if c := src[i]; c < 0x80 || nonASCII == 0 {
			if c < 0x20 || c == '"' || c == '\\' || stop&StopHTML != 0 && (c|2 == '>' || c == '&') {
				return i
			}
			i++
			continue
		}
		i = plainWords(src, i, stop)
		for end := min(i+8, len(src)); i < end && src[i] >= 0x80; {
			n := runeLen(src, i)
			if n == 0 {
				if stop&StopBadUTF8 != 0 {
					return i
				}
				n = 1
			} else if n == 3 && stop&StopJS != 0 && mem.Load16(src, i) == 0x80e2 && mem.Load8(src, i+2)|1 == 0xa9 {
				return i
			}
			i += n
		}
	}
	return i
}
