package main

// An isa turns operations on allocated registers into one instruction set's
// assembly. A destination may be the same register as a source, unless the
// method says that it is apart.
type isa interface {
	// registers returns how many of each kind may be allocated.
	registers() (words, vectors int)
	// vectorSize is the width of a vector register in bytes, a multiple of 16.
	vectorSize() int
	// foldsLoads reports whether the second operand of a vector operation may be in memory.
	foldsLoads() bool

	begin(name, signature string, frame int)
	file(tables []byte) (name string, text []byte)
	comment(text string)
	label(name string)
	jump(label string)
	branch(c condition, a, b operand, label string)
	ret()

	// word sets dst to a op b. It is apart from b unless op commutes.
	word(op wordOp, dst *register, a, b operand)
	unary(op unaryOp, dst *register, a operand)
	load(size int, dst *register, from memory)
	store(size int, to memory, a operand)
	// multiplyHigh sets dst to the top word of a*b. tmp is apart from the rest.
	multiplyHigh(dst, tmp, a *register, b memory)
	// addCarry sets dst to a + b + the carry in slot, and leaves the new carry
	// there. A slot is a byte, 0 for a carry and 1 for none.
	addCarry(dst *register, a, b operand, slot memory)
	// nest pushes bit i of curly on the stack if bit i of opens is set, and pops
	// otherwise. tmp is apart from the rest.
	nest(stack, tmp, opens, curly, i *register)
	// prefixXor sets each bit of dst to the XOR of a's bits up to it. ones is a
	// vector of set bits and tmp a spare vector.
	prefixXor(dst, a, tmp *register, ones memory)

	vector(op vectorOp, dst, a *register, b operand)
	shift(op shiftOp, dst, a *register, bits int)
	loadVector(dst *register, from memory)
	storeVector(to memory, a *register)
	// loadLanes and storeLanes have a place for each 16-byte lane of a vector.
	loadLanes(dst *register, from []memory)
	storeLanes(to []memory, a *register)
	// loadQuarters fills the first lane of dst with four bytes from each place.
	loadQuarters(dst *register, from [4]memory)
	// lane moves lane i > 0 of a to the start of dst.
	lane(dst, a *register, i int)
	// straddle sets dst to what behind needs to know of the vector before a.
	straddle(dst, before, a *register)
	// behind sets each byte of dst to the one n places before it in a.
	behind(dst, straddle, a *register, n int)
	// signs gathers the top bits of 32 or 64 bytes. tmp is apart from dst, and
	// weights repeats the bytes 1, 2, 4 ... 128.
	signs(dst, tmp *register, parts []*register, weights memory)
	// joinDigits takes bytes from 0 to 9. It starts each lane with two 32-bit words, the
	// values of its first and its last eight digits. It keeps its weights in t.
	joinDigits(dst, a *register, t *tables)
	// firstWord moves the first eight bytes of the vector a to a word.
	firstWord(dst, a *register)
	// pick stores the eight bytes of a's first lane that indexes names.
	pick(to memory, a, tmp *register, indexes memory)
}

// A wideISA has a whole block in one register, and instructions for masks of it.
type wideISA interface {
	isa
	// pin may keep the constants of a function's main path in registers.
	pin(constants []memory)
	// compareSigns is signs of a comparison.
	compareSigns(op vectorOp, dst, a *register, b operand)
	storeSigns(to memory, a *register)
	// squeeze moves the bytes of a that keep names to the start of dst.
	squeeze(dst, a *register, keep memory)
}

// An operand is a *register, an immediate or a memory.
type operand interface{ reads() []*register }

// A register is virtual until allocate gives it a number.
type register struct {
	id, number int
	isVector   bool
	origin     string      // the line of the algorithm that made it
	compared   *comparison // if one made it
}

type comparison struct {
	op vectorOp
	a  *register
	b  operand
}

type immediate int64

// A memory is at offset + base + index*scale, in an area.
type memory struct {
	area        area
	name        string // of an argument, or of an offset from go_asm.h
	offset      int
	base, index *register
	scale       int
}

type area int

const (
	anywhere area = iota
	inFrame
	inArguments
	inTables
)

func (r *register) reads() []*register { return []*register{r} }
func (immediate) reads() []*register   { return nil }

func (m memory) reads() (all []*register) {
	for _, r := range []*register{m.base, m.index} {
		if r != nil {
			all = append(all, r)
		}
	}
	return all
}

func at(base *register) memory { return memory{base: base} }

func (m memory) plus(n int) memory {
	m.offset += n
	return m
}

func (m memory) indexed(index *register, scale int) memory {
	m.index, m.scale = index, scale
	return m
}

// same reports whether o is the machine register r.
func same(r *register, o operand) bool {
	other, ok := o.(*register)
	return ok && other.number == r.number
}

type condition int

const (
	equal condition = iota
	differs
	below   // unsigned
	atLeast // unsigned
	above   // unsigned
	atMost  // unsigned
	disjoint
	overlaps
)

type wordOp int

const (
	and wordOp = iota
	or
	xor
	add
	multiply
	sub // this and those after it do not commute
	andNot
	shiftLeft
	shiftRight
	shiftSigned
)

type unaryOp int

const (
	move unaryOp = iota
	not
	addressOf
	countOnes
	lowestIndex
	leadingZeros
	clearLowest
	throughLowest // the bits up to and including the lowest set one
)

// A vectorOp works on each byte.
type vectorOp int

const (
	vAnd vectorOp = iota
	vOr
	vXor
	vClear // b &^ a
	vAdd
	vSub
	vAddSaturating
	vSubSaturating
	vEqual
	vGreater      // signed
	vLookup       // byte b&15 of a's lane, or zero if b >= 0x80
	vLookupNibble // the same, for b < 16
)

// A shiftOp works on each 32-bit word.
type shiftOp int

const (
	vShiftLeft shiftOp = iota
	vShiftRight
)
