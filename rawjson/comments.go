package rawjson

import (
	"bytes"
	"io"
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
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
	// Strings are not followed one by one. Only where a comment or a trailing
	// comma seems to be are the quotes before it counted, and not even there if it
	// is next to a line end, which no string holds.
	quoted := stringTracker{text: b, backslash: -1}
	for i := nextSlashOrCloser(b, 0); i < len(b); i = nextSlashOrCloser(b, i) {
		if b[i] != '/' {
			if comma := lastNonSpace(b, i); comma >= 0 && b[comma] == ',' && followsValue(b, comma) &&
				(isLineEnd(b[comma+1]) || !quoted.covers(i)) {
				b[comma] = ' '
			}
			i++
			continue
		}
		if i+1 == len(b) || b[i+1] != '/' && b[i+1] != '*' || !startsLine(b, i) && quoted.covers(i) {
			i++
			continue
		}
		if b[i+1] == '/' {
			i = blankLine(b, i)
		} else if n := bytes.Index(b[i+2:], []byte("*/")); n >= 0 {
			end := i + n + len("/**/")
			for i < end {
				i = min(blankLine(b[:end], i)+1, end)
			}
		} else {
			e := (&window{text: b}).errorAt(int64(i))
			e.Cause, e.Err = "the comment is not closed", io.ErrUnexpectedEOF
			return e
		}
		quoted.at, quoted.quotes = i, 0
	}
	return nil
}

// followsValue tells a trailing comma from a stray one, which validation must still see.
func followsValue(b []byte, comma int) bool {
	i := lastNonSpace(b, comma)
	return i >= 0 && b[i] != '[' && b[i] != '{' && b[i] != ',' && b[i] != ':'
}

const (
	everyByte   = 0x0101010101010101
	eightSpaces = ' ' * everyByte
)

// bytesBelow sets the high bit of the first byte of w that is less than c, and of none before it.
func bytesBelow(w uint64, c byte) uint64 { return (w - uint64(c)*everyByte) &^ w & (0x80 * everyByte) }

// nextSlashOrCloser returns the index of the first '/', ']' or '}' from b[i] on, or len(b).
func nextSlashOrCloser(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		w := mem.Load64(b, i)
		// The two brackets differ only in the bit of a space.
		if found := bytesBelow(w^'/'*everyByte, 1) | bytesBelow((w|eightSpaces)^'}'*everyByte, 1); found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(b) && b[i] != '/' && b[i] != ']' && b[i] != '}' {
		i++
	}
	return i
}

// blankLine blanks from b[i] to the next CR or LF, and returns where it stopped.
func blankLine(b []byte, i int) int {
	for i < len(b) && !isLineEnd(b[i]) {
		if i+8 > len(b) {
			b[i] = ' '
			i++
			continue
		}
		w := mem.Load64(b, i)
		control := bytesBelow(w, '\r'+1)
		if control == 0 {
			mem.Store64(b, i, eightSpaces)
			i += 8
			continue
		}
		n := max(bits.TrailingZeros64(control)/8, 1) // a tab is blanked too
		kept := ^uint64(0) << (8 * n)
		mem.Store64(b, i, w&kept|eightSpaces&^kept)
		i += n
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
	for i > 0 && isSpace(b[i-1]) {
		i = skipSpacesBack(b, i-1)
	}
	return i - 1
}

// A stringTracker tells, for rising offsets, whether they lie inside a string.
type stringTracker struct {
	text      []byte
	at        int // where counting goes on
	quotes    int // before at, and not escaped
	backslash int // the next one or len(text); out of date if it is before at
}

func (t *stringTracker) covers(i int) bool {
	t.quotes += bytes.Count(t.text[t.at:i], []byte{'"'})
	if t.backslash < t.at {
		t.findBackslash(t.at)
	}
	for t.at = i; t.backslash < i; t.findBackslash(t.backslash + 2) {
		if t.text[t.backslash+1] == '"' {
			t.quotes--
		}
	}
	return t.quotes%2 != 0
}

func (t *stringTracker) findBackslash(from int) {
	t.backslash = len(t.text)
	if n := bytes.IndexByte(t.text[from:], '\\'); n >= 0 {
		t.backslash = from + n
	}
}
