package encode

import (
	"math/bits"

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

// unsorted returns the order 0, 1, 2… of count names, in the first words of space.
func unsorted(space []uint64, count int) order {
	o := order{space[:count], 1<<bits.Len(uint(count)) - 1}
	for i := range o.words {
		o.words[i] = uint64(i)
	}
	return o
}

// sortNames returns the order of names. space has two words for each.
func sortNames(space []uint64, names []string) order {
	o := unsorted(space, len(names))
	if len(names) > 1 {
		o.sort(space[len(names):], names)
	}
	return o
}

// maxCompared is the number of names up to which comparing them beats refine. Labels and
// headers are mostly that few, and often share a long start.
const maxCompared = 8

// sort puts the indexes 0, 1, 2… in the order of their names. spare has a word for each.
func (o order) sort(spare []uint64, names []string) {
	if len(names) > maxCompared {
		o.refine(spare, names, 0)
		return
	}
	for i, name := range names {
		word, j := sortPrefix(name)&^o.mask|uint64(i), i
		for ; j > 0; j-- {
			before := o.words[j-1]
			if alike := before^word <= o.mask; !alike && before < word || alike && names[before&o.mask] <= name {
				break
			}
			o.words[j] = before
		}
		o.words[j] = word
	}
}

// refine sorts indexes whose names share their first offset bytes. It takes a few bytes of
// each name at a time, so the work is linear in their total length.
func (o order) refine(spare []uint64, names []string, offset int) {
	// A word holds those bytes, then how many the name has left, up to one more, then the index.
	indexBits := bits.Len64(o.mask)
	taken := (64 - 4 - indexBits) / 8
	prefixMask := ^uint64(0) << (64 - 8*taken)
	goesOn := func(word uint64) bool { return int(word>>indexBits&15) > taken }
	for ; ; offset += taken {
		for i, word := range o.words {
			rest := names[word&o.mask][offset:]
			o.words[i] = sortPrefix(rest)&prefixMask | uint64(min(len(rest), taken+1))<<indexBits | word&o.mask
		}
		sortWords(o.words, spare)
		if len(o.words) < 2 || o.words[0]^o.words[len(o.words)-1] > o.mask || !goesOn(o.words[0]) {
			break
		}
	}
	for from := 0; from < len(o.words); {
		to := from + 1
		for to < len(o.words) && o.words[to]^o.words[from] <= o.mask {
			to++
		}
		if to-from > 1 && goesOn(o.words[from]) {
			order{o.words[from:to], o.mask}.refine(spare, names, offset+taken)
		}
		from = to
	}
}

// maxInserted is the length up to which insertion beats dealing into buckets. So only
// large maps get the radix sort, which at 1,000 keys more than doubles their speed.
const maxInserted = 32

// sortWords is a radix sort of distinct words, from the highest bit in which they differ.
// Unlike quicksort, it has few branches to mispredict.
func sortWords(words, spare []uint64) {
	if len(words) > maxInserted {
		deal(words, spare[:len(words)])
	}
	for i := 1; i < len(words); i++ {
		word, j := words[i], i
		for ; j > 0 && word < words[j-1]; j-- {
			words[j] = words[j-1]
		}
		words[j] = word
	}
}

// deal leaves no word more than maxInserted places from its own.
func deal(words, spare []uint64) {
	var differing uint64
	for _, word := range words {
		differing |= word ^ words[0]
	}
	width := min(bits.Len(uint(len(words))), 8)
	shift, last := max(bits.Len64(differing)-width, 0)&63, uint8(1<<width-1)
	var ends [256]int
	for _, word := range words {
		ends[uint8(word>>shift)&last]++
	}
	total := 0
	for k, count := range ends[:int(last)+1] {
		ends[k], total = total, total+count
	}
	copy(spare, words)
	for _, word := range spare {
		end := &ends[uint8(word>>shift)&last]
		words[*end] = word
		*end++
	}
	from := 0
	for _, to := range ends[:int(last)+1] {
		if to-from > maxInserted {
			deal(words[from:to], spare[from:to])
		}
		from = to
	}
}
