package rawjson

import (
	"bytes"
	"io"
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// BlankComments turns JSON with comments (JSONC), as in tsconfig.json, into
// JSON. It overwrites each // and /* */ comment and each trailing comma in b
// with spaces, and keeps the line ends in comments. Offsets and line numbers
// therefore still fit the original, and so do columns, except after a comment
// on the same line that is not all ASCII.
//
// It does not validate b, and leaves JSON text as it is. The only error is an
// [*Error] for a comment that is never closed; b is then partly blanked.
func BlankComments(b []byte) error {
	// A vector search jumps between slashes and closing brackets. Only where a
	// comment or a trailing comma seems to be are the quotes before it counted, and
	// not even there if it is next to a line end, which no string holds.
	quoted := stringTracker{text: b, backslash: -1}
	slash, bracket, brace := indexFrom(b, 0, '/'), indexFrom(b, 0, ']'), indexFrom(b, 0, '}')
	for {
		for i := min(bracket, brace); i < slash; i = min(bracket, brace) {
			if comma := lastNonSpace(b, i); comma >= 0 && b[comma] == ',' && followsValue(b, comma) &&
				(isLineEnd(b[comma+1]) || !quoted.covers(i)) {
				b[comma] = ' '
			}
			if i == bracket {
				bracket = indexFrom(b, i+1, ']')
			} else {
				brace = indexFrom(b, i+1, '}')
			}
		}
		if slash == len(b) {
			return nil
		}
		end := slash + 1
		if end < len(b) && (b[end] == '/' || b[end] == '*') && (startsLine(b, slash) || !quoted.covers(slash)) {
			if end = blankComment(b, slash); end < 0 {
				e := (&window{text: b}).errorAt(int64(slash))
				e.Cause, e.Err = "the comment is not closed", io.ErrUnexpectedEOF
				return e
			}
			quoted.at, quoted.inside = end, false
			if bracket < end {
				bracket = indexFrom(b, end, ']')
			}
			if brace < end {
				brace = indexFrom(b, end, '}')
			}
		} else {
			end = indexFrom(b, end, '"') // the slash is in a string, and so are those up to here
		}
		slash = indexFrom(b, end, '/')
	}
}

// indexFrom returns the index of the first c from b[i] on, or len(b).
func indexFrom(b []byte, i int, c byte) int {
	return int(min(uint(bytes.IndexByte(b[i:], c)), uint(len(b)-i))) + i // -1 is the largest uint
}

// blankComment blanks the comment at b[start] and returns its end, or -1 if it has none.
func blankComment(b []byte, start int) int {
	if b[start+1] == '/' {
		return blankLine(b, start)
	}
	for last := start + len("/*"); last < len(b); {
		if last = indexFrom(b, last+1, '/'); last < len(b) && b[last-1] == '*' {
			for i := start; i <= last; i++ {
				i = blankLine(b[:last+1], i)
			}
			return last + 1
		}
	}
	return -1
}

// followsValue tells a trailing comma from a stray one, which validation must still see.
func followsValue(b []byte, comma int) bool {
	i := lastNonSpace(b, comma)
	return i >= 0 && !wire.IsOpener(b[i]) && b[i] != ',' && b[i] != ':'
}

const (
	everyByte   = 0x0101010101010101
	eightSpaces = ' ' * everyByte
)

// bytesBelow sets the high bit of the first byte of w that is less than c, and of none before it.
func bytesBelow(w uint64, c byte) uint64 { return (w - uint64(c)*everyByte) &^ w & (0x80 * everyByte) }

// blankLine blanks from b[i] to the next CR or LF, and returns where it stopped.
func blankLine(b []byte, i int) int {
	for i+8 <= len(b) {
		w := mem.Load64(b, i)
		control := bytesBelow(w, '\r'+1)
		if control == 0 {
			mem.Store64(b, i, eightSpaces)
			i += 8
			continue
		}
		before := (control&-control)>>7 - 1
		mem.Store64(b, i, w&^before|eightSpaces&before)
		if i += bits.TrailingZeros64(control) / 8; isLineEnd(b[i]) {
			return i
		}
		b[i] = ' ' // a tab
		i++
	}
	for ; i < len(b) && !isLineEnd(b[i]); i++ {
		b[i] = ' '
	}
	return i
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// skipSpacesBack returns the start of the run of spaces that ends before b[i].
// It may stop short near the start of b.
func skipSpacesBack(b []byte, i int) int {
	for ; i >= 8; i -= 8 {
		if other := mem.Load64(b, i-8) ^ eightSpaces; other != 0 {
			return i - bits.LeadingZeros64(other)/8
		}
	}
	return i
}

// startsLine reports whether b[i] is the first of its line but for spaces. It may err towards false.
func startsLine(b []byte, i int) bool {
	i = skipSpacesBack(b, i)
	return i > 0 && isLineEnd(b[i-1])
}

// lastNonSpace returns the index of the last byte before b[i] that is not white space, or -1.
func lastNonSpace(b []byte, i int) int {
	for i > 0 && wire.IsSpace(b[i-1]) {
		i = skipSpacesBack(b, i-1)
	}
	return i - 1
}

// A stringTracker tells, for rising offsets, whether they lie inside a string.
type stringTracker struct {
	text      []byte
	at        int  // where counting goes on
	inside    bool // at is in a string
	backslash int  // the next one or len(text); out of date if it is before at
}

func (t *stringTracker) covers(i int) bool {
	t.inside = t.inside != hasOddQuotes(t.text, t.at, i)
	if t.backslash < t.at {
		t.backslash = indexFrom(t.text, t.at, '\\')
	}
	for t.at = i; t.backslash < i; t.backslash = indexFrom(t.text, t.backslash+2, '\\') {
		t.inside = t.inside != (t.text[t.backslash+1] == '"')
	}
	return t.inside
}

// hasOddQuotes reports whether b[from:to] has an odd number of quotes.
func hasOddQuotes(b []byte, from, to int) bool {
	// The vector count pays for its call only on a longer stretch.
	if to-from > 64 || to+8 > len(b) {
		return bytes.Count(b[from:to], []byte{'"'})%2 != 0
	}
	quotes := func(w uint64) uint64 {
		const low = 0x7f * everyByte
		w ^= '"' * everyByte
		return ^(w&low + low | w | low)
	}
	var odd uint64
	for ; from+8 <= to; from += 8 {
		odd ^= quotes(mem.Load64(b, from))
	}
	odd ^= quotes(mem.Load64(b, from) & (1<<(8*uint(to-from)&63) - 1))
	return odd>>7*everyByte>>56&1 != 0 // the product sums the bytes
}
