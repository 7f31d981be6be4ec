package wire

import "github.com/jink-json/jink/internal/mem"

// CloserOf returns the partner of an opening bracket.
func CloserOf(opener byte) byte { return opener + 2 }

// IsNumberStart reports whether a number can start with c.
func IsNumberStart(c byte) bool { return isDigit(c) || c == '-' }

// IsASCII reports whether b has only ASCII.
func IsASCII(b []byte) bool {
	var all uint64
	if len(b) < 8 {
		for _, c := range b {
			all |= uint64(c)
		}
		return all&highs == 0
	}
	for i := 0; i < len(b)-8; i += 8 {
		all |= mem.Load64(b, i)
	}
	return (all|mem.Load64(b, len(b)-8))&highs == 0
}

// replacementBytes is U+FFFD in UTF-8, which stands for a byte that is not UTF-8.
const replacementBytes = 0xbdbfef

// mayStartRune reports whether src[i] is a lead byte of UTF-8 with a continuation byte after it.
func mayStartRune(src []byte, i int) bool {
	return mem.Load8(src, i)-0xc2 <= 0xf4-0xc2 && byteAt(src, i+1)&0xc0 == 0x80
}
