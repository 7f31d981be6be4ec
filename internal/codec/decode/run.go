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
		switch n := f.node; {
		case uint64(f.At) > math.MaxUint32:
		case f.op == opString && !flags.Has(option.NoSlabs):
			f.Kind = kernel.String
		case f.op == opInteger && n.size >= 4:
			f.Kind, f.Max, f.Signed = kernel.Int64, n.max, n.maxNegative != 0
		case f.op == opBool:
			f.Kind = kernel.Bool
		case f.op == opFloat64:
			f.Kind = kernel.Float64
		case f.op == opNullable || f.op == opSlice:
			f.Kind = kernel.Pointer
		}
		if scalars <<= 1; f.Kind != kernel.Other && f.Kind != kernel.Pointer {
			scalars |= 1
		}
		f.startsRun = scalars&0b111 == 0b111 && kernel.Vector()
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
	if r.Seen, r.Name, r.Names, r.Guard = seen, level.Name, level.Count, 0; d.guards(p) {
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
	for _, span := range r.Spans[:r.Count] {
		switch item := mem.Add(p, uintptr(span.Offset)); {
		case span.Size > 0:
			*mem.At[string](item) = d.cut(int(span.Size))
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
