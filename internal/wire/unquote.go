package wire

import (
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

// unescapes maps the letter after a backslash to the character it stands for.
var unescapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexValues holds the value of each hexadecimal digit, and -1 for other bytes.
var hexValues = func() (table [256]int8) {
	for c := range table {
		switch lower := c | 0x20; {
		case isDigit(byte(c)):
			table[c] = int8(c - '0')
		case 'a' <= lower && lower <= 'f':
			table[c] = int8(lower - 'a' + 10)
		default:
			table[c] = -1
		}
	}
	return table
}()

const (
	escapeU = '\\' | 'u'<<8
	// longRun is how much plain text is taken as a sign that more follows.
	longRun = 8
)

// AppendUnquote decodes the string token at src[0], whatever follows it, and
// returns its length. Each bad byte or lone surrogate becomes U+FFFD, as in the
// standard library, and sets a flaw. After Malformed or Truncated, out is dst at
// its old length and n is the offset of the fault.
//
// It may write to all the spare capacity of dst, which src must not overlap, and
// grows dst only if the result does not fit.
func AppendUnquote(dst, src []byte) (out []byte, n int, flaws Flaw) {
	if byteAt(src, 0) != '"' {
		return dst, 0, faultAt(src, 0)
	}
	return AppendUnquoteFrom(dst, src, 1)
}

// AppendUnquoteFrom is AppendUnquote for the rest of a string, from the character at src[i].
func AppendUnquoteFrom(dst, src []byte, i int) (out []byte, n int, flaws Flaw) {
	for out = dst; ; {
		var o int
		var long bool
		i, o, long = unquoteCommon(out, src, i)
		if long {
			read, written := kernel.Unescape(out[o:cap(out)], src, i)
			if i, o = i+read, o+written; read > 0 && byteAt(src, i) != '"' {
				out = out[:o]
				continue
			}
		}
		out = out[:o]

		// One character, with every check.
		r, size := rune(byteAt(src, i)), 1
		switch {
		case r == '"':
			return out, i + 1, flaws
		case r < ' ':
			return dst, i, flaws | faultAt(src, i)
		case r == '\\':
			if r, size = ReadEscape(src[i:]); r < 0 {
				return dst, i + size, flaws | faultAt(src, i+size)
			}
			if utf16.IsSurrogate(r) {
				r, flaws = utf8.RuneError, flaws|LoneSurrogate
			}
		case r >= utf8.RuneSelf:
			if r, size = utf8.DecodeRune(src[i:]); size == 1 {
				flaws |= BadUTF8
			}
		}
		i += size
		if cap(out)-o < utf8.UTFMax && cap(out)-o < utf8.RuneLen(r) {
			out = slices.Grow(out, utf8.RuneLen(r)+stringRest(src[i:]))
		}
		out = utf8.AppendRune(out, r)
		if size == 1 && r == utf8.RuneError {
			i, o = unquoteBadBytes(out, src, i)
			out = out[:o]
		}
	}
}

// unquoteBadBytes decodes text that is not UTF-8 from src[i:] into the spare capacity of dst, up to
// the end of a calmRun or to anything else that needs care. It returns where it stopped in each.
func unquoteBadBytes(dst, src []byte, i int) (_, o int) {
	o = len(dst)
	for end := i + calmRun; i < end && i+8 <= len(src) && o+8 <= cap(dst); {
		w := mem.Load64(src, i)
		if byte(w) >= utf8.RuneSelf && !mayStartRune(src, i) {
			mem.Store32(dst, o, replacementBytes)
			i, o, end = i+1, o+3, i+calmRun
			continue
		}
		if c := unescapes[byte(w>>8)]; byte(w) == '\\' && c != 0 {
			mem.Store8(dst, o, c)
			i, o = i+2, o+1
			continue
		}
		n := bits.TrailingZeros64(Special(w)) >> 3
		if byte(w) >= utf8.RuneSelf {
			_, n = utf8.DecodeRune(src[i:])
		}
		if n == 0 || n == 1 && byte(w) >= utf8.RuneSelf {
			break
		}
		mem.Store64(dst, o, w)
		i, o = i+n, o+n
	}
	return i, o
}

// unquoteCommon decodes ASCII and sound escapes from src[i:] into the spare
// capacity of dst, while both have a word left. It returns where it stopped in
// each, and whether the kernel should take over. It makes no calls, so that its
// state stays in registers.
func unquoteCommon(dst, src []byte, i int) (_, o int, long bool) {
	o = len(dst)
	// No step writes more than it reads, so one limit guards both sides.
	limit := min(len(src), i+min(cap(dst)-o, len(src))) - 8
	for run := i; i <= limit; {
		w := mem.Load64(src, i)
		if byte(w) != '\\' {
			mem.Store64(dst, o, w)
			marks := Special(w)
			if marks == 0 {
				i, o = i+8, o+8
				if i-run >= longRun {
					return i, o, true
				}
				continue
			}
			n := bits.TrailingZeros64(marks) >> 3
			i, o = i+n, o+n
			if c := mem.Load8(src, i); c != '\\' || i > limit {
				return i, o, c >= utf8.RuneSelf
			}
			w = mem.Load64(src, i)
		}
		if uint16(w) != escapeU {
			c := unescapes[byte(w>>8)]
			if c == 0 {
				break
			}
			mem.Store8(dst, o, c)
			i, o = i+2, o+1
			run = i
			continue
		}
		switch r := uint32(hex4(src, i+2)); {
		case r < 0x80:
			mem.Store8(dst, o, byte(r))
			o++
		case r < 0x800:
			mem.Store16(dst, o, uint16(0x80c0|r>>6|r&0x3f<<8))
			o += 2
		case r < 0xd800 || r-0xe000 < 0x2000:
			mem.Store32(dst, o, 0x8080e0|r>>12|r&0xfc0<<2|r&0x3f<<16)
			o += 3
		default:
			if r >= 0xdc00 || i+4 > limit || mem.Load16(src, i+6) != escapeU {
				return i, o, false
			}
			low := uint32(hex4(src, i+8)) - 0xdc00
			if low >= 0x400 {
				return i, o, false
			}
			r = 0x10000 + (r-0xd800)<<10 + low
			mem.Store32(dst, o, 0x808080f0|r>>18|r&0x3f000>>4|r&0xfc0<<10|r&0x3f<<24)
			i, o = i+6, o+4
		}
		i += 6
		run = i
	}
	return i, o, false
}

// Special sets the high bit of the first quote, backslash, control character or
// byte outside ASCII. Later bytes may be marked wrongly. Flipping bit 1 puts the
// quote next to the control characters.
func Special(w uint64) uint64 {
	return ((w ^ 0x02*ones - 0x21*ones) | (w ^ '\\'*ones - ones) | w) & highs
}

// hex4 returns the value of src[i:i+4], or a negative number if that is not
// four hexadecimal digits.
func hex4(src []byte, i int) rune {
	w := mem.Load32(src, i)
	return rune(hexValues[byte(w)])<<12 | rune(hexValues[byte(w>>8)])<<8 |
		rune(hexValues[byte(w>>16)])<<4 | rune(hexValues[w>>24])
}

// ReadEscape decodes the escape at src[0], or the two of a surrogate pair. For a
// bad one, r is negative and size is the offset of the fault.
func ReadEscape(src []byte) (r rune, size int) {
	letter := byteAt(src, 1)
	if c := unescapes[letter]; c != 0 {
		return rune(c), 2
	}
	if letter != 'u' {
		return -1, 1
	}
	for size = 2; size < 6; size++ {
		if hexValues[byteAt(src, size)] < 0 {
			return -1, size
		}
	}
	r = hex4(src, 2)
	if utf16.IsSurrogate(r) && len(src) >= 12 && mem.Load16(src, 6) == escapeU {
		if pair := utf16.DecodeRune(r, hex4(src, 8)); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return r, 6
}

// stringRest returns the length of src up to the end of the string it is in.
func stringRest(src []byte) int {
	for i := 0; i < len(src); i += 2 {
		if src[i] != '\\' {
			i += kernel.PlainRun(src[i:], 0)
		}
		if byteAt(src, i) != '\\' {
			return i
		}
	}
	return len(src)
}

func faultAt(src []byte, i int) Flaw {
	if i >= len(src) {
		return Truncated
	}
	return Malformed
}
