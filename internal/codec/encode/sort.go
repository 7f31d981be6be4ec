package encode

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/mem"
)

// sortPrefix returns the first bytes of name, in an order that compares like the name.
func sortPrefix(name string) uint64 {
	var word uint64
	switch b, n := mem.Bytes(name), len(name); {
	case n >= 8:
		word = mem.Load64(b, 0)
	case n >= 4:
		word = uint64(mem.Load32(b, 0)) | uint64(mem.Load32(b, n-4))<<(8*(n-4)&63)
	case n > 0:
		word = uint64(b[0]) | uint64(b[n>>1])<<(8*(n>>1)&63) | uint64(b[n-1])<<(8*(n-1)&63)
	}
	return bits.ReverseBytes64(word)
}

// order is a sorted list of indexes. Each is the low bits of a word whose high bits hold the
// start of its name, so that most of the sorting is of plain numbers.
type order struct {
	words []uint64
	mask  uint64
}

func (o order) index(k int) int { return int(o.words[k] & o.mask) }

// sortNames fills words, which is as long as names, with their order.
func sortNames(words []uint64, names []string) order {
	o := order{words, 1<<bits.Len(uint(len(names))) - 1}
	shared := 0
	if len(names) > 0 {
		shared = len(names[0])
	}
	for _, name := range names {
		k := 0
		for k < min(shared, len(name)) && name[k] == names[0][k] {
			k++
		}
		shared = k
	}
	for i, name := range names {
		words[i] = sortPrefix(name[shared:])&^o.mask | uint64(i)
	}
	slices.Sort(words)
	for from := 0; from < len(words); {
		to := from + 1
		for to < len(words) && words[to]^words[from] <= o.mask {
			to++
		}
		if to-from > 1 {
			slices.SortFunc(words[from:to], func(a, b uint64) int { return strings.Compare(names[a&o.mask], names[b&o.mask]) })
		}
		from = to
	}
	return o
}
