package decode

import (
	"math"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// maxRun bounds the input of one call of the kernel.
const maxRun = 64 << 10

// planRuns describes o's fields to the kernel. A call costs as much as a member
// does in Go, so a run starts only where a few scalars are likely to follow.
func (o *object) planRuns(flags option.Flags) {
	scalars := 0 // a bit for this field and each later one
	for k := len(o.fields) - 1; k >= 0; k-- {
		f := o.fields[k]
		if f.At < kernel.MaxOffset {
			f.describe(flags)
		}
		if scalars <<= 1; f.Kind != kernel.Other && f.Kind != kernel.Pointer || f.Target != kernel.Other {
			scalars |= 1
		}
		f.startsRun = scalars&0b111 == 0b111 && kernel.Vector()
	}
}

// describe fills in what the kernel needs to read f.
func (f *field) describe(flags option.Flags) {
	n, kind := f.node, &f.Kind
	if f.op == opNullable || f.op == opSlice {
		if f.Kind = kernel.Pointer; !n.toScalar || n.elem.op == opFloat64 || flags.Has(option.NoSlabs) {
			return
		}
		n, kind, f.Size = n.elem, &f.Target, uint8(n.elem.size)
	}
	switch {
	case n.op == opString && !flags.Has(option.NoSlabs):
		*kind = kernel.String
	case n.op == opInteger && n.size >= 4:
		*kind, f.Max, f.Signed = kernel.Int64, n.max, n.maxNegative != 0
	case n.op == opBool:
		*kind = kernel.Bool
	case n.op == opFloat64:
		*kind = kernel.Float64
	}
}

// run has the kernel read members of the struct at p, from the value of f at i on. It
// returns the last field that it came to, and the end of its value if it has read that, or else the start.
func (d *decoder) run(f *field, p mem.Ptr, i int, seen uint64) (last *field, _ uint64, at int, read bool) {
	// Where runs keep ending at their first member, only every sixteenth is tried.
	if d.shortRuns++; d.shortRuns > 2 && d.shortRuns%16 != 0 {
		return f, seen, i, false
	}
	r, level := &d.reading, d.Top()
	if r.Seen, r.Name, r.Names, r.Guard = seen, level.Name, level.Count, 0; seen&guardBit != 0 && d.guards(p) {
		r.Guard = math.MaxUint64
	}
	// Strings go straight to the slab if it has room. Otherwise they wait, which tells how
	// large the next one has to be.
	text := &d.runText[0]
	if r.Room = min(len(d.slab)-d.used-kernel.TextSlack, maxCarve); r.Room < maxCarve/4 {
		r.Room = maxCarve
	} else {
		text = mem.Index(d.slab, d.used)
	}
	m, end := kernel.GetMembers(r, &f.Member, p, text, mem.Index(d.buf, 0), i, min(d.safe, i+maxRun))
	level.Name, level.Count, at = r.Name, r.Names, max(end, ^end)
	if text == &d.runText[0] && r.Used > 0 {
		if r.Used > len(d.slab)-d.used {
			d.renew(r.Used, at)
		}
		copy(d.slab[d.used:], d.runText[:r.Used])
	}
	slab, used := d.slab, d.used
	d.used += r.Used
	for k, span := range r.Spans[:r.Count] {
		item := mem.Add(p, uintptr(span.Offset%kernel.MaxOffset))
		if span.Offset >= kernel.MaxOffset {
			if span.Offset >= kernel.ToValue {
				d.storeTarget(mem.At[mem.Ptr](item), mem.Addr(&r.Values[k]), span.Size, i)
				continue
			}
			s := *mem.At[*string](item)
			if s == nil {
				if s = d.nextString(); s == nil {
					s = d.newString(i)
				}
				*mem.At[*string](item) = s
			}
			item = mem.Addr(s)
		}
		switch {
		case span.Size > 0:
			*mem.At[string](item) = mem.StringAt(slab, used, int(span.Size))
			used += int(span.Size)
		case span.Size == 0:
			*mem.At[string](item) = ""
		default:
			*mem.At[float64](item), _, _ = wire.ParseFloat64(d.buf, i+^int(span.Size))
		}
	}
	if last = fieldOf(m); last != f {
		d.shortRuns = 0
	}
	d.noteField(last)
	return last, r.Seen, at, end >= 0
}

// storeTarget makes *ptr point to the size bytes at value, or to nothing if there are none.
func (d *decoder) storeTarget(ptr *mem.Ptr, value mem.Ptr, size int32, i int) {
	if size != 0 && *ptr == nil {
		*ptr = d.carveAligned(8, i)
	}
	switch size {
	case 0:
		*ptr = nil
	case 1:
		*mem.At[uint8](*ptr) = *mem.At[uint8](value)
	case 4:
		*mem.At[uint32](*ptr) = *mem.At[uint32](value)
	default:
		*mem.At[uint64](*ptr) = *mem.At[uint64](value)
	}
}
