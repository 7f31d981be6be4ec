package json

import (
	"bytes"
	std "encoding/json"
	"strings"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// Valid reports whether data is one JSON value. Like encoding/json, it accepts
// invalid UTF-8 inside strings.
func Valid(data []byte) bool { return scan.Valid(data, 0, scan.MaxDepth) }

// spare returns at least n bytes of dst's spare capacity, unless src lies there.
func spare(dst *bytes.Buffer, src []byte, n int) []byte {
	dst.Grow(n)
	if b := dst.AvailableBuffer(); !mem.Overlap(b[:cap(b)], src) {
		return b
	}
	return nil
}

// Compact appends src to dst without insignificant white space. It appends
// nothing if src is invalid.
func Compact(dst *bytes.Buffer, src []byte) error {
	b, ok := scan.AppendCompact(spare(dst, src, len(src)), src, 0, scan.MaxDepth, 0)
	if !ok {
		return std.Compact(new(bytes.Buffer), src) // for the wording
	}
	dst.Write(b)
	return nil
}

// Indent appends src to dst with each item on a new line, which starts with
// prefix and one indent for each level. The first line has no prefix, and white
// space after the value is kept. It appends nothing if src is invalid.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	b, err := appendIndent(spare(dst, src, 2*len(src)), src, prefix, indent)
	dst.Write(b)
	return err
}

func appendIndent(dst, src []byte, prefix, indent string) ([]byte, error) {
	if !Valid(src) {
		return dst, std.Indent(new(bytes.Buffer), src, "", "") // for the wording
	}
	var f scan.Formatter
	f.Reset(true, prefix, indent)
	dst = f.Append(dst, src)
	end := len(dst)
	dst = append(dst, src[len(bytes.TrimRight(src, space)):]...)
	if !option.Classic && strings.Trim(prefix+indent, " \t") != "" {
		overwriteIndents(dst[end:], prefix, indent)
	}
	return dst, nil
}

// overwriteIndents follows Go 1.27, which takes spaces at the start of a line
// after the value for indentation too, if prefix or indent is not white space.
func overwriteIndents(trailing []byte, prefix, indent string) {
	for end := bytes.IndexByte(trailing, '\n'); end >= 0; end = bytes.IndexByte(trailing, '\n') {
		line := trailing[end+1:]
		trailing = bytes.TrimLeft(line, " ")
		spaces := line[:len(line)-len(trailing)]
		for done := copy(spaces, prefix); done < len(spaces) && indent != ""; {
			done += copy(spaces[done:], indent)
		}
	}
}

const space = " \t\r\n"

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 escaped, so that
// the JSON is safe inside a script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Write(scan.AppendEscaped(spare(dst, src, len(src)), src, wire.EscapeHTML|wire.EscapeJS))
}
