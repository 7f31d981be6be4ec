package scan

import (
	"math/bits"
	"slices"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// A Layout says where white space goes. The zero Layout has none.
type Layout struct {
	Lines          bool   // each item, and the closing bracket after them, starts a line
	Prefix, Indent string // for those lines
	AfterColon     bool
	AfterComma     bool
}

// A Formatter lays valid text out, chunk by chunk, and drops all white space around
// the top-level value. It also supplies the white space for text that is being
// written. The zero Formatter compacts.
type Formatter struct {
	layout    Layout
	quoting   kernel.Quoting
	depth     int
	itemIsDue bool // the last token was a comma, or opened a container, which may be empty

	margin kernel.Margin // its Text is filled on first use
}

// Reset prepares f for a new text, which it compacts or indents as encoding/json does.
func (f *Formatter) Reset(indenting bool, prefix, indent string) {
	if *f = (Formatter{}); indenting {
		f.layout = Layout{Lines: true, Prefix: prefix, Indent: indent, AfterColon: true}
	}
}

// SetLayout prepares f for a new text with any layout.
func (f *Formatter) SetLayout(l Layout) {
	if f.layout != l {
		*f = Formatter{layout: l}
	}
}

// Room returns the most that [Formatter.Append] can add for the next n bytes of text.
func (f *Formatter) Room(n int) int64 {
	line := int64(len(f.layout.Prefix)) + int64(len(f.layout.Indent))*int64(f.depth+n)
	return int64(n) * (line + int64(len(", \n")))
}

// AppendAt appends a whole value that stands inside depth containers.
func (f *Formatter) AppendAt(dst, value []byte, depth int) []byte {
	f.depth = depth
	return f.Append(dst, value)
}

// Append appends the formatted chunk to dst. It may overwrite all of dst's spare
// capacity, which must not overlap chunk.
func (f *Formatter) Append(dst, chunk []byte) []byte {
	dst = slices.Grow(dst, len(chunk))
	if !f.layout.Lines && !f.layout.AfterColon && !f.layout.AfterComma {
		return dst[:len(dst)+f.quoting.Strip(dst[len(dst):cap(dst)], chunk)]
	}
	i := 0
	if f.quoting.InString() {
		i = f.quoting.StringEnd(chunk, 0)
		dst = append(dst, chunk[:i]...)
	}
	for i < len(chunk) {
		from, c := i, chunk[i]
		i++
		if c <= ' ' {
			i = blankEnd(chunk, i)
			continue
		}
		closing := wire.IsCloser(c)
		if closing {
			f.depth = max(f.depth-1, 0)
		}
		if closing != f.itemIsDue { // what comes before a closer also comes before an item
			// Most lines start with one block of the margin. Saving the call gains a fifth.
			size := 1 + len(f.layout.Prefix) + f.depth*f.margin.Step
			if n := len(dst); size <= 32 && f.margin.Text[0] != 0 && n+32 <= cap(dst) {
				copy32(dst, n, f.margin.Text[:], 0)
				dst = dst[:n+size]
			} else {
				dst = f.BeforeCloser(dst, f.depth)
			}
		}
		f.itemIsDue = false
		switch {
		case c == '"':
			i = f.quoting.StringEnd(chunk, i)
		case c == ':':
			dst = f.BeforeValue(append(dst, ':'))
			continue
		case c == ',':
			f.itemIsDue = true
			dst = append(dst, ',')
			if f.layout.AfterComma {
				dst = append(dst, ' ')
			}
			continue
		case wire.IsOpener(c):
			f.depth++
			f.itemIsDue = true
			fallthrough
		case closing:
			dst = append(dst, c)
			continue
		default:
			i = scalarEnd(chunk, i)
		}
		if n := len(dst); i-from <= 32 && from+32 <= len(chunk) && n+32 <= cap(dst) {
			copy32(dst, n, chunk, from)
			dst = dst[:n+i-from]
		} else {
			dst = append(dst, chunk[from:i]...)
		}
	}
	return dst
}

// blankEnd returns the end of the white space from i on, in valid text.
func blankEnd(text []byte, i int) int {
	for i+8 <= len(text) && mem.Load64(text, i) == ' '*ones {
		i += 8
	}
	for i < len(text) && text[i] <= ' ' {
		i++
	}
	return i
}

// scalarEnd returns the end of the number or literal that goes on at i, in valid text.
func scalarEnd(text []byte, i int) int {
	for ; i+8 <= len(text); i += 8 {
		if ends := scalarEnds(mem.Load64(text, i)); ends != 0 {
			return i + bits.TrailingZeros64(ends)>>3
		}
	}
	for i < len(text) && inScalar[text[i]] {
		i++
	}
	return i
}

// scalarEnds flags white space, commas and closing brackets. Only the lowest flag is exact.
func scalarEnds(w uint64) uint64 {
	return ((w - 0x21*ones) | (w ^ ','*ones - ones) | (w | 0x20*ones ^ '}'*ones - ones)) &^ w & highs
}

// copy32 copies 32 bytes without a call. It checks no bounds.
func copy32(dst []byte, to int, src []byte, from int) {
	*mem.Block16(dst, to) = *mem.Block16(src, from)
	*mem.Block16(dst, to+16) = *mem.Block16(src, from+16)
}

// BeforeValue appends the white space after a colon.
func (f *Formatter) BeforeValue(dst []byte) []byte {
	if f.layout.AfterColon {
		return append(dst, ' ')
	}
	return dst
}

// BeforeItem appends the white space after a comma or an opening bracket, inside depth containers.
func (f *Formatter) BeforeItem(dst []byte, depth int) []byte {
	if f.layout.AfterComma && len(dst) > 0 && dst[len(dst)-1] == ',' {
		dst = append(dst, ' ')
	}
	return f.BeforeCloser(dst, depth)
}

// Margin returns all the white space before a member inside depth containers, if
// kernel.PutFields can write this layout there. It is valid until the next call of a method.
func (f *Formatter) Margin(depth int) *kernel.Margin {
	if !f.layout.Lines || !f.layout.AfterColon || f.layout.AfterComma || !f.setMargin(depth) {
		return nil
	}
	return &f.margin
}

// setMargin prepares the start of a line, unless that is long.
func (f *Formatter) setMargin(depth int) bool {
	size := 1 + int64(len(f.layout.Prefix)) + int64(depth)*int64(len(f.layout.Indent))
	if f.margin.Size = int(size); f.margin.Text[0] == 0 {
		f.fillMargin()
	}
	return size <= kernel.MaxMargin
}

func (f *Formatter) fillMargin() {
	text, indent := f.margin.Text[:], f.layout.Indent
	text[0], f.margin.Step = '\n', len(indent)
	if indents := text[1+copy(text[1:], f.layout.Prefix):]; indent != "" {
		for done := copy(indents, indent); done < len(indents); {
			done += copy(indents[done:], indents[:done])
		}
	}
}

// BeforeCloser appends the white space after the last item of a container, outside which depth others are open.
func (f *Formatter) BeforeCloser(dst []byte, depth int) []byte {
	if !f.layout.Lines {
		return dst
	}
	if n := len(dst); n+kernel.MaxMargin <= cap(dst) && f.setMargin(depth) {
		for i := 0; i < f.margin.Size; i += 32 {
			copy32(dst, n+i, f.margin.Text[:], i)
		}
		return dst[:n+f.margin.Size]
	}
	dst = append(append(dst, '\n'), f.layout.Prefix...)
	// Doubling keeps deep levels to a few copies.
	from, width := len(dst), depth*len(f.layout.Indent)
	if width > 0 {
		dst = append(dst, f.layout.Indent...)
	}
	for done := len(f.layout.Indent); done < width; done *= 2 {
		dst = append(dst, dst[from:from+min(done, width-done)]...)
	}
	return dst
}
