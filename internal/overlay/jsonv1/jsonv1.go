// Package jsonv1 is what the entry points of encoding/json become under "jink go".
// Each exported function takes the place of the standard one of the same name.
package jsonv1

import (
	"bytes"
	std "encoding/json"
	"strconv"

	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/json"
)

// Marshal replaces [std.Marshal].
func Marshal(v any) (out []byte, err error) {
	if overlay.On {
		return json.Marshal(v)
	}
	if !verify.Due() {
		return std.Marshal(v)
	}
	verify.Encode("Marshal", v, func() { out, err = std.Marshal(v) }, std.Marshal, json.Marshal)
	return out, err
}

// MarshalIndent replaces [std.MarshalIndent].
func MarshalIndent(v any, prefix, indent string) (out []byte, err error) {
	if overlay.On {
		return json.MarshalIndent(v, prefix, indent)
	}
	if !verify.Due() {
		return std.MarshalIndent(v, prefix, indent)
	}
	verify.Encode("MarshalIndent", v,
		func() { out, err = std.MarshalIndent(v, prefix, indent) },
		func(v any) ([]byte, error) { return std.MarshalIndent(v, prefix, indent) },
		func(v any) ([]byte, error) { return json.MarshalIndent(v, prefix, indent) })
	return out, err
}

// Unmarshal replaces [std.Unmarshal].
func Unmarshal(data []byte, v any) (err error) {
	if overlay.On {
		return json.Unmarshal(data, v)
	}
	if !verify.Due() {
		return std.Unmarshal(data, v)
	}
	text := bytes.Clone(data) // methods are given parts of data, and may change or keep them
	verify.Decode("Unmarshal", v,
		func() { err = std.Unmarshal(data, v) },
		func(v any) error { return std.Unmarshal(text, v) },
		func(v any) error { return json.Unmarshal(text, v) })
	return err
}

// Valid replaces [std.Valid].
func Valid(data []byte) bool {
	if overlay.On {
		return json.Valid(data)
	}
	if verify.Due() {
		verify.Text("Valid",
			func(b *bytes.Buffer) error { b.WriteString(strconv.FormatBool(std.Valid(data))); return nil },
			func(b *bytes.Buffer) error { b.WriteString(strconv.FormatBool(json.Valid(data))); return nil })
	}
	return std.Valid(data)
}

// Compact replaces [std.Compact].
func Compact(dst *bytes.Buffer, src []byte) error {
	if overlay.On {
		return json.Compact(dst, src)
	}
	if verify.Due() {
		verify.Text("Compact",
			func(b *bytes.Buffer) error { return std.Compact(b, src) },
			func(b *bytes.Buffer) error { return json.Compact(b, src) })
	}
	return std.Compact(dst, src)
}

// Indent replaces [std.Indent].
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if overlay.On {
		return json.Indent(dst, src, prefix, indent)
	}
	if verify.Due() {
		verify.Text("Indent",
			func(b *bytes.Buffer) error { return std.Indent(b, src, prefix, indent) },
			func(b *bytes.Buffer) error { return json.Indent(b, src, prefix, indent) })
	}
	return std.Indent(dst, src, prefix, indent)
}

// HTMLEscape replaces [std.HTMLEscape].
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	if overlay.On {
		json.HTMLEscape(dst, src)
		return
	}
	if verify.Due() {
		verify.Text("HTMLEscape",
			func(b *bytes.Buffer) error { std.HTMLEscape(b, src); return nil },
			func(b *bytes.Buffer) error { json.HTMLEscape(b, src); return nil })
	}
	std.HTMLEscape(dst, src)
}
