package rawjson

import (
	"bytes"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// AppendCompact validates src and appends it to dst without the white space
// between its tokens. It uses len(src) bytes of the spare capacity of dst, even
// if the result is shorter. dst may overlap src, as src[:0] does.
//
// On error it returns dst at its old length, and src is unchanged.
func AppendCompact[T ~string | ~[]byte](dst []byte, src T, opts ...Option) ([]byte, error) {
	return join(opts).compact(dst, mem.Bytes(src), 0)
}

// AppendCompactJSONP is [AppendCompact] that also escapes U+2028 and U+2029,
// which end a line in JavaScript before ES2019. If src has any and dst overlaps
// it, it works from a copy of src.
func AppendCompactJSONP[T ~string | ~[]byte](dst []byte, src T, opts ...Option) ([]byte, error) {
	return join(opts).compact(dst, mem.Bytes(src), wire.EscapeJS)
}

// Compact validates b, removes the white space between its tokens in place, and
// returns the shortened slice. On error it returns b, unchanged.
func Compact(b []byte, opts ...Option) ([]byte, error) {
	if err := join(opts).check(b); err != nil {
		return b, err
	}
	return b[:scan.CompactValid(b, b)], nil
}

// AppendIndent validates src and appends it to dst as encoding/json's Indent
// does: each element starts a line with prefix and one indent for each level of
// nesting. The first line has no prefix. Unlike Indent, it drops white space
// after the value. It may write to spare capacity of dst beyond the result. If
// dst overlaps src, it works from a copy of src.
//
// On error it returns dst at its old length, and src is unchanged.
func AppendIndent[T ~string | ~[]byte](dst []byte, src T, prefix, indent string, opts ...Option) ([]byte, error) {
	text := mem.Bytes(src)
	if err := join(opts).check(text); err != nil {
		return dst, err
	}
	var f scan.Formatter
	f.Reset(true, prefix, indent)
	return f.Append(dst, apart(dst, text)), nil
}

func (r rules) compact(dst, src []byte, esc wire.Escape) ([]byte, error) {
	if overwrites(dst, src) {
		return r.compactOver(dst, src, esc)
	}
	if r.fits(src) {
		if out, ok := scan.AppendCompact(dst, src, r.mode, r.maxDepth, esc); ok {
			return out, nil
		}
	}
	return dst, r.refuse(src)
}

// compactOver compacts into a dst that overlaps src, so it checks all of src
// before the first write.
func (r rules) compactOver(dst, src []byte, esc wire.Escape) ([]byte, error) {
	if err := r.check(src); err != nil {
		return dst, err
	}
	start := len(dst)
	dst = append(dst, src...) // moves nothing when dst is src[:0]
	dst = dst[:start+scan.CompactValid(dst[start:], dst[start:])]
	if text := dst[start:]; esc != 0 && (bytes.Contains(text, []byte("\u2028")) || bytes.Contains(text, []byte("\u2029"))) {
		// Escapes are longer than what they replace, and would overtake the reading.
		dst, _ = scan.AppendCompact(dst[:start], bytes.Clone(text), 0, r.maxDepth, esc)
	}
	return dst, nil
}

// overwrites reports whether appending to dst could change src.
func overwrites(dst, src []byte) bool {
	return mem.Overlap(dst[len(dst):cap(dst)], src)
}

// apart returns src, or a copy if appending to dst could change it.
func apart(dst, src []byte) []byte {
	if overwrites(dst, src) {
		return bytes.Clone(src)
	}
	return src
}
