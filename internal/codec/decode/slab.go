package decode

import (
	"os"
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

// Short strings, boxed numbers and small pointer-free slices are cut from slabs,
// which saves most allocations. A slab belongs to one call, and its size is
// what one kept string can hold on to.
const (
	firstSlab = 240
	maxSlab   = 3072
	maxCarve  = 512
)

// slabSetting reads the one setting that turns slabs off.
var slabSetting = sync.OnceValue(func() option.Flags {
	if os.Getenv("JINK_SLABS") == "off" {
		return option.NoSlabs
	}
	return 0
})

// renew starts a slab with room for n <= maxCarve bytes. i is the position in the
// input: what is left of it bounds what can still be needed. With an arena, n has no limit.
func (d *decoder) renew(n, i int) {
	if d.arena != nil {
		d.renewInArena(n)
		return
	}
	if d.flags.Has(option.NoSlabs) { // a slab that its first value fills
		d.slab, d.used = make([]byte, n), 0
		return
	}
	// Growing with the amount used keeps the waste a small share of it.
	left := max(len(d.buf)-i, 0)
	if d.more && !d.mayHaveArrived() {
		left = maxSlab
	}
	size := max(d.carved, 4*n)
	if d.carved < firstSlab { // names and punctuation are mostly half of a typed document
		if size = max(size, firstSlab); !d.target.node.reach.Has(gotype.Interface) && d.carved == 0 {
			left = max(left/2, min(left, maxShort)) // but a short one may be little more than one string
		}
	}
	size = (min(size, maxSlab, left+n+8) + 15) &^ 15
	if size <= firstSlab || size == maxSlab {
		d.slab = make([]byte, size)
	} else { // it also takes what the allocator rounds up to
		d.slab = slices.Grow([]byte(nil), size)
		d.slab = d.slab[:cap(d.slab)]
	}
	d.used, d.boxed = 0, len(d.boxes)
	d.carved += size
}

// carveAligned returns n <= maxCarve bytes, at least one, for any pointer-free type.
func (d *decoder) carveAligned(n, i int) mem.Ptr {
	if d.used = (d.used + 7) &^ 7; n > len(d.slab)-d.used {
		d.renew(n, i)
	}
	d.used += n
	return mem.Add(mem.Data(d.slab), uintptr(d.used-n))
}

// keep copies text, which ends at position i, into a string.
func (d *decoder) keep(text []byte, i int) string {
	if len(text) == 0 || len(text) > maxCarve && d.arena == nil {
		return string(text)
	}
	if len(text) > len(d.slab)-d.used {
		d.renew(len(text), i)
	}
	return d.cut(copy(d.slab[d.used:], text))
}

// cut makes a string of the next n > 0 bytes of the slab, which have been written.
func (d *decoder) cut(n int) string {
	d.used += n
	return mem.StringAt(d.slab, d.used-n, n)
}

var (
	floatWord  = mem.Unbox(0.0).Type
	stringWord = mem.Unbox("").Type
)

// boxFloat is any(f) with the box cut from the slab.
func (d *decoder) boxFloat(f float64, i int) any {
	at := (d.used + 7) &^ 7
	if at+8 > len(d.slab) {
		d.renew(8, i)
		at = 0
	}
	d.used = at + 8
	box := mem.Add(mem.Data(d.slab), uintptr(at))
	*mem.At[float64](box) = f
	return mem.Box(floatWord, box)
}

// boxString is any(s) for the string that ends at position i.
func (d *decoder) boxString(s string, i int) any {
	if s == "" || len(s) > maxCarve && d.arena == nil {
		return s
	}
	box := d.nextString()
	if box == nil {
		box = d.newString(i)
	}
	*box = s
	return mem.Box(stringWord, mem.Addr(box))
}

// nextString is the usual case of newString, which can be inlined. Otherwise it returns nil.
func (d *decoder) nextString() *string {
	if d.boxed >= len(d.boxes) || d.arena != nil {
		return nil
	}
	d.boxed++
	return mem.Index(d.boxes, d.boxed-1)
}

// newString is new(string) for one near position i. They are allocated in runs that
// end with their slab, so keeping one keeps little else.
func (d *decoder) newString(i int) *string {
	switch s := d.nextString(); {
	case s != nil:
		return s
	case d.arena != nil:
		return d.arena.newString()
	case d.flags.Has(option.NoSlabs):
		return new(string)
	}
	d.boxes, d.boxed = make([]string, min((len(d.slab)-d.used)/32+2, max(len(d.buf)-i, 0)/40+1, 16)), 1
	return &d.boxes[0]
}

// plainSlice returns a new slice of count pointer-free elements, for a list that ends at position i.
func (d *decoder) plainSlice(count, elemSize, i int) mem.Slice {
	size := count * elemSize
	if size > maxCarve && d.arena == nil {
		return mem.Slice{Data: mem.Data(make([]uint64, (size+7)/8)), Len: count, Cap: count}
	}
	return mem.Slice{Data: d.carveAligned(size, i), Len: count, Cap: count}
}

// plainCopy is plainSlice for count elements that are in staged.
func (d *decoder) plainCopy(staged []byte, count, i int) mem.Slice {
	if len(staged) > maxCarve && d.arena == nil {
		// The compiler joins make with copy, and so zeroes nothing. A block of this size is aligned.
		made := make([]byte, len(staged))
		copy(made, staged)
		return mem.Slice{Data: mem.Data(made), Len: count, Cap: count}
	}
	data := d.carveAligned(len(staged), i)
	copy(mem.Span(data, len(staged)), staged)
	return mem.Slice{Data: data, Len: count, Cap: count}
}
