// Package jsontext is what the whole-value calls of encoding/json/jsontext run
// under "jink go". The kernels take valid arrays and objects. Scalars and errors
// stay with the standard code, and so does the coders' state.
//
// The hooks are in inside_jsontext.go, which compiles only as part of the standard package.
package jsontext

import (
	"math/bits"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/overlay/framing"
	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// worthKernel reports whether text starts with a container that is not short. The standard code reads
// about 40 bytes while the kernel starts. A bracket in a string can mislead it, which costs only speed.
func worthKernel(text []byte) bool {
	const short = 40
	return len(text) > 0 && framing.Opens(text[0]) && !closesWithin(text[:min(len(text), short)])
}

// closesWithin reports whether the container that starts text seems to end in it.
func closesWithin(text []byte) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	depth := 0
	for i := 0; i < len(text); i++ {
		if i+8 <= len(text) {
			w := mem.Load64(text, i) | 0x26*ones ^ 0x7f*ones // zero for a bracket, and for a few other characters
			i += min(bits.TrailingZeros64((w-ones)&^w&highs)>>3, 7)
		}
		if wire.IsOpener(text[i]) {
			depth++
		} else if wire.IsCloser(text[i]) {
			depth--
		}
		if depth == 0 {
			return true
		}
	}
	return false
}

// A format is what an encoder's options ask of a raw value.
type format struct {
	mode        scan.Mode
	escape      wire.Escape
	keepStrings bool // if not, each escape gets its shortest spelling
	layout      scan.Layout
}

// append appends the value src, which stands inside depth containers. If it
// returns false, the standard code must judge src.
func (f *format) append(dst, src []byte, depth int) ([]byte, bool) {
	if mem.Overlap(dst[len(dst):cap(dst)], src) {
		return dst, false
	}
	mode, start := f.mode, len(dst)
	if !f.keepStrings {
		mode |= scan.CheckUTF8 | scan.CheckSurrogates // where they are allowed, flaws must be replaced
	}
	var ok bool
	if f.layout.Lines || f.layout.AfterColon || f.layout.AfterComma {
		dst, ok = f.appendLaidOut(dst, src, mode, depth)
	} else {
		dst, ok = scan.AppendCompact(dst, src, mode, scan.MaxDepth-depth, f.escape)
	}
	if ok && !f.keepStrings {
		dst = dst[:start+wire.Respell(dst[start:], f.escape)]
	}
	return dst, ok
}

func (f *format) appendLaidOut(dst, src []byte, mode scan.Mode, depth int) ([]byte, bool) {
	var ok bool
	if f.escape == 0 {
		ok = scan.Valid(src, mode, scan.MaxDepth-depth)
	} else {
		src, ok = scan.AppendCompact(pool.Get(len(src)), src, mode, scan.MaxDepth-depth, f.escape)
		defer pool.Put(src)
	}
	if !ok {
		return dst, false
	}
	var formatter scan.Formatter
	formatter.SetLayout(f.layout)
	return formatter.AppendAt(dst, src, depth), true
}

// A skipper finds the ends of the containers that are whole in a decoder's buffer.
// One that is not costs a pass over the rest of the buffer. So after a few of those,
// it waits for new text, or deep nesting would take quadratic time.
type skipper struct {
	mode      scan.Mode
	bufferEnd int64 // as an offset in the stream
	misses    int
}

// length returns that of the container at text[0], or 0. text ends at the offset bufferEnd.
func (s *skipper) length(text []byte, bufferEnd int64, maxDepth int) int {
	const mostMisses = 4
	if s.bufferEnd != bufferEnd {
		s.bufferEnd, s.misses = bufferEnd, 0
	}
	if s.misses == mostMisses {
		return 0
	}
	n, ok := scan.Skip(text, s.mode, maxDepth)
	if !ok {
		s.misses++
		return 0
	}
	return n
}
