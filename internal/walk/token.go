package walk

import (
	"math/bits"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// indentEnd skips spaces a word at a time, and may stop short near the end of src.
func indentEnd(src []byte, i int) int {
	for ; i+8 <= len(src); i += 8 {
		if w := mem.Load64(src, i) ^ ' '*ones; w != 0 {
			return i + bits.TrailingZeros64(w)>>3
		}
	}
	return i
}

// stringEnd returns the end of the string at start, which is plain up to i.
func stringEnd(src []byte, start, i int) int {
	if i < len(src) && src[i] != '\\' {
		if i += kernel.PlainRun(src[i:], 0); i < len(src) && src[i] == '"' {
			return i + 1
		}
	}
	return start + scan.SkipValid(src[start:])
}

// numberEnd returns the offset after the number at i.
func numberEnd(src []byte, i int) int {
	for ; i+8 <= len(src); i += 8 {
		// What may follow a number is below '-' and is not '+', or has the
		// bits 0x58 all set, as ']' and '}' do.
		w := mem.Load64(src, i) &^ highs
		low := ^(w + (0x80-'-')*ones) & (w ^ '+'*ones + 0x7f*ones)
		if m := (low | w<<1&(w<<3)) & highs; m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
	}
	for i < len(src) && src[i] > '"' && src[i] != ',' && src[i]&0x58 != 0x58 {
		i++
	}
	return i
}

// ValueEnd returns the offset after the value at i. For invalid text it returns
// some offset past i, up to len(src).
func ValueEnd(src []byte, i int) int {
	switch c := src[i]; c {
	case '"':
		end := asciiEnd(src, i+1)
		if end < len(src) && src[end] == '"' {
			return end + 1
		}
		return stringEnd(src, i, end)
	case '{', '[':
		if i+1 < len(src) && src[i+1] == c+2 { // the closing bracket
			return i + 2
		}
		return i + scan.SkipValid(src[i:])
	case 't', 'n':
		return min(i+4, len(src))
	case 'f':
		return min(i+5, len(src))
	}
	return numberEnd(src, i+1)
}

// colonLen returns the distance from the end of a name to its value if that is
// ":" or ": ", and otherwise 0.
func colonLen(src []byte, i int) int {
	if mem.Load8(src, i) == ':' {
		if mem.Load8(src, i+1) > ' ' {
			return 1
		}
		if mem.Load8(src, i+1) == ' ' && mem.Load8(src, i+2) > ' ' {
			return 2
		}
	}
	return 0
}

// Unquote returns the text of the string at i, and the offset after it. The text
// shares memory with src unless it has an escape or, as in decoding, U+FFFD in
// place of invalid UTF-8.
func Unquote(src []byte, i int) (text string, end int) {
	if end = asciiEnd(src, i+1); src[end] != '"' {
		end += kernel.PlainRun(src[end:], kernel.StopBadUTF8)
	}
	if src[end] == '"' {
		return mem.String(src[i+1 : end]), end + 1
	}
	end = stringEnd(src, i, end)
	out, _, _ := wire.AppendUnquote(make([]byte, 0, end-i), src[i:end])
	return mem.String(out), end
}

// asciiEnd skips plain ASCII inside a string. It stops short near the end of
// src, and where the run is long enough for the vector kernel to be worth a call.
func asciiEnd(src []byte, i int) int {
	for limit := min(len(src)-8, i+40); i < limit; i += 8 {
		w := mem.Load64(src, i)
		if m := ((w ^ '"'*ones - ones) | (w ^ '\\'*ones - ones) | (w - ' '*ones) | w) & highs; m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
	}
	return i
}

// skipSpace returns the offset of the first token at or after i. There must be one.
func skipSpace(src []byte, i int) int {
	if mem.Load8(src, i) > ' ' {
		return i
	}
	return skipSpaces(src, i+1)
}

func skipSpaces(src []byte, i int) int {
	// Outside strings, white space is all that lies below '!' and no token
	// starts above 0x7f, so one addition sets the top bit of a token's first byte.
	for ; i+8 <= len(src); i += 8 {
		if m := (mem.Load64(src, i) + (0x80-'!')*ones) & highs; m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
	}
	for src[i] <= ' ' {
		i++
	}
	return i
}

// afterColon returns the offset of a member's value, given the end of its name.
func afterColon(src []byte, i int) int {
	return skipSpace(src, skipSpace(src, i)+1)
}
