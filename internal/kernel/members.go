package kernel

import "sync/atomic"

// A Member describes a field of a struct to GetMembers, which reads these values:
//
//	String   plain ASCII
//	Int64    an integer of 32 or 64 bits, as Max says
//	Bool     either
//	Float64  a number of under 32 characters, without an exponent
//	Pointer  null, if the first word of the field is nil already
//
// A Pointer with a Target, which is no Float64, takes any null and what the Target takes.
//
// The assembly reads it by name.
type Member struct {
	// Next is the member that followed this one lately. It is only a guess, shared by
	// all calls, and checked against the input before it is used.
	Next    atomic.Pointer[Member]
	Bit     uint64  // in Reading.Seen
	At      uintptr // the offset of the field, below MaxOffset, unless Kind is Other
	KeyLen  uint8
	Kind    Kind
	Target  Kind
	Size    uint8 // of what Target takes
	Signed  bool
	Max     uint64
	KeyMask uint64   // a bit for each byte of the key. It never matches if it is longer than Key.
	Key     [32]byte // `"name":`
}

// TextSlack is how far GetMembers may write past Reading.Room.
const TextSlack = 32

// A Reading is the state of GetMembers. It lists strings, long floats and the new targets of pointers for
// its caller to store, in their order: assembly may not write pointers, and package wire converts the floats.
type Reading struct {
	Seen uint64 // it stops before a member whose Bit is here, and adds the others'
	Name int    // the index of the last name that it has matched, if any
	Room int    // for the text of strings
	// Names counts the names that it has matched.
	Names int
	// Guard is zero, or all ones to make it stop before a field that is not zero.
	Guard uint64

	Used, Count int // of that text, and of Spans
	Spans       [32]Span
	Values      [32]uint64 // for each span that is ToValue
}

// A Span is for the field at Offset. That is a string, of the next Size bytes of the text, or if
// Size is negative a float, which starts ^Size bytes after the call's first value. Offset may have one of two flags.
type Span struct {
	Offset uint32
	Size   int32
}

// The flags of Span.Offset.
const (
	MaxOffset = 1 << 30
	ToString  = MaxOffset << 0 // the field points to the string
	ToValue   = MaxOffset << 1 // it points to the Size bytes that start the span's entry in Values, or is nil if Size is 0
)
