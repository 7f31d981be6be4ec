package encode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

func encodeRaw(e *encoder, n *node, p mem.Ptr, b []byte) []byte {
	text := *mem.At[[]byte](p)
	if text == nil {
		return append(b, "null"...)
	}
	b = e.beforeRaw(b, text)
	if out := e.raw(b, text); out != nil {
		return out
	}
	return e.explain(n, p, b)
}

// beforeRaw ends the indenting of v1's text if the raw text nests deeply.
func (e *encoder) beforeRaw(b, text []byte) []byte {
	if e.layout.forV1 && len(text) > 2*maxIndented && !scan.Valid(text, 0, maxIndented) {
		return e.unindent(b)
	}
	return b
}

// raw checks text and appends it in the form that the options ask for. It returns
// nil if text is invalid, or needs rewriting that is left to the standard library.
func (e *encoder) raw(b, text []byte) []byte {
	if e.takesSmall(b, text) {
		if out, ok := scan.AppendSmall(b, text); ok {
			return out
		}
	}
	return e.largeRaw(b, text)
}

// largeRaw is raw without the try for a small text.
func (e *encoder) largeRaw(b, text []byte) []byte {
	mode, depth, escape := e.plans.mode, scan.MaxDepth-e.trail.Depth, e.escape
	if option.Classic { // raw text has a depth of its own, and is escaped for JavaScript only with HTML
		depth = scan.MaxDepth
		if escape&wire.EscapeHTML == 0 {
			escape = 0
		}
	}
	respell := !e.flags.Has(option.PreserveRawStrings)
	if respell {
		mode |= scan.CheckUTF8 | scan.CheckSurrogates
	}
	dst := e.work.tmp[:0]
	if !e.layout.spaced {
		dst = e.reserve(b, len(text)+itemRoom)
	}
	out, ok := scan.AppendCompact(dst, text, mode, depth, escape)
	if !ok || e.flags.Has(option.RewriteRaw) {
		return nil
	}
	if respell {
		out = out[:len(dst)+wire.Respell(out[len(dst):], escape)]
	}
	if e.layout.spaced {
		e.work.tmp = out
		return e.layout.formatter.AppendAt(b, out, e.trail.Depth)
	}
	return out
}

// takesSmall reports whether scan.AppendSmall may be tried on b.
func (e *encoder) takesSmall(b, text []byte) bool {
	return cap(b)-len(b) >= scan.MaxSmall+scan.SmallRoom && !e.flags.Has(option.RewriteRaw) && e.trail.Depth+scan.MaxSmall <= scan.MaxDepth &&
		(!e.layout.spaced || len(text) > 0 && !wire.IsOpener(text[0]))
}
