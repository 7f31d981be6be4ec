package input

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// MaxPlain is how far PlainLen looks. Beyond it, the kernel is faster than Go.
const MaxPlain = 48

// PlainLen returns how many bytes of plain ASCII follow the quote at i < Safe, up to MaxPlain.
func (t *Text) PlainLen(i int) (n int) {
	for ; n < MaxPlain; n += 8 {
		if marks := wire.Special(mem.Load64(t.Buf, i+1+n)); marks != 0 {
			return n + bits.TrailingZeros64(marks)>>3
		}
	}
	return n
}

// Unquote returns the content of the string whose opening quote is at i, and where its
// token now starts and ends. The content is valid until the next call that reads.
func (t *Text) Unquote(i int) (text []byte, start, end int) {
	plain := 0
	if i < t.Safe {
		plain = t.PlainLen(i)
		if j := i + 1 + plain; mem.Load8(t.Buf, j) == '"' {
			return mem.Range(t.Buf, i+1, j), i, j + 1
		}
	}
	return t.UnquoteFrom(i, plain)
}

// UnquoteFrom is Unquote for a string that is known to start with so many plain bytes.
func (t *Text) UnquoteFrom(i, plain int) (text []byte, start, end int) {
	b, j := t.Buf, i+1+plain
	if j < len(b) && b[j] != '\\' {
		j += kernel.PlainRun(b[j:], kernel.StopBadUTF8)
	}
	if j < len(b) && b[j] == '"' {
		return b[i+1 : j : j], i, j + 1
	}
	if j+utf8.UTFMax <= len(b) && b[j] >= utf8.RuneSelf && t.Checks&scan.CheckUTF8 != 0 { // the run has ended at a bad byte
		return nil, t.Fail(i), Failed
	}
	text, n, flaws := t.unescape(b[i:], j-i)
	if flaws&wire.Truncated != 0 && t.Mode == Streaming {
		if i, _ = t.readValue(i); i == Failed {
			return nil, Failed, Failed
		}
		text, n, flaws = t.unescape(t.Buf[i:], 1)
	}
	if flaws&(wire.Truncated|wire.Malformed) != 0 || flaws != 0 && t.Checks&scan.CheckUTF8 != 0 {
		return nil, t.Fail(i), Failed
	}
	t.unescaped = text
	return text, i, i + n
}

// unescape is wire.AppendUnquote into the scratch space, for a string that is plain before src[from].
func (t *Text) unescape(src []byte, from int) (text []byte, n int, flaws wire.Flaw) {
	if room := cap(t.unescaped); from < room {
		text, n, flaws = wire.AppendUnquoteFrom(append(t.unescaped[:0], src[1:from]...), src[:min(len(src), room)], from)
		if flaws&wire.Truncated == 0 || len(src) <= room {
			return text, n, flaws
		}
	}
	pool.Put(t.unescaped)
	t.unescaped = pool.Get(unescapedSize(src))
	return wire.AppendUnquoteFrom(append(t.unescaped, src[1:from]...), src, from)
}

// unescapedSize returns room enough for the content of the string that starts src, in which invalid bytes become U+FFFD.
func unescapedSize(src []byte) int {
	token := mem.String(src[:scan.SkipValid(src)])
	size := len(token) + 1
	if !utf8.ValidString(token) {
		for _, r := range token {
			if r == utf8.RuneError {
				size += len("\ufffd") - 1
			}
		}
	}
	return size
}

// IsUnescaped reports whether text, from Unquote, is in scratch space and not in the buffer.
func (t *Text) IsUnescaped(text []byte) bool { return mem.Overlap(text, t.unescaped) }

// Scratch returns n bytes that last until the next call that reads. They do not overlap the last result of Unquote.
func (t *Text) Scratch(n int) []byte {
	t.unescaped = slices.Grow(t.unescaped, n)
	return t.unescaped[len(t.unescaped):][:n]
}

// Name reads the member name at i, as Unquote does, and records it in the trail.
func (t *Text) Name(i int) (name []byte, end int) {
	if t.At(i) != '"' {
		return nil, t.Fail(i)
	}
	plain := 0
	if i < t.Safe {
		plain = t.PlainLen(i)
		if j := i + 1 + plain; mem.Load8(t.Buf, j) == '"' {
			t.NoteName(i)
			return mem.Range(t.Buf, i+1, j), j + 1
		}
	}
	name, i, end = t.UnquoteFrom(i, plain)
	if end != Failed {
		t.NoteName(i)
	}
	return name, end
}

// Value checks the value at i and brings all of it into the buffer, which may
// move its start. If it is invalid, both results are Failed.
func (t *Text) Value(i int) (start, end int) {
	if i == Failed {
		return Failed, Failed
	}
	if i < t.Safe && t.Depth()+scan.MaxSmall <= t.MaxDepth {
		if end := scan.Small(t.Buf, i, t.Safe); end != 0 {
			return i, end
		}
	}
	// On a coder, another value may touch a number or a literal, and SkipValid would run on into it.
	if c := t.At(i); t.Trusted && (c == '"' || wire.IsOpener(c)) {
		return i, i + scan.SkipValid(t.Buf[i:])
	}
	n, ok := scan.Skip(t.Buf[i:], t.Checks, t.MaxDepth-t.Depth())
	switch {
	case ok && (t.IsFinal(i+n) || !wire.IsNumberStart(t.Buf[i])):
		return i, i + n
	case ok: // the number may go on
		if i, ok = t.Refill(i); !ok && t.AtEOF() {
			return i, i + n
		}
		return t.readValue(i)
	case t.Mode == Streaming:
		return t.readValue(i)
	}
	return t.Fail(i), Failed
}

// maxCutSkips bounds how often the kernel runs to the end of one bufferful for
// nothing, which would otherwise happen at every level of a deep value.
const maxCutSkips = 8

// SkipInBuffer returns the end of the array or object at i, if that is valid and has arrived whole.
func (t *Text) SkipInBuffer(i int) (end int, ok bool) {
	if t.Stream.cutSkips >= maxCutSkips {
		return 0, false
	}
	n, ok := scan.Skip(t.Buf[i:], t.Checks, t.MaxDepth-t.Depth())
	if !ok {
		t.Stream.cutSkips++
	}
	return i + n, ok
}
