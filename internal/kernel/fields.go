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
	Slice   // empty ones, and if there is no margin, short ones whose elements Inner describes
	Uint64
	Int32
	Uint32
	Struct // those whose own fields, from Inner on, it can start on
	// EndElement follows the one Field, without a key, that stands for each element of a
	// Slice. Its Offset is the size of an element.
	EndElement
)

// A Field describes a member of a struct, in one cache line. The assembly reads it by name.
type Field struct {
	Key            [32]byte // `"name":`
	Inner          *Field
	OmitAt         int // the offset of a word that is zero if the field is left out, or -1
	Offset         uint32
	Nil            [4]byte // the text for nil
	NilLen, KeyLen uint8
	Kind, Target   Kind
	OmitZero       bool // leave out a zero Bool, Int32 or Uint32, an empty String, and a Struct without members
	Stop           Stop // the same in all fields
	_              [2]byte
}

// A Margin is a line break and the indentation after it.
type Margin struct {
	Text [MaxMargin]byte
	Size int
	Step int // how much of Text each level adds
}

// A Descent is the nested structs and slices that PutFields has opened and not closed, from the outermost in.
type Descent struct {
	Frames   [MaxDescent]Frame
	Lengths  [MaxDescent]int // of those that are slices
	Elements int             // how many more of their elements, or structs with OmitZero, it may start on, since a call cannot be preempted
	Depth    int             // it must be zero at the start of a call
	Room     int             // the greatest Depth allowed
}

// A Frame is the member whose value is an open struct or slice. Its addresses are numbers, since
// assembly may not write pointers, and mean nothing once its owner has moved on.
type Frame struct {
	Field, Owner uintptr
	Start        int // the index of the opening bracket
	Count        int // members or elements before this one
}

const (
	// FieldSize is the size of a Field where there is a vector kernel.
	FieldSize = 64
	// MaxDescent bounds Descent.Room.
	MaxDescent = 16
	// MaxMargin is the size of the widest Margin.
	MaxMargin = 64
	// FieldRoom is how far PutFields may reach past its limit. A Margin adds MaxMargin+1.
	FieldRoom = 104
	// MaxString is the length of the longest String.
	MaxString = 4096
	// MaxElements bounds Descent.Elements.
	MaxElements = 128
	// MaxMore bounds the structs that one call goes on to, since it cannot be preempted.
	MaxMore = 63
)
