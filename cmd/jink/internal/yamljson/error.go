package yamljson

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// An Error reports YAML that is malformed, or that JSON cannot hold.
type Error struct {
	Line, Column int
	Cause        string
	Excerpt      string // the line, and a caret under the column
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

func errorAt(src []byte, line, column int, cause string) *Error {
	e := &Error{Line: max(line, 1), Column: max(column, 1), Cause: cause}
	n := 0
	for text := range bytes.Lines(src) {
		if n++; n == e.Line {
			e.Excerpt = excerpt(bytes.Runes(bytes.TrimRight(text, "\r\n")), e.Column-1)
		}
	}
	return e
}

// excerpt shows the part of a line around line[at], with nothing that a terminal would act on.
func excerpt(line []rune, at int) string {
	const around = 60
	var text, caret strings.Builder
	at = min(at, len(line))
	for i := max(at-around, 0); i < min(at+around, len(line)); i++ {
		c := line[i]
		if !unicode.IsGraphic(c) && c != '\t' {
			c = unicode.ReplacementChar
		}
		text.WriteRune(c)
		switch {
		case i >= at || unicode.Is(unicode.Mn, c):
		case c == '\t':
			caret.WriteByte('\t')
		case unicode.In(c, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
			caret.WriteString("  ")
		default:
			caret.WriteByte(' ')
		}
	}
	return text.String() + "\n" + caret.String() + "^"
}
