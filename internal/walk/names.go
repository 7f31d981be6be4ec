package walk

// A NameFilter rules out most duplicate names in a small object without
// comparing names. The zero value has seen none.
type NameFilter [16]uint64

// FilterLimit is the number of members past which a NameFilter, and the linear
// search that confirms its answer, should give way to a map.
const FilterLimit = 64

// Add records name and reports whether it may have been added before.
func (f *NameFilter) Add(name string) bool {
	h := uint32(len(name))
	if n := len(name); n > 0 {
		h ^= uint32(name[0])<<8 | uint32(name[n/2])<<16 | uint32(name[n-1])<<24
	}
	h = h * 0x9e3779b1 >> 22
	word, bit := &f[h>>6], uint64(1)<<(h&63)
	seen := *word&bit != 0
	*word |= bit
	return seen
}
