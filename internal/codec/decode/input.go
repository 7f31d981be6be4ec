package decode

import (
	"math/bits"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

const ones = 0x0101010101010101

// at returns the byte at i, or 0 past the end.
func (d *decoder) at(i int) byte {
	if uint(i) < uint(len(d.buf)) {
		return d.buf[i]
	}
	return 0
}

func isSpace(c byte) bool { return c <= ' ' && 1<<c&(1<<' '|1<<'\n'|1<<'\r'|1<<'\t') != uint64(0) }

// space returns the first position from i that is not white space.
func (d *decoder) space(i int) int {
	for {
		for uint(i) < uint(len(d.buf)) {
			c := d.buf[i]
			if !isSpace(c) {
				return i
			}
			if c == ' ' || c == '\t' {
				d.pad = uint64(c) * ones
			}
			i = d.indent(i + 1)
		}
		if !d.more || i == failed {
			return d.stop(i)
		}
		var ok bool
		if i, ok = d.refill(i); !ok {
			return d.stop(i)
		}
	}
}

// indent passes a run of d.pad's byte, or some of it. From i <= d.safe, the result is
// at most a word into the margin.
func (d *decoder) indent(i int) int {
	for ; i < d.safe; i += 8 {
		if w := mem.Load64(d.buf, i) ^ d.pad; w != 0 {
			return i + bits.TrailingZeros64(w)>>3
		}
	}
	return i
}

// gap passes the usual white space at i, within the margin: a space or a line break, and the indentation after it.
func (d *decoder) gap(i int) int {
	if mem.Load16(d.buf, i) == '\r'|'\n'<<8 {
		i++
	} else if c := mem.Load8(d.buf, i); c != '\n' && c != ' ' {
		return i
	}
	return d.indent(i + 1)
}

// enter opens an array, or with trail.NoName an object, unless that would nest too deeply.
// An object's count starts at -1, since noteName adds to it.
func (d *decoder) enter(name int) bool {
	if !d.hasLevel() && !d.Grow(d.maxDepth) {
		return false
	}
	d.push(name)
	return true
}

// hasLevel and push are enter's usual case, in parts that can be inlined.
func (d *decoder) hasLevel() bool { return d.Depth+1 < len(d.Levels) }

func (d *decoder) push(name int) {
	d.Depth++
	*d.Top() = trail.Level{Name: name, Count: name - trail.Array}
	d.noteField(nil)
}

// noteName records that the name of the next member starts at i.
func (d *decoder) noteName(i int) {
	level := d.Top()
	level.Name, level.Count = i, level.Count+1
}

// first goes from an opening bracket to the first item, or past the closing one.
func (d *decoder) first(i int, closer byte) (_ int, more bool) {
	i++
	c := d.at(i)
	if c == '\n' {
		i = d.indent(i + 1)
		c = d.at(i)
	}
	if c <= ' ' {
		i = d.space(i)
		c = d.at(i)
	}
	if c == closer {
		d.Depth--
		return i + 1, false
	}
	return i, true
}

// next goes from the end of an item to the next one, or past the closing
// bracket. If neither follows, the next item is failed: the standard library
// also makes room for it before it fails.
func (d *decoder) next(i int, closer byte) (_ int, more bool) {
	if i < d.safe {
		j, c := i, mem.Load8(d.buf, i)
		if c == ',' {
			if j++; mem.Load8(d.buf, j) == '\n' || mem.Load8(d.buf, j) == ' ' {
				j = d.indent(j + 1)
			}
			if mem.Load8(d.buf, j) > ' ' {
				return j, true
			}
		} else {
			if c == '\n' {
				j = d.indent(j + 1)
				c = mem.Load8(d.buf, j)
			}
			if c == closer {
				d.Depth--
				return j + 1, false
			}
		}
	}
	return d.nextSlow(i, closer)
}

func (d *decoder) nextSlow(i int, closer byte) (_ int, more bool) {
	if d.at(i) <= ' ' {
		i = d.space(i)
	}
	switch d.at(i) {
	case ',':
		if i++; d.at(i) <= ' ' {
			i = d.space(i)
		}
		return i, true
	case closer:
		d.Depth--
		return i + 1, false
	}
	return d.stop(i), true
}

// colon goes from the end of a name to its value.
func (d *decoder) colon(i int) int {
	if d.at(i) != ':' {
		if i = d.space(i); d.at(i) != ':' {
			return d.stop(i)
		}
	}
	if i++; d.at(i) == ' ' {
		i++
	}
	if d.at(i) <= ' ' {
		return d.space(i)
	}
	return i
}

// value checks the value at i and brings all of it into the buffer, which may
// move its start. If it is invalid, both results are failed.
func (d *decoder) value(i int) (start, end int) {
	if i == failed {
		return failed, failed
	}
	if i < d.safe && d.Depth+scan.MaxSmall <= d.maxDepth {
		if end := scan.Small(d.buf, i, d.safe); end != 0 {
			return i, end
		}
	}
	// On a coder, another value may touch a number or a literal, and SkipValid would run on into it.
	if c := d.at(i); d.src&Checked != 0 && (c == '"' || c|0x20 == '{') {
		return i, i + scan.SkipValid(d.buf[i:])
	}
	n, ok := scan.Skip(d.buf[i:], d.mode, d.maxDepth-d.Depth)
	switch {
	case ok && (!d.more || i+n < len(d.buf) || !isNumberStart(d.buf[i])):
		return i, i + n
	case ok: // the number may go on
		if i, ok = d.refill(i); !ok && d.atEOF() && !d.invalid {
			return i, i + n
		}
		return d.streamValue(i)
	case d.more:
		return d.streamValue(i)
	}
	return d.stop(i), failed
}

func isNumberStart(c byte) bool { return c-'0' <= 9 || c == '-' }

// Literals as they are loaded from the input. "false" lacks its first letter.
const (
	nullWord  = wire.Null
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseWord = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24
)

// four returns the four bytes at i, or 0 if there are fewer.
func (d *decoder) four(i int) uint32 {
	if i+4 <= len(d.buf) {
		return mem.Load32(d.buf, i)
	}
	return 0
}

// other handles a value of a kind that n does not take: null, or an error.
func (d *decoder) other(n *node, p mem.Ptr, i int) int {
	if d.four(i) != nullWord {
		if d.at(i) != 'n' {
			return d.explain(n, p, i)
		}
		if i, _ = d.value(i); i == failed {
			return d.explain(n, p, i)
		}
	}
	n.storeNull(p)
	return i + len("null")
}

func (n *node) storeNull(p mem.Ptr) {
	switch n.null {
	case clearPointer:
		*mem.At[mem.Ptr](p) = nil
	case clearSlice:
		*mem.At[mem.Slice](p) = mem.Slice{}
	case clearString:
		*mem.At[string](p) = ""
	case clearValue:
		n.zero(p)
	}
}

// decodeNull is the step of a type that takes nothing but null.
func decodeNull(d *decoder, n *node, p mem.Ptr, i int) int { return d.other(n, p, i) }

// decodeNothing is the step of a type that is an error whatever the input.
func decodeNothing(d *decoder, n *node, p mem.Ptr, i int) int { return d.explain(n, p, i) }

// otherQuoted handles the string text, from i to end, that a ",string" field or a
// key does not take. v1 reads "null" as null.
func (d *decoder) otherQuoted(n *node, p mem.Ptr, text []byte, i, end int) int {
	if string(text) != "null" || !d.flags.Has(option.Legacy) || n.use&quoted == 0 || n.strictQuotes {
		return d.explain(n, p, i)
	}
	n.storeNull(p)
	return end
}
