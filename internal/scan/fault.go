package scan

// A Fault is the first thing wrong with a text.
type Fault struct {
	// Offset is that of the first offending byte. For a bad character, a lone
	// surrogate or a duplicate name it is where that starts, and for a text that
	// is cut off it is the text's length.
	Offset int64
	Kind   FaultKind
	Want   Expect // set for Syntax and Truncated
}

// FaultKind says which rule a text broke.
type FaultKind uint8

// The kinds of fault.
const (
	Syntax FaultKind = iota + 1
	Truncated
	TooDeep
	BadUTF8
	LoneSurrogate
	DuplicateName
)

// Expect is what the grammar allows at some point.
type Expect uint8

// The points of the grammar.
const (
	WantValue            Expect = iota + 1 // at the top, after a colon or after an array's comma
	WantValueOrArrayEnd                    // after [
	WantName                               // after an object's comma
	WantNameOrObjectEnd                    // after {
	WantColon                              // after a name
	WantCommaOrArrayEnd                    // after an element
	WantCommaOrObjectEnd                   // after a member
	WantEnd                                // after the top-level value
	WantDigit                              // after a sign or a decimal point
	WantExponent                           // a sign or a digit, after e or E
	WantTrue                               // the rest of true
	WantFalse                              // the rest of false
	WantNull                               // the rest of null
	WantStringByte                         // the closing quote, or anything but a control byte
	WantEscape                             // after a backslash
	WantHexDigit                           // after \u

	// A number may end at these points, so no Fault names them.
	afterZero
	inInteger
	inFraction
	inExponent
	// A Fault calls these WantDigit.
	afterMinus
	afterPoint
	afterExponentSign
	// The innermost container decides what may follow.
	afterValue
)
