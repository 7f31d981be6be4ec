package decode

import (
	"time"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

func decodeTime(d *decoder, n *node, p mem.Ptr, i int) int {
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	if end := d.usualTime(p, i); end != 0 {
		return end
	}
	text, i, end := d.in.Unquote(i)
	var t time.Time
	escaped := end-i-2 != len(text)
	if end == failed || !d.has(option.LooseTime) && !isStrictTime(text) || n.unescaped && escaped {
		return d.mismatch(n, p, i)
	}
	err := t.UnmarshalText(text)
	switch {
	case err == nil:
		*mem.At[time.Time](p) = t
		return end
	case d.call.plans.classic || d.call.inspection != nil:
		return d.mismatch(n, p, i)
	}
	return d.failMethod(n, textMethod, err, i, end) // which is how Go 1.27 reports it
}

// decodeEmbeddedTime saves a struct that embeds a time the call of its method, for the usual forms.
func decodeEmbeddedTime(d *decoder, n *node, p mem.Ptr, i int) int {
	if end := d.usualTime(p, i); end != 0 {
		return end
	}
	return decodeByJSONMethod(d, n, p, i)
}

// usualTime stores the quoted time at i and returns its end. For any other text it returns 0.
func (d *decoder) usualTime(p mem.Ptr, i int) (end int) {
	if i >= d.in.Safe || mem.Load8(d.in.Buf, i) != '"' {
		return 0
	}
	t, size := wire.ParseTime(d.in.Buf[i+1:])
	if size == 0 || d.in.At(i+1+size) != '"' {
		return 0
	}
	*mem.At[time.Time](p) = t
	return i + size + 2
}

// isStrictTime rules out the forms that package time takes and RFC 3339 does not.
func isStrictTime(s []byte) bool {
	n := len(s)
	return n >= len("2006-01-02T15:04:05Z") && s[13] == ':' && s[19] != ',' &&
		(s[n-1] == 'Z' || string(s[n-5:n-3]) < "24" && s[n-2] < '6')
}
