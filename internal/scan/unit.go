package scan

import (
	"math/bits"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A unit is a literal, an escape or a non-ASCII character. Units are checked
// whole: one that the end of a chunk cuts is held until the rest comes.

// maxUnit is the length of the longest unit, an escaped surrogate pair.
const maxUnit = 12

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080

	wordNull = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	wordTrue = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	wordFals = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24
)

var (
	startsValue = byteSet(`"-0123456789[{fnt`)
	shortEscape = byteSet(`"\/bfnrt`)
	hexDigit    = byteSet("0123456789abcdefABCDEF")
)

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

func isDigit(c byte) bool { return c-'0' < 10 }

// skipSpace returns the index of the first byte from i on that is not white space.
func skipSpace(src []byte, i int) int {
	for i < len(src) && src[i] <= ' ' && wire.IsSpace(src[i]) {
		i++
	}
	return i
}

// textStops flags quotes, backslashes and control bytes. Only the lowest flag is exact.
func textStops(w uint64) uint64 {
	return ((w ^ 0x02*ones - 0x21*ones) | (w ^ '\\'*ones - ones)) &^ w & highs
}

// digits returns the index of the first byte from i on that is not a digit.
func digits(src []byte, i int) int {
	for ; i+8 <= len(src); i += 8 {
		w := mem.Load64(src, i) ^ '0'*ones
		if w = (w + 0x76*ones | w) & highs; w != 0 {
			return i + bits.TrailingZeros64(w)>>3
		}
	}
	for i < len(src) && isDigit(src[i]) {
		i++
	}
	return i
}

// units checks the unit at src[0] and, in a string, as much after it as is
// quick to check. It returns that length, or the offset and nature of a fault.
// For Truncated the offset is the start of the unit.
func (m *machine) units(src []byte) (n int, kind FaultKind, want Expect) {
	if src[0] >= utf8.RuneSelf && m.at == WantStringByte {
		if n = kernel.PlainRun(src, kernel.StopBadUTF8); n > 0 {
			return n, 0, 0
		}
	}
	if m.names != nil {
		m.names.escaped = true
	}
	for {
		size, kind, want := m.unit(src[n:])
		n += size
		if kind != 0 || m.at != WantStringByte {
			return n, kind, want
		}
		n = passEscapes(src, n, m.mode)
		if n == len(src) || src[n] != '\\' {
			return n, 0, 0
		}
	}
}

// passEscapes passes the usual escapes from src[i] on, and short plain runs between them, without
// a call for each. That is several times faster on text that is full of them.
func passEscapes(src []byte, i int, mode Mode) int {
	var nonASCII uint64
	if mode&CheckUTF8 != 0 {
		nonASCII = highs
	}
	for plainWords := 0; i+8 <= len(src) && plainWords < 2; {
		w := mem.Load64(src, i)
		switch letter := byte(w >> 8); {
		case byte(w) != '\\':
			plain := bits.TrailingZeros64(textStops(w)|w&nonASCII) >> 3
			if plain == 0 {
				return i
			}
			i, plainWords = i+plain, plainWords+plain>>3
		case shortEscape[letter]:
			i, plainWords = i+2, 0
		case letter != 'u' || !hexDigit[byte(w>>16)] || !hexDigit[byte(w>>24)] || !hexDigit[byte(w>>32)] || !hexDigit[byte(w>>40)]:
			return i
		case mode&CheckSurrogates != 0 && byte(w>>16)|0x20 == 'd':
			return i
		default:
			i, plainWords = i+6, 0
		}
	}
	return i
}

// unit is units for exactly one unit.
func (m *machine) unit(src []byte) (n int, kind FaultKind, want Expect) {
	if m.at != WantStringByte {
		return literal(src)
	}
	if src[0] == '\\' {
		if n, kind, want = escape(src); n == 6 && m.mode&CheckSurrogates != 0 && src[2]|0x20 == 'd' && src[3] >= '8' {
			return surrogates(src)
		}
		return n, kind, want
	}
	if !utf8.FullRune(src) {
		return 0, Truncated, WantStringByte
	}
	if _, n = utf8.DecodeRune(src); n == 1 {
		return 0, BadUTF8, 0
	}
	return n, 0, 0
}

func literal(src []byte) (n int, kind FaultKind, want Expect) {
	var word string
	switch src[0] {
	case 't':
		word, want = "true", WantTrue
	case 'f':
		word, want = "false", WantFalse
	case 'n':
		word, want = "null", WantNull
	default:
		return 0, Syntax, WantValue
	}
	for n = 1; n < len(word); n++ {
		if n == len(src) {
			return 0, Truncated, want
		}
		if src[n] != word[n] {
			return n, Syntax, want
		}
	}
	return n, 0, 0
}

func escape(src []byte) (n int, kind FaultKind, want Expect) {
	switch {
	case len(src) < 2:
		return 0, Truncated, WantEscape
	case shortEscape[src[1]]:
		return 2, 0, 0
	case src[1] != 'u':
		return 1, Syntax, WantEscape
	}
	for n = 2; n < 6; n++ {
		if n == len(src) {
			return 0, Truncated, WantHexDigit
		}
		if !hexDigit[src[n]] {
			return n, Syntax, WantHexDigit
		}
	}
	return n, 0, 0
}

// surrogates checks that the escaped surrogate at src[0] starts a pair.
func surrogates(src []byte) (n int, kind FaultKind, want Expect) {
	if src[3]|0x20 >= 'c' {
		return 0, LoneSurrogate, 0
	}
	low := src[6:]
	if len(low) == 0 {
		return 0, Truncated, WantStringByte
	}
	if low[0] != '\\' {
		return 0, LoneSurrogate, 0
	}
	switch n, kind, want = escape(low); {
	case kind == Truncated:
		return 0, kind, want
	case kind != 0:
		return 6 + n, kind, want
	case n != 6 || low[2]|0x20 != 'd' || low[3]|0x20 < 'c':
		return 0, LoneSurrogate, 0
	}
	return maxUnit, 0, 0
}

// resumeUnit completes the held unit from the start of src. It returns the
// number of bytes used, and More unless there is a fault.
func (m *machine) resumeUnit(src []byte) (int, Status) {
	held := int(m.held)
	size := held + copy(m.part[held:], src)
	n, kind, want := m.unit(m.part[:size])
	if kind == Truncated {
		m.held = uint8(size)
		return len(src), More
	}
	if m.held = 0; kind != 0 {
		return m.fail(n-held, kind, want)
	}
	return n - held, More
}
