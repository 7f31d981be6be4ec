package decode

import (
	"reflect"
	"slices"
	"sync"

	"github.com/jink-json/jink/internal/mem"
)

// The steps come here, where they would allocate, if the call has an arena.

// renewInArena starts a slab with room for n bytes.
func (d *decoder) renewInArena(n int) {
	if poisons {
		d.arena.retired = append(d.arena.retired, d.slab[:min(d.used, len(d.slab))])
	}
	d.slab, d.used = make([]byte, (d.arena.demand.next(d.used, n)+7)&^7), 0
}

// arenaBytes returns n > 0 bytes of any content.
func (d *decoder) arenaBytes(n int) []byte {
	if n > len(d.slab)-d.used {
		d.renewInArena(n)
	}
	d.used += n
	return d.slab[d.used-n : d.used : d.used]
}

// arenaBase64 is slices.Grow([]byte{}, needed) for base64 that has room >= 3 bytes with its padding.
func (d *decoder) arenaBase64(room, needed int) []byte {
	out := d.arenaBytes(grownCap(needed))
	clear(out[min(room-3, len(out)):]) // what the text may leave unwritten
	return out[:0]
}

// grownCap returns the capacity that slices.Grow gives an empty slice for n bytes.
func grownCap(n int) int {
	const page = 8 << 10
	caps := smallCaps()
	if k, _ := slices.BinarySearch(caps, n); k < len(caps) {
		return caps[k]
	}
	return (n + page - 1) &^ (page - 1)
}

var smallCaps = sync.OnceValue(func() (caps []int) {
	for n := 0; n < 32<<10; caps = append(caps, n) {
		n = cap(slices.Grow([]byte{}, n+1))
	}
	return caps
})

func (a *Arena) newString() *string {
	if a.strings == nil {
		a.strings = a.poolOfType(reflect.TypeFor[string]())
	}
	return mem.At[string](a.strings.take(1))
}

// arenaList returns a []any of count elements, both as an any and as it is.
func (d *decoder) arenaList(count int) (boxed any, list []any) {
	a := d.arena
	if a.lists == nil {
		a.lists = a.poolOfType(reflect.TypeFor[[]any]())
	}
	box := a.lists.take(1)
	*mem.At[mem.Slice](box) = mem.Slice{Data: a.poolOf(d.plans.any).take(count), Len: count, Cap: count}
	return mem.Box(listWord, box), *mem.At[[]any](box)
}

// mapKey returns name, which ends near position i, in memory that never changes.
func (d *decoder) mapKey(name string, i int) string {
	if d.arena == nil {
		return name
	}
	return d.keepOutsideArena(name, i)
}

func (d *decoder) keepOutsideArena(s string, i int) string {
	a := d.leaveArena()
	s = d.keep(mem.Bytes(s), i)
	d.enterArena(a)
	return s
}
