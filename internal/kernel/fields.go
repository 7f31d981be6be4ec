package kernel

import "github.com/jink-json/jink/internal/mem"

// Kind says which values of a Field PutFields writes.
type Kind uint8

// The kinds.
const (
	Other  Kind = iota // none
	String             // those that are plain ASCII, and not very long
	Int64
	Bool
	End     // follows the last field. Its Offset is the size of the struct.
	Pointer // those whose first word is nil, or points to what Target takes
	Slice   // empty ones
	Uint64
	Int32
	Uint32
)

// A Field describes a member of a struct, in one cache line. The assembly reads it by name.
type Field struct {
	Key            [32]byte // `"name":`
	Offset         uintptr
	OmitAt         int     // the offset of a word that is zero if the field is left out, or -1
	Nil            [4]byte // the text for nil
	NilLen, KeyLen uint8
	Kind, Target   Kind
	OmitZero       bool // for a Bool, an Int32 or a Uint32
	Stop           Stop // the same in all fields
	_              [6]byte
}

const (
	// FieldRoom is how far PutFields may write past its limit.
	FieldRoom = 96
	// MaxMore bounds the structs that one call goes on to, since it cannot be preempted.
	MaxMore = 63
)

// PutFields writes fields[k:] of the struct at value to dst[i:], each with a comma after it,
// and adds them to count. It stops before a value that the field's Kind does not take, or
// once i is past limit. At the End it goes on to more structs of an array, after `},{` and
// with a count of zero. It returns where it stopped, and how many structs it has not begun.
//
// It needs a vector kernel. Its portable twin is quickFields in package encode.
func PutFields(fields *Field, k int, value mem.Ptr, dst *byte, i, limit, count, more int) (next, end, members, left int) {
	return putFields(fields, k, (*struct{})(value), dst, i, limit, count, more)
}
