package decode

import "github.com/jink-json/jink/internal/mem"

// Short strings, boxed numbers and small pointer-free slices are cut from slabs,
// which saves most allocations. A slab belongs to one call, and its size is
// what one kept string can hold on to.
const (
	minSlab  = 128
	maxSlab  = 3072
	maxCarve = 512
)

// carve returns n <= maxCarve bytes. i is the position in the input: what is
// left of it bounds what can still be needed.
func (d *decoder) carve(n, i int) []byte {
	if n > len(d.slab)-d.used {
		// Growing with the amount used keeps the waste a small share of it.
		size := min(max(d.carved, minSlab, 4*n), maxSlab, len(d.buf)-i+n+8)
		size = (max(size, n) + 15) &^ 15
		d.slab, d.used, d.boxes = make([]byte, size), 0, nil
		d.carved += size
	}
	d.used += n
	return d.slab[d.used-n : d.used : d.used]
}

// carveAligned is carve for any pointer-free type.
func (d *decoder) carveAligned(n, i int) []byte {
	d.used = (d.used + 7) &^ 7
	return d.carve(n, i)
}

// keep copies text, which ends at position i, into a string.
func (d *decoder) keep(text []byte, i int) string {
	if len(text) == 0 || len(text) > maxCarve {
		return string(text)
	}
	s := d.carve(len(text), i)
	copy(s, text)
	return mem.String(s)
}

var (
	floatWord  = mem.Unbox(0.0).Type
	stringWord = mem.Unbox("").Type
)

// boxFloat is any(f) with the box cut from the slab.
func (d *decoder) boxFloat(f float64, i int) any {
	box := mem.Data(d.carveAligned(8, i))
	*mem.At[float64](box) = f
	return mem.Box(floatWord, box)
}

// boxString is any(s) for the string just read. Boxes are allocated in runs,
// and a run only refers to one slab, so keeping one box keeps little else.
func (d *decoder) boxString(s string) any {
	if s == "" || len(s) > maxCarve {
		return s
	}
	if len(d.boxes) == 0 {
		d.boxes = make([]string, min((len(d.slab)-d.used)/32+2, 16))
	}
	box := &d.boxes[0]
	*box, d.boxes = s, d.boxes[1:]
	return mem.Box(stringWord, mem.Addr(box))
}
