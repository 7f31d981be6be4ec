package kernel

const (
	blockSize = 64
	lookahead = 8 // bytes that the validator reads beyond its last block

	// MinRun is the least input that Validator.Run takes.
	MinRun = blockSize + lookahead
	// MaxLast is the most input that Validator.RunLast takes.
	MaxLast = 3 * blockSize

	maxMarked = 4096 // input for one call that fills a Marks
)

// Vector reports whether a vector kernel is in use. Only then may a Validator
// run; its portable twin is the machine in package scan.
func Vector() bool { return vector }

// Check selects a Validator's optional work.
type Check uint8

// The optional work.
const (
	CheckUTF8       Check = 1 << iota
	CheckSurrogates       // escaped surrogates come in pairs
	FindHTML              // when compacting, stop after a block with <, > or &
	FindJS                // the same for U+2028 and U+2029
)

// Outcome says why a Validator stopped.
type Outcome uint8

// The outcomes. After Invalid and Deep the results and the state mean nothing.
const (
	Running Outcome = iota // it can go on
	Closed                 // it has read the bracket that empties the stack
	Found                  // it can go on; see Validator.Found
	Invalid
	Deep // the stack has reached its limit
)

// Place is a point of the grammar inside a container, between tokens or between
// a string's characters. The zero Place is after a value.
type Place uint8

// A Place is made of these.
const (
	AfterLead      Place = 1 << iota // after an opening bracket or a comma
	AfterSeparator                   // after a comma or a colon
	AfterName                        // in or after a name
	InString
)

// A carry is 0 if it is set, which is cheapest to bring into x86's carry flag.
type carry = uint8

// A Validator checks the inside of a container in blocks of 64 bytes, and can
// compact it in the same pass. The assembly reads its fields by name.
//
//nolint:unused // some fields are the assembly's alone
type Validator struct {
	stack, span     uint64
	checks, outcome uint64

	afterLead, afterSeparator, afterName, inName carry
	afterMark, afterAtom, afterZero, inInteger   carry
	afterLetter, afterE, afterSign, inPower      carry
	afterU, afterD                               carry

	inString, escaped, hexDue, lowDue uint64
	found, foundDue, kept             uint64
	// These are not zero if the next block must take a rare path.
	inEscape, inUnicode, inAtom, inWord, inExponent, inCharacter uint64

	before [blockSize]byte // the last vector of the last block that was not ASCII
}

// Start readies a zero Validator. The stack has one bit for each open container,
// set for an object, with the innermost lowest and a marker bit above them all.
// Opening a container needs stack < limit, a power of two up to 1<<62.
func (v *Validator) Start(stack, limit uint64, at Place, checks Check) {
	v.stack, v.span, v.checks = stack, 2*limit-2, uint64(checks)
	v.afterLead, v.afterSeparator, v.afterName, v.inName = 1, 1, 1, 1
	v.afterMark, v.afterAtom, v.afterZero, v.inInteger = 1, 1, 1, 1
	v.afterLetter, v.afterE, v.afterSign, v.inPower = 1, 1, 1, 1
	v.afterU, v.afterD = 1, 1
	if at != AfterLead {
		v.resume(at)
	} else {
		v.afterLead = 0
	}
}

func (v *Validator) resume(at Place) {
	v.afterLead, v.afterSeparator, v.afterName = carry(^at&1), carry(^at>>1&1), carry(^at>>2&1)
	if at&InString != 0 {
		v.inString, v.inName = ^uint64(0), v.afterName
	}
}

// State returns the stack, and the place after the last token that has begun.
func (v *Validator) State() (stack uint64, at Place) {
	at = Place(v.afterLead|v.afterSeparator<<1|v.afterName<<2) ^ (AfterLead | AfterSeparator | AfterName)
	return v.stack, at | InString&Place(v.inString)
}

// Found returns, once, the bytes of the last block that FindHTML or FindJS name
// (for a character, its last byte), and all the bytes that it wrote to dst.
func (v *Validator) Found() (found, kept uint64) {
	found, v.found = v.found, 0
	return found, v.kept
}

// Marks lists where a run saw names and braces, as offsets into its input.
type Marks struct {
	startCount, endCount uint64
	escapes              uint64
	// The shorter list of a block gets as many entries as the longer, of which only the real ones count.
	starts, ends [maxMarked + blockSize]uint16
}

// Starts returns the offsets of the braces and of the names' opening quotes.
func (m *Marks) Starts() []uint16 { return m.starts[:m.startCount] }

// Ends returns the offsets of the braces and of the names' closing quotes.
func (m *Marks) Ends() []uint16 { return m.ends[:m.endCount] }

// Escapes reports whether any name may have had a backslash.
func (m *Marks) Escapes() bool { return m.escapes != 0 }

// Run checks a bounded number of whole blocks from src, which has at least
// MinRun bytes. If dst is not nil it must be as long as src, and gets the text
// without its white space. If marks is not nil, Run fills it.
func (v *Validator) Run(dst, src []byte, marks *Marks) (read, written int, outcome Outcome) {
	_ = src[MinRun-1]
	return v.run(dst, &src[0], &src[0], min(len(src)-lookahead, maxCall)&^(blockSize-1), marks)
}

func (v *Validator) run(dst []byte, src, head *byte, size int, marks *Marks) (read, written int, outcome Outcome) {
	if marks != nil {
		size = min(size, maxMarked)
		marks.startCount, marks.endCount, marks.escapes = 0, 0, 0
	}
	v.outcome = 0
	var to *byte
	if dst != nil {
		to = &dst[:size][0]
	}
	// Function values would make the arguments escape.
	switch {
	case dst == nil && marks == nil && wide:
		read, written = validateWide(v, to, src, head, size, marks)
	case dst == nil && marks == nil:
		read, written = validate(v, to, src, head, size, marks)
	case dst == nil && wide:
		read, written = validateMarkingWide(v, to, src, head, size, marks)
	case dst == nil:
		read, written = validateMarking(v, to, src, head, size, marks)
	case marks == nil && wide:
		read, written = compactWide(v, to, src, head, size, marks)
	case marks == nil:
		read, written = compact(v, to, src, head, size, marks)
	case wide:
		read, written = compactMarkingWide(v, to, src, head, size, marks)
	default:
		read, written = compactMarking(v, to, src, head, size, marks)
	}
	return read, written, Outcome(v.outcome)
}

// RunLast is Run for the end of the text, at most MaxLast bytes, which it copies
// and pads. Text that is cut off gives Invalid.
func (v *Validator) RunLast(dst, src []byte, marks *Marks) (read, written int, outcome Outcome) {
	var padded [MaxLast + lookahead]byte // zeros are never valid, so the kernel stops at them
	size := copy(padded[:MaxLast], src)
	if size = (size + blockSize - 1) &^ (blockSize - 1); size == 0 {
		return 0, 0, Invalid
	}
	head := &padded[0]
	if len(src) >= blockSize {
		head = &src[0]
	}
	if dst == nil || len(dst) >= size {
		read, written, outcome = v.run(dst, &padded[0], head, size, marks)
	} else {
		var out [MaxLast]byte
		read, written, outcome = v.run(out[:], &padded[0], head, size, marks)
		copy(dst, out[:written])
	}
	if outcome == Running {
		outcome = Invalid
	}
	return read, written, outcome
}
