package nameset

// A Filter clears most names of being duplicates, for a caller that has the
// names at hand and can search them itself. Unlike a Set it copies nothing. The
// zero Filter has seen no name.
type Filter [16]uint64

// FilterLimit is the number of names past which a Filter, and the linear search
// that confirms its answer, should give way to a table.
const FilterLimit = 64

// Add records name and reports whether it is sure to be new.
func (f *Filter) Add(name string) bool {
	word, bit := &f[0], FilterBit(name)
	if n := len(name); n > 0 {
		word = &f[(n+int(name[n-1]))%len(f)]
	}
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}
