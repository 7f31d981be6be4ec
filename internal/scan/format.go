package scan

import (
	"slices"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

// A Formatter compacts or indents valid text, chunk by chunk, as encoding/json's
// Compact and Indent do, except that it drops all white space around the
// top-level value. The zero Formatter compacts.
type Formatter struct {
	indenting      bool
	prefix, indent string
	quoting        kernel.Quoting
	depth          int
	opened         bool // the last token opened a container, which may be empty

	// margin is a line break, the prefix and as many indents as fit.
	margin    [marginSize]byte
	hasMargin bool
}

const marginSize = 64

// Reset prepares f for a new text.
func (f *Formatter) Reset(indenting bool, prefix, indent string) {
	*f = Formatter{indenting: indenting, prefix: prefix, indent: indent}
}

// Append appends the formatted chunk to dst. It may overwrite all of dst's spare
// capacity, which must not overlap chunk.
func (f *Formatter) Append(dst, chunk []byte) []byte {
	dst = slices.Grow(dst, len(chunk))
	if !f.indenting {
		return dst[:len(dst)+f.quoting.Strip(dst[len(dst):cap(dst)], chunk)]
	}
	for i := 0; i < len(chunk); {
		from, c := i, chunk[i]
		if f.quoting.InString() {
			i = f.quoting.StringEnd(chunk, i)
			dst = append(dst, chunk[from:i]...)
			continue
		}
		if i++; c <= ' ' {
			for i+8 <= len(chunk) && mem.Load64(chunk, i) == ' '*ones {
				i += 8
			}
			for i < len(chunk) && chunk[i] <= ' ' {
				i++
			}
			continue
		}
		closing := c|0x20 == '}'
		if closing {
			f.depth = max(f.depth-1, 0)
		}
		if closing != f.opened {
			dst = f.newLine(dst)
		}
		switch f.opened = false; {
		case c == '"':
			i = f.quoting.StringEnd(chunk, i)
			dst = appendToken(dst, chunk, from, i)
		case c == ':':
			dst = append(dst, ':', ' ')
		case c == ',':
			dst = f.newLine(append(dst, ','))
		case c|0x20 == '{':
			f.depth++
			f.opened = true
			dst = append(dst, c)
		case closing:
			dst = append(dst, c)
		default:
			for i = digits(chunk, i); i < len(chunk) && inScalar[chunk[i]]; {
				i = digits(chunk, i+1)
			}
			dst = appendToken(dst, chunk, from, i)
		}
	}
	return dst
}

// appendToken appends src[from:to], without a call if it is short.
func appendToken(dst, src []byte, from, to int) []byte {
	if n := len(dst); to-from <= 16 && from+16 <= len(src) && n+16 <= cap(dst) {
		*mem.Block16(dst, n) = *mem.Block16(src, from)
		return dst[:n+to-from]
	}
	return append(dst, src[from:to]...)
}

func (f *Formatter) newLine(dst []byte) []byte {
	if !f.hasMargin {
		f.margin[0], f.hasMargin = '\n', true
		for n := 1 + copy(f.margin[1:], f.prefix); n < marginSize && f.indent != ""; {
			n += copy(f.margin[n:], f.indent)
		}
	}
	size := 1 + int64(len(f.prefix)) + int64(f.depth)*int64(len(f.indent))
	if n := len(dst); size <= marginSize && n+marginSize <= cap(dst) {
		margin := f.margin // a copy, which the compiler knows not to overlap dst
		*(*[marginSize]byte)(dst[n : n+marginSize]) = margin
		return dst[:n+int(size)]
	}
	dst = append(append(dst, '\n'), f.prefix...)
	// Doubling keeps deep levels to a few copies.
	from, width := len(dst), f.depth*len(f.indent)
	if width > 0 {
		dst = append(dst, f.indent...)
	}
	for done := len(f.indent); done < width; done *= 2 {
		dst = append(dst, dst[from:from+min(done, width-done)]...)
	}
	return dst
}
