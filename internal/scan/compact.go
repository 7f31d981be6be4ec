package scan

import (
	"slices"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/wire"
)

// AppendCompact validates src as Valid does and appends it to dst without
// insignificant white space. Strings are copied as they are, but for what
// EscapeHTML and EscapeJS name. On failure dst keeps its length.
//
// It may overwrite all of dst's spare capacity, which must not overlap src.
func AppendCompact(dst, src []byte, mode Mode, maxDepth int, esc wire.Escape) ([]byte, bool) {
	src = src[skipSpace(src, 0):]
	start := len(dst)
	dst = slices.Grow(dst, len(src))
	if suitsVector(src, maxDepth) {
		n, out, outcome := container(dst, src, mode, maxDepth, esc)
		if outcome == kernel.Closed && skipSpace(src, n) == len(src) {
			return out, true
		} else if outcome != kernel.Deep {
			return dst, false
		}
	}
	out := dst[start : start+len(src)]
	m := machine{compacting: true}
	n, st := m.whole(src, mode, maxDepth, out)
	if st != Done || skipSpace(src, n) != len(src) {
		return dst, false
	}
	size := m.written + copy(out[m.written:], src[m.copied:n])
	return escapeFrom(dst[:start+size], start, esc), true
}

// CompactValid copies valid text to dst without insignificant white space and
// returns the new length. dst must be as long as src, and may be src itself.
func CompactValid(dst, src []byte) int {
	var q kernel.Quoting
	return q.Strip(dst, src)
}
