package tree

import (
	"cmp"
	"slices"
	"sort"
)

// An alignment pairs the elements of two arrays, which it knows by their hashes.
// Anchors fix some pairs, however far apart they lie, and a short look ahead
// settles the stretches between them.
type alignment struct {
	x, y    []uint32
	anchors []anchor // rising in both indexes
}

type anchor struct{ x, y int32 }

// align returns the best of a few alignments. Single elements make good anchors
// where most are distinct, and longer windows where a few values recur.
func align(x, y []uint32) alignment {
	best := alignment{x: x, y: y}
	head, tail := commonEnds(x, y)
	midX, midY := x[head:len(x)-tail], y[head:len(y)-tail]
	if min(len(midX), len(midY)) < 2 {
		return best
	}
	fewest := best.countChanges()
	unavoidable := max(len(x)-len(y), len(y)-len(x))
	for _, width := range [...]int{1, 6, 32} {
		if fewest <= unavoidable+width || width > min(len(midX), len(midY)) {
			break
		}
		other := alignment{x, y, longestChain(matchWindows(midX, midY, width, int32(head)))}
		if n := other.countChanges(); n < fewest {
			best, fewest = other, n
		}
	}
	return best
}

// commonEnds returns the lengths of a common prefix and suffix that do not overlap.
func commonEnds(x, y []uint32) (head, tail int) {
	n := min(len(x), len(y))
	for head < n && x[head] == y[head] {
		head++
	}
	for head+tail < n && x[len(x)-1-tail] == y[len(y)-1-tail] {
		tail++
	}
	return head, tail
}

// Long arrays are anchored on a sample of their windows, chosen by hash so that
// both sides choose the same. The stretches between need no anchors to match.
const sampleAbove, sampleEvery = 1 << 14, 16

// matchWindows pairs the nth occurrence in x of each run of width elements with
// its nth occurrence in y. The pairs rise in x, and their indexes count from offset.
func matchWindows(x, y []uint32, width int, offset int32) []anchor {
	every := 1
	if min(len(x), len(y)) > sampleAbove {
		every = sampleEvery
	}
	a, b := sortedWindows(x, width, every), sortedWindows(y, width, every)
	pairs := make([]anchor, 0, min(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0]>>32 < b[0]>>32:
			a = a[1:]
		case a[0]>>32 > b[0]>>32:
			b = b[1:]
		default:
			pairs = append(pairs, anchor{offset + int32(a[0]), offset + int32(b[0])})
			a, b = a[1:], b[1:]
		}
	}
	slices.SortFunc(pairs, func(p, q anchor) int { return cmp.Compare(p.x, q.x) })
	return pairs
}

// sortedWindows returns the hashes of runs of width elements, each above its
// index. It takes about one in every, which is a power of two.
func sortedWindows(hashes []uint32, width, every int) []uint64 {
	windows := make([]uint64, 0, len(hashes)/every+len(hashes)/(8*every))
	for i := range len(hashes) - width + 1 {
		var h uint64
		for _, element := range hashes[i : i+width] {
			h = (h + uint64(element)) * 0x9e3779b97f4a7c15
		}
		if h >>= 32; h&uint64(every-1) == 0 {
			windows = append(windows, h<<32|uint64(i))
		}
	}
	slices.Sort(windows)
	return windows
}

// longestChain returns the most pairs that also rise in y.
func longestChain(pairs []anchor) []anchor {
	ends := make([]int32, 0, len(pairs)) // ends[n] ends the chain of n+1 pairs that stops lowest in y
	previous := make([]int32, len(pairs))
	for i, pair := range pairs {
		n := sort.Search(len(ends), func(n int) bool { return pairs[ends[n]].y > pair.y })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		ends = ends[:max(len(ends), n+1)]
		ends[n] = int32(i)
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = previous[ends[n]]
	}
	for n, i := range ends {
		pairs[n] = pairs[i]
	}
	return pairs[:len(ends)]
}

func (a alignment) countChanges() (n int) {
	i, j := 0, 0
	for op := range a.edits {
		if op != replace || a.x[i] != a.y[j] {
			n++
		}
		if op != add {
			i++
		}
		if op != remove {
			j++
		}
	}
	return n
}

// edits yields the steps that lead through both arrays from front to back.
func (a alignment) edits(yield func(editKind) bool) {
	var from anchor
	for _, to := range a.anchors {
		if !editStretch(a.x[from.x:to.x], a.y[from.y:to.y], yield) || !yield(replace) {
			return
		}
		from = anchor{to.x + 1, to.y + 1}
	}
	editStretch(a.x[from.x:], a.y[from.y:], yield)
}

func editStretch(x, y []uint32, yield func(editKind) bool) bool {
	repeat := func(op editKind, n int) bool {
		for ; n > 0 && yield(op); n-- {
		}
		return n == 0
	}
	_, tail := commonEnds(x, y)
	for x, y = x[:len(x)-tail], y[:len(y)-tail]; len(x)+len(y) > 0; {
		removed, added := resync(x, y)
		if removed+added == 0 {
			if removed, added = 1, 1; !yield(replace) {
				return false
			}
		} else if !repeat(remove, removed) || !repeat(add, added) {
			return false
		}
		x, y = x[removed:], y[added:]
	}
	return repeat(replace, tail)
}

// lookAhead is the longest run of added or removed elements that is found without an anchor.
const lookAhead = 32

// resync returns how many elements to drop from the front of x or to take from
// the front of y. If neither, their first elements are to be paired.
func resync(x, y []uint32) (removed, added int) {
	if len(x) == 0 || len(y) == 0 {
		return len(x), len(y)
	}
	if x[0] == y[0] || len(x) > 1 && len(y) > 1 && x[1] == y[1] {
		return 0, 0
	}
	for n := 1; n <= lookAhead; n++ {
		if n < len(x) && x[n] == y[0] {
			return n, 0
		}
		if n < len(y) && y[n] == x[0] {
			return 0, n
		}
	}
	return 0, 0
}
