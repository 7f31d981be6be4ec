package kernel

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
)

// The functions in this file trust their input to be valid JSON, and look only
// at quotes, backslashes, brackets and white space. Other input gives a
// meaningless result, but one within bounds.

// Quoting tracks strings from one chunk of valid text to the next. The zero
// value is outside any string.
type Quoting struct {
	inString uint64 // all ones or zero
	escaped  uint64 // 1 if the next byte follows a backslash
}

// InString reports whether the text so far ends inside a string.
func (q *Quoting) InString() bool { return q.inString != 0 }

// StringEnd goes on from src[i], inside a string, and returns the index after
// the closing quote, or len(src) if the string goes on.
func (q *Quoting) StringEnd(src []byte, i int) int {
	for i += int(q.escaped); i < len(src); {
		if i+8 <= len(src) {
			w := mem.Load64(src, i)
			if w = ((w ^ '"'*ones - ones) | (w ^ '\\'*ones - ones)) &^ w & highs; w == 0 {
				i += 8
				continue
			}
			i += bits.TrailingZeros64(w) >> 3
		}
		c := mem.Load8(src, i)
		if i++; c == '"' {
			*q = Quoting{}
			return i
		} else if c == '\\' {
			i++
		}
	}
	*q = Quoting{^uint64(0), uint64(i - len(src))}
	return len(src)
}

// Strip copies src to dst without the white space outside strings, and returns
// the new length. dst must be as long as src, and may be src itself. It may
// overwrite dst[n:len(src)].
func (q *Quoting) Strip(dst, src []byte) int {
	dst = dst[:len(src)]
	i, n := 0, 0
	for vector && len(src)-i >= blockSize {
		size := min(len(src)-i, maxCall) &^ (blockSize - 1)
		if wide {
			n += stripWide(q, &dst[n], &src[i], size)
		} else {
			n += strip(q, &dst[n], &src[i], size)
		}
		if i += size; size == maxCall {
			preemptionPoint()
		}
	}
	return n + q.stripPortable(dst[n:], src[i:])
}

func (q *Quoting) stripPortable(dst, src []byte) int {
	i, n := 0, 0
	if q.InString() {
		i = q.StringEnd(src, 0)
	}
	for from := 0; from < len(src); from = i {
		for i < len(src) && src[i] > ' ' {
			if i++; src[i-1] == '"' {
				i = q.StringEnd(src, i)
			}
		}
		n += copy(dst[n:], src[from:i])
		for i+8 <= len(src) && mem.Load64(src, i) == ' '*ones {
			i += 8
		}
		for i < len(src) && src[i] <= ' ' {
			i++
		}
	}
	return n
}

// Skip returns the length of the valid string, array or object at src[0].
func Skip(src []byte) int {
	var q Quoting
	if len(src) <= blockSize || !vector {
		return q.skipPortable(src, 0, 0)
	}
	i, depth := 1, 1
	if src[0] == '"' {
		// Most strings end sooner than a call pays off.
		if i = q.StringEnd(src[:17], 1); !q.InString() {
			return i
		}
		depth = 0
	}
	for len(src)-i >= blockSize {
		end, size := 0, len(src)-i
		if size >= maxCall+blockSize { // the last call takes the partial block
			size = maxCall
		}
		switch {
		case depth == 0 && wide:
			end = skipStringWide(&q, &src[i], size)
		case depth == 0:
			end = skipString(&q, &src[i], size)
		case wide:
			end, depth = skipContainerWide(&q, &src[i], size, depth)
		default:
			end, depth = skipContainer(&q, &src[i], size, depth)
		}
		if end >= 0 {
			return i + end
		}
		i += size
		preemptionPoint()
	}
	return q.skipPortable(src, i, depth)
}

// skipPortable goes on from src[i], inside depth containers.
func (q *Quoting) skipPortable(src []byte, i, depth int) int {
	if q.InString() {
		if i = q.StringEnd(src, i); depth == 0 {
			return i
		}
	}
	for i < len(src) {
		if i+8 <= len(src) {
			// Between strings, only brackets and letters have bit 6 set.
			w := mem.Load64(src, i)
			if w = (w ^ '"'*ones - ones | w<<1) & highs; w == 0 {
				i += 8
				continue
			}
			i += bits.TrailingZeros64(w) >> 3
		}
		c := mem.Load8(src, i)
		switch i++; {
		case c == '"':
			i = q.StringEnd(src, i)
		case c|0x20 == '{':
			depth++
		case c|0x20 == '}':
			depth--
		}
		if depth <= 0 {
			break
		}
	}
	return i
}
