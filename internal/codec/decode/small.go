package decode

import (
	"math/bits"

	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// maxSmall is the size of container up to which starting the kernel costs more than it saves.
const maxSmall = 64

// small returns the end of the value at i if it is short, plain and valid, and otherwise 0.
func (d *decoder) small(i int) (end int) {
	switch {
	case i >= d.safe:
		return 0
	case mem.Load8(d.buf, i)|0x20 != '{':
		return d.scalar(i)
	case d.Depth+maxSmall > scan.MaxDepth:
		return 0
	}
	return d.smallContainer(i, min(i+maxSmall, d.safe))
}

// smallContainer is small for a container without white space, whose tokens start before limit.
func (d *decoder) smallContainer(i, limit int) (end int) {
	closer := mem.Load8(d.buf, i) + 2 // each closing bracket is two after its opening one
	if mem.Load8(d.buf, i+1) == closer {
		return i + 2
	}
	var names uint64
	for i++; i < limit; i = end + 1 {
		if closer == '}' {
			if end = d.scalar(i); end == 0 || end+1 >= limit || mem.Load8(d.buf, i) != '"' || mem.Load8(d.buf, end) != ':' {
				return 0
			}
			bit := trail.FilterBit(d.buf[i+1 : end-1])
			if names&bit != 0 {
				return 0
			}
			names, i = names|bit, end+1
		}
		if mem.Load8(d.buf, i)|0x20 == '{' {
			end = d.smallContainer(i, limit)
		} else {
			end = d.scalar(i)
		}
		if c := d.at(end); end != 0 && c == closer {
			return end + 1
		} else if end == 0 || c != ',' {
			return 0
		}
	}
	return 0
}

// scalar returns the end of the literal, number or plain string at i < d.safe, or else 0.
func (d *decoder) scalar(i int) (end int) {
	switch c := mem.Load8(d.buf, i); {
	case c == '"':
		for end = i + 1; end < i+1+maxShort; end += 8 {
			if marks := wire.Special(mem.Load64(d.buf, end)); marks != 0 {
				if end += bits.TrailingZeros64(marks) >> 3; mem.Load8(d.buf, end) == '"' {
					return end + 1
				}
				break
			}
		}
	case isNumberStart(c):
		if n, ok := wire.NumberLen(d.buf[i:]); ok && i+n < len(d.buf) {
			return i + n
		}
	default:
		if w, isFalse := mem.Load64(d.buf, i), int(c>>1&1); w&boolMasks[isFalse] == boolWords[isFalse] {
			return i + len("true") + isFalse
		} else if uint32(w) == nullWord {
			return i + len("null")
		}
	}
	return 0
}
