// Package walk finds its way through JSON text: token by token, or with an index
// of every value. Only a [Reader] checks the text. Everything else must be given
// text that has been validated.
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

// SkipSpace returns the offset of the first token at or after i. There must be one.
func SkipSpace(src []byte, i int) int {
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

// stringEnd returns the end of the string at start, which is plain up to i.
func stringEnd(src []byte, start, i int) int {
	if src[i] != '\\' {
		if i += kernel.PlainRun(src[i:], 0); src[i] == '"' {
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
	for i < len(src) && src[i] > ' ' && src[i] != ',' && src[i] != ']' && src[i] != '}' {
		i++
	}
	return i
}

// ValueEnd returns the offset after the value at i.
func ValueEnd(src []byte, i int) int {
	switch c := src[i]; c {
	case '"':
		end := asciiEnd(src, i+1)
		if src[end] == '"' {
			return end + 1
		}
		return stringEnd(src, i, end)
	case '{', '[':
		if src[i+1] == c+2 { // the closing bracket
			return i + 2
		}
		return i + scan.SkipValid(src[i:])
	case 't', 'n':
		return i + 4
	case 'f':
		return i + 5
	}
	return numberEnd(src, i)
}

// Next moves to the next member or element of a container, given the offset of
// the opening bracket plus one, or the end of a child. When there are no more
// it returns the offset after the closing bracket, and false.
func Next(src []byte, i int) (int, bool) {
	i = SkipSpace(src, i)
	switch src[i] {
	case ',':
		return SkipSpace(src, i+1), true
	case '}', ']':
		return i + 1, false
	}
	return i, true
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

// AfterColon returns the offset of a member's value, given the end of its name.
func AfterColon(src []byte, i int) int {
	return SkipSpace(src, SkipSpace(src, i)+1)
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
