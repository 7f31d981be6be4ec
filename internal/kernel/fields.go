package kernel

// Kind says which values of a Field PutFields writes.
type Kind uint8

// The kinds.
const (
	Other  Kind = iota // none
	String             // those that need no escape, and are not very long
	Int64
	Bool
	End     // follows the last field. Its Offset is the size of the struct.
	Pointer // those whose first word is nil, or points to what Target takes
	Slice   // empty ones
	Uint64
	Int32
	Uint32
	Float64 // only for a Member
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

// A Margin is a line break and the indentation after it.
type Margin struct {
	Text [MaxMargin]byte
	Size int
}

const (
	// MaxMargin is the size of the widest Margin.
	MaxMargin = 64
	// FieldRoom is how far PutFields may reach past its limit. A Margin adds MaxMargin+1.
	FieldRoom = 104
	// MaxMore bounds the structs that one call goes on to, since it cannot be preempted.
	MaxMore = 63
)
