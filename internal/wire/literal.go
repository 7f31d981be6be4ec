package wire

import "github.com/jink-json/jink/internal/mem"

// Null is that literal as it is loaded from text.
const Null = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24

// The bools are looked up, so that no branch depends on a value that is often random.
var (
	boolWords = [2]uint64{'t' | 'r'<<8 | 'u'<<16 | 'e'<<24, 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32}
	boolMasks = [2]uint64{1<<32 - 1, 1<<40 - 1}
)

// ParseBool reads the bool that the text in w starts with. If there is none, size is 0.
func ParseBool(w uint64) (v bool, size int) {
	isFalse := int(w >> 1 & 1)
	if w&boolMasks[isFalse] != boolWords[isFalse] {
		return false, 0
	}
	return isFalse == 0, len("true") + isFalse
}

// PutBool stores the bool at p in dst[i:] and returns the index after it. It checks no
// bounds: cap(dst)-i must be at least 8.
func PutBool(dst []byte, i int, p mem.Ptr) int {
	// Read as a bool, a byte other than 0 or 1 would move the index by its value.
	isFalse := int(bit(*mem.At[byte](p) == 0))
	mem.Store64(dst, i, boolWords[isFalse&1])
	return i + len("true") + isFalse
}
