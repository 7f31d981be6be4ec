package rawjson

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/scan"
)

// encodingCause recognises text that is not plain UTF-8 by its first bytes.
func encodingCause(text []byte) string {
	switch {
	case startsWith(text, "\xef\xbb\xbf"):
		return "the input starts with a byte-order mark"
	case startsWith(text, "\xff\xfe\x00\x00", "\x00\x00\xfe\xff"),
		len(text) >= 4 && text[1]|text[2] == 0 && (text[0] == 0) != (text[3] == 0):
		return "the input looks like UTF-32, not UTF-8"
	case startsWith(text, "\xff\xfe", "\xfe\xff"),
		len(text) >= 2 && (text[0] == 0) != (text[1] == 0) && (len(text) == 2 || len(text) >= 4 && min(text[2], text[3]) == 0):
		return "the input looks like UTF-16, not UTF-8"
	case startsWith(text, "\x1f\x8b"):
		return "the input looks compressed with gzip"
	}
	return ""
}

// syntaxCause guesses the mistake behind the unexpected byte after[0].
func syntaxCause(want scan.Expect, before, after []byte) string {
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
			return "a line break in a string must be escaped, or a closing quote is missing"
		}
		return "a control character in a string must be escaped"
	case scan.WantEscape:
		return `unknown escape; a backslash itself is written \\`
	case scan.WantDigit, scan.WantNull:
		if previous == '-' && startsWith(after, "Inf", "inf", "NaN", "nan") || previous == 'n' && startsWith(after, "an") {
			return nonFinite
		}
		return ""
	case scan.WantExponent, scan.WantTrue, scan.WantFalse, scan.WantHexDigit:
		return ""
	}

	switch {
	case startsWith(after, "/", "#"):
		return "JSON has no comments"
	case c == '\'':
		return "strings take double quotes, not single quotes"
	case r == '“' || r == '”' || r == '‘' || r == '’':
		return "strings take straight double quotes, not curly quotes"
	case r == '\ufeff':
		return "a byte-order mark is not white space"
	case lastToken == ',' && (c == ']' || c == '}'), want == scan.WantName && c == '}':
		return "trailing comma"
	}

	switch want {
	case scan.WantName, scan.WantNameOrObjectEnd:
		if word || isDigit(c) {
			return "unquoted name"
		}
	case scan.WantValue, scan.WantValueOrArrayEnd:
		switch {
		case startsWith(after, "NaN", "Inf", "inf", "+Inf", "+inf"):
			return nonFinite
		case startsWith(after, "True", "False", "None", "Null", "TRUE", "FALSE", "NULL", "undefined"):
			return "the literals are true, false and null, in lower case"
		case c == '+' || c == '.':
			return "a number starts with a digit or '-'"
		case c == '<' && lastToken == 0:
			return "the input looks like HTML or XML"
		case word && lastToken != 0:
			return "unquoted string"
		}
	case scan.WantColon:
		if value {
			return "missing colon"
		}
	default: // after a value
		switch {
		case previous == '0' && isDigit(c):
			return "a number cannot have a leading zero"
		case value && want == scan.WantEnd:
			return "a second top-level value"
		case value:
			return "missing comma"
		case c == ']' || c == '}':
			return "unmatched bracket"
		}
	}
	return ""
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
