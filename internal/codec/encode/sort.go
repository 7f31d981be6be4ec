package encode

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/mem"
)

// entry is a map entry waiting to be sorted.
type entry struct {
	prefix uint64 // the name's first bytes, in an order that compares like the name
	name   string
	index  int
}

func newEntry(name string, index int) entry { return entry{sortPrefix(name), name, index} }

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

func (a *entry) less(b *entry) bool {
	return a.prefix < b.prefix || a.prefix == b.prefix && a.name < b.name
}

func sortEntries(s []entry) {
	if len(s) > 24 {
		slices.SortFunc(s, func(a, b entry) int {
			if a.prefix != b.prefix {
				return cmp.Compare(a.prefix, b.prefix)
			}
			return strings.Compare(a.name, b.name)
		})
		return
	}
	for i := 1; i < len(s); i++ {
		item, j := s[i], i
		for ; j > 0 && item.less(&s[j-1]); j-- {
			s[j] = s[j-1]
		}
		s[j] = item
	}
}
