package rawjson

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/scan"
)

// A Mistake is a cause that a program may want to act on, for example by reading
// the text in another way.
type Mistake uint8

// The mistakes that an [Error] can name. More may be added.
const (
	MistakeOther           Mistake = iota // none of those below
	MistakeComment                        // a slash, which may start a comment
	MistakeTrailingComma                  // a comma before a closing bracket
	MistakeSecondValue                    // another value after the top-level one
	MistakeRecordSeparator                // U+001E, which starts each text of an RFC 7464 sequence
	MistakeByteOrderMark                  // U+FEFF outside a string
	MistakeCodeFence                      // Markdown's backquotes at the start of a line
	MistakeInvalidUTF8                    // in a string, as a legacy encoding gives
	MistakeEncoding                       // the text is UTF-16 or UTF-32
	MistakeCompressed                     // the input is compressed data
)

// compressions holds the bytes that each kind of compressed data starts with.
var compressions = []struct{ magic, name string }{
	{"\x1f\x8b", "gzip"},
	{"\x28\xb5\x2f\xfd", "zstd"},
	{"\x50\x2a\x4d\x18", "zstd"}, // as pzstd writes it
	{"BZh91AY", "bzip2"},
	{"\xfd7zXZ", "xz"},
	{"\x04\x22\x4d\x18", "lz4"},
	{"PK\x03\x04", "zip"},
}

// encodingCause recognises text that is not plain UTF-8 by its first bytes.
func encodingCause(text []byte) (Mistake, string) {
	switch {
	case startsWith(text, "\xef\xbb\xbf"):
		return MistakeByteOrderMark, "the input starts with a byte-order mark"
	case startsWith(text, "\xff\xfe\x00\x00", "\x00\x00\xfe\xff"),
		len(text) >= 4 && text[1]|text[2] == 0 && (text[0] == 0) != (text[3] == 0):
		return MistakeEncoding, "the input looks like UTF-32" + byteOrder(text) + ", not UTF-8"
	case startsWith(text, "\xff\xfe", "\xfe\xff"),
		len(text) >= 2 && (text[0] == 0) != (text[1] == 0) && (len(text) == 2 || len(text) >= 4 && min(text[2], text[3]) == 0):
		return MistakeEncoding, "the input looks like UTF-16" + byteOrder(text) + ", not UTF-8"
	}
	for _, c := range compressions {
		if startsWith(text, c.magic) {
			return MistakeCompressed, "the input looks compressed with " + c.name
		}
	}
	return MistakeOther, ""
}

// byteOrder returns the end of the encoding's name, for text that starts with a mark or with ASCII.
func byteOrder(text []byte) string {
	if text[0] == 0 || startsWith(text, "\xfe\xff") {
		return "BE"
	}
	return "LE"
}

// syntaxCause guesses the mistake behind the unexpected byte after[0].
func syntaxCause(want scan.Expect, before, after []byte) (Mistake, string) {
	const nonFinite = "NaN and Infinity are not JSON numbers"
	var previous, lastToken byte
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	if trimmed := bytes.TrimRight(before, " \t\r\n"); len(trimmed) > 0 {
		lastToken = trimmed[len(trimmed)-1]
	}
	c := after[0]
	r, _ := utf8.DecodeRune(after)
	word := unicode.IsLetter(r) || c == '_' || c == '$'
	value := isDigit(c) || startsWith(after, `"`, "{", "[", "-", "true", "false", "null")

	switch want {
	case scan.WantStringByte:
		if c == '\n' || c == '\r' {
			return MistakeOther, "a line break in a string must be escaped, or a closing quote is missing"
		}
		return MistakeOther, "a control character in a string must be escaped"
	case scan.WantEscape:
		return MistakeOther, `unknown escape; a backslash itself is written \\`
	case scan.WantDigit, scan.WantNull:
		if previous == '-' && startsWith(after, "Inf", "inf", "NaN", "nan") || previous == 'n' && startsWith(after, "an") {
			return MistakeOther, nonFinite
		}
		return MistakeOther, ""
	case scan.WantExponent, scan.WantTrue, scan.WantFalse, scan.WantHexDigit:
		return MistakeOther, ""
	}

	switch {
	case c == '/':
		return MistakeComment, "JSON has no comments"
	case c == 0x1e:
		return MistakeRecordSeparator, "a record separator is not white space"
	case c == '`' && (previous == 0 || previous == '\n'):
		return MistakeCodeFence, "a Markdown code fence is not JSON"
	case c == '#':
		return MistakeOther, "JSON has no comments"
	case c == '\'':
		return MistakeOther, "strings take double quotes, not single quotes"
	case r == '“' || r == '”' || r == '‘' || r == '’':
		return MistakeOther, "strings take straight double quotes, not curly quotes"
	case r == '\ufeff':
		return MistakeByteOrderMark, "a byte-order mark is not white space"
	case lastToken == ',' && (c == ']' || c == '}'), want == scan.WantName && c == '}':
		return MistakeTrailingComma, "trailing comma"
	}

	switch want {
	case scan.WantName, scan.WantNameOrObjectEnd:
		if word || isDigit(c) {
			return MistakeOther, "unquoted name"
		}
	case scan.WantValue, scan.WantValueOrArrayEnd:
		switch {
		case startsWith(after, "NaN", "Inf", "inf", "+Inf", "+inf"):
			return MistakeOther, nonFinite
		case startsWith(after, "True", "False", "None", "Null", "TRUE", "FALSE", "NULL", "undefined"):
			return MistakeOther, "the literals are true, false and null, in lower case"
		case c == '+' || c == '.':
			return MistakeOther, "a number starts with a digit or '-'"
		case c == '<' && lastToken == 0:
			return MistakeOther, "the input looks like HTML or XML"
		case word && lastToken != 0:
			return MistakeOther, "unquoted string"
		}
	case scan.WantColon:
		if value {
			return MistakeOther, "missing colon"
		}
	default: // after a value
		switch {
		case previous == '0' && isDigit(c):
			return MistakeOther, "a number cannot have a leading zero"
		case value && want == scan.WantEnd:
			return MistakeSecondValue, "a second top-level value"
		case value:
			return MistakeOther, "missing comma"
		case c == ']' || c == '}':
			return MistakeOther, "unmatched bracket"
		}
	}
	return MistakeOther, ""
}

func startsWith(text []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
