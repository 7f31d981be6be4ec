package rawjson

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// excerptSide is how many columns an excerpt shows on each side of the fault.
	excerptSide = 36
	// excerptBytes also bounds a side, since combining marks take no column.
	excerptBytes = excerptSide * utf8.UTFMax
	ellipsis     = "..."
)

// excerpt draws the line that before ends and after continues, with a caret
// where they meet.
func excerpt(before, after []byte) string {
	left, width := "", 0
	for len(before) > 0 && before[len(before)-1] != '\n' {
		if width >= excerptSide || len(left) >= excerptBytes {
			left, width = ellipsis+left, width+len(ellipsis)
			break
		}
		_, size := utf8.DecodeLastRune(before)
		shown, n := show(before[len(before)-size:])
		left, width, before = shown+left, width+n, before[:len(before)-size]
	}
	right := ""
	for used := 0; len(after) > 0 && after[0] != '\n' && !bytes.HasPrefix(after, []byte("\r\n")); {
		if used >= excerptSide || len(right) >= excerptBytes {
			right += ellipsis
			break
		}
		_, size := utf8.DecodeRune(after)
		shown, n := show(after[:size])
		right, used, after = right+shown, used+n, after[size:]
	}
	return left + right + "\n" + strings.Repeat(" ", width) + "^"
}

// show returns one character, or one bad byte, in a form that is safe to print,
// and the columns it takes on a terminal.
func show(char []byte) (shown string, width int) {
	r, size := utf8.DecodeRune(char)
	switch {
	case r == utf8.RuneError && size == 1 || !strconv.IsGraphic(r):
		quoted := strconv.Quote(string(char))
		return quoted[1 : len(quoted)-1], len(quoted) - 2
	case unicode.Is(unicode.Mn, r):
		return string(char), 0
	case isWide(r):
		return string(char), 2
	}
	return string(char), 1
}

// isWide reports whether r is in one of the main blocks of characters that take
// two columns: those of Chinese, Japanese and Korean, and emoji.
func isWide(r rune) bool {
	for _, block := range [...][2]rune{
		{0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3}, {0xf900, 0xfaff}, {0xfe30, 0xfe6f},
		{0xff01, 0xff60}, {0xffe0, 0xffe6}, {0x1f300, 0x1faff}, {0x20000, 0x3fffd},
	} {
		if block[0] <= r && r <= block[1] {
			return true
		}
	}
	return false
}

// clip returns about the first n bytes of s, in a form that is safe to print.
func clip(s string, n int) string {
	var b strings.Builder
	for len(s) > 0 {
		if b.Len() >= n {
			return b.String() + ellipsis
		}
		_, size := utf8.DecodeRuneInString(s)
		shown, _ := show([]byte(s[:size]))
		b.WriteString(shown)
		s = s[size:]
	}
	return b.String()
}
