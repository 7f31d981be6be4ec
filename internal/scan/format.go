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

	// margin[:filled] is a line break, the prefix and the indents needed so far.
	margin [marginSize]byte
	filled int
}

const marginSize = 128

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
	if n := len(dst); to-from <= 32 && from+32 <= len(src) && n+32 <= cap(dst) {
		*mem.Block16(dst, n) = *mem.Block16(src, from)
		*mem.Block16(dst, n+16) = *mem.Block16(src, from+16)
		return dst[:n+to-from]
	}
	return append(dst, src[from:to]...)
}

func (f *Formatter) newLine(dst []byte) []byte {
	size := 1 + int64(len(f.prefix)) + int64(f.depth)*int64(len(f.indent))
	if n := len(dst); size <= marginSize && n+int(size)+32 <= cap(dst) {
		if f.filled == 0 {
			f.margin[0] = '\n'
			f.filled = 1 + copy(f.margin[1:], f.prefix)
		}
		for f.filled < int(size) {
			f.filled += copy(f.margin[f.filled:], f.indent)
		}
		for i := 0; i < int(size); i += 32 {
			*mem.Block16(dst, n+i) = *mem.Block16(f.margin[:], i)
			*mem.Block16(dst, n+i+16) = *mem.Block16(f.margin[:], i+16)
		}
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
