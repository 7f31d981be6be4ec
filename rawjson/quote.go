package rawjson

import (
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// An Escape names characters to escape besides those that JSON requires: quotes,
// backslashes and control characters. With both, strings are escaped as by
// encoding/json's Marshal.
type Escape uint8

const (
	// EscapeHTML escapes <, > and &, so that the text is safe inside a <script>
	// element.
	EscapeHTML Escape = 1 << iota
	// EscapeJSONP escapes U+2028 and U+2029, which end a line in JavaScript
	// before ES2019.
	EscapeJSONP
)

func joinEscapes(escapes []Escape) (esc wire.Escape) {
	for _, e := range escapes {
		if e&EscapeHTML != 0 {
			esc |= wire.EscapeHTML
		}
		if e&EscapeJSONP != 0 {
			esc |= wire.EscapeJS
		}
	}
	return esc
}

// AppendQuote appends src to dst as a JSON string. Each byte that is not valid
// UTF-8 becomes U+FFFD. If dst overlaps src, it works from a copy of src.
func AppendQuote[T ~string | ~[]byte](dst []byte, src T, escapes ...Escape) []byte {
	dst, _ = wire.AppendQuote(dst, mem.String(apart(dst, mem.Bytes(src))), joinEscapes(escapes))
	return dst
}

// AppendEscape is [AppendQuote] without the quotes.
func AppendEscape[T ~string | ~[]byte](dst []byte, src T, escapes ...Escape) []byte {
	dst, _ = wire.AppendEscape(dst, mem.String(apart(dst, mem.Bytes(src))), joinEscapes(escapes))
	return dst
}

// AppendUnquote appends the content of src to dst. src must be one JSON string,
// with optional white space around it. Half a surrogate pair becomes U+FFFD,
// unless [Strict] refuses it, and so does each bad byte that [AllowInvalidUTF8]
// lets through. It may write to spare capacity of dst beyond the result. If dst
// overlaps src, it works from a copy of src.
//
// On error it returns dst at its old length, and src is unchanged.
func AppendUnquote[T ~string | ~[]byte](dst []byte, src T, opts ...Option) ([]byte, error) {
	return join(opts).unquote(dst, mem.Bytes(src))
}

func (r rules) unquote(dst, src []byte) ([]byte, error) {
	if !r.fits(src) {
		return dst, r.refuse(src)
	}
	start := skipSpace(src, 0)
	if start == len(src) || src[start] != '"' {
		return dst, notString(src, start)
	}
	if overwrites(dst, src) {
		if err := r.check(src); err != nil {
			return dst, err
		}
	}
	refused := wire.Malformed | wire.Truncated
	if r.mode&scan.CheckUTF8 != 0 {
		refused |= wire.BadUTF8
	}
	if r.mode&scan.CheckSurrogates != 0 {
		refused |= wire.LoneSurrogate
	}
	src = apart(dst, src)
	out, n, flaws := wire.AppendUnquote(dst, src[start:])
	if flaws&refused != 0 || skipSpace(src, start+n) < len(src) {
		return dst, r.refuse(src)
	}
	return out, nil
}
