package main

// A validator builds the loop that checks JSON text in blocks of 64 bytes. Each
// block becomes masks with one bit for each byte. The grammar is then a few
// additions, whose carries run across white space and on into the next block;
// only brackets and literals are visited one by one.
//
// A fault sets a bit at or before the first byte that proves it, and never
// before the token at fault, so whatever follows the value can be masked off.
type validator struct {
	compacting bool // also copy the text without its white space
	marking    bool // also list names and braces

	*program
	state    func(string) memory
	src, dst *register
	x        vector
	faults   *register

	low, high, nibble, quote vector // constants of preview, held in registers
}

// The classes of bytes, as the masks that they are in:
//
//	             structure  gap  digit  variant
//	[ {              x                     x
//	] }              x
//	,                x       x             x
//	:                x             x
//	space, quote             x
//	-                        x             x
//	0-9                            x
//	.                                      x
//
// A minus sign counts as a gap between tokens, with the extra rule that a digit
// follows it. Any other byte is in no mask and is called a letter.
type classes struct{ structure, gap, digit, variant *register }

// A preview holds the masks of the next block. They take long to arrive from the
// vector unit, so they are made one block ahead, and the rest never waits for them.
type preview struct {
	structure, gap, digit, variant memory
	quotes                         memory // escaped or not
	spans                          memory // the prefix XOR of quotes
	plain                          memory // all but control bytes and backslashes
}

func (v *validator) newPreview() preview {
	return preview{v.slot(), v.slot(), v.slot(), v.slot(), v.slot(), v.slot(), v.slot()}
}

// preview fills to, with put to store the top bits of a vector.
func (v *validator) preview(to preview, block memory, put func(memory, vector)) {
	v.comment("Classify a block.")
	x := v.loadVector(block, blockSize)
	code := v.both(v.lookup(v.low, x), v.bytewise(vLookupNibble, v.high, v.both(v.shift(vShiftRight, x, 4), v.nibble)))
	quotes := v.signs(v.equals(x, v.quote))
	v.store(to.quotes, quotes)
	v.store(to.spans, v.prefixXor(quotes))
	put(to.plain, v.bytewise(vClear, v.is(x, '\\'), v.atLeastByte(x, ' ')))
	// A byte is in at most one set of a group, so a sum moves its bit to the top of the group.
	code = v.bytewise(vAdd, code, v.splat(0b011_01_01_0))
	put(to.structure, code)
	put(to.gap, v.shift(vShiftLeft, code, 3))
	put(to.variant, v.shift(vShiftLeft, code, 5))
	put(to.digit, v.shift(vShiftLeft, code, 7))
}

func (v *validator) forbid(mask *register) { v.update(v.faults, or, mask) }

// The flags of Validator.checks and the values of Validator.outcome.
const (
	checkUTF8 immediate = 1 << iota
	checkSurrogates
	findHTML
	findJS
)

const (
	outcomeClosed immediate = iota + 1
	outcomeFound
	outcomeInvalid
	outcomeDeep
)

func (v *validator) wants(flags immediate) test {
	return test{overlaps, v.copy(v.state("checks")), flags}
}

func (v validator) build(p *program) {
	v.program = p
	v.state = fields("Validator", p.param("v"))
	v.src = p.param("src")
	last := p.spill(p.add(p.add(v.src, p.argument("size")), immediate(-blockSize)))
	if v.compacting {
		v.dst = p.param("dst")
	}
	leave, invalid := p.newLabel("leave"), p.newLabel("invalid")
	stop := func(outcome immediate) {
		p.store(v.state("outcome"), outcome)
		p.jump(leave)
	}
	p.aside(invalid, func() { stop(outcomeInvalid) })

	low, high := rectangles(
		"[]{}", ",", ":", // structure
		" \",-", "\t\n\r", // gap
		"[{", ",-.", // variant
		"0123456789:") // digit
	v.low, v.high, v.nibble, v.quote = p.hold(p.splat(low...)), p.hold(p.splat(high...)), p.hold(p.splat(15)), p.hold(p.splat('"'))
	ahead := v.newPreview()
	storeWhole := func(to memory, x vector) { p.store(to, p.signs(x)) } // for masks that are loaded soon
	v.preview(ahead, at(p.param("head")), storeWhole)
	v.faults = p.copy(immediate(0))

	loop, next := p.here("block"), p.newLabel("next")
	v.x = p.loadVector(at(v.src), blockSize)
	p.when(v.wants(checkUTF8), v.utf8)

	p.comment("Strings.")
	quotes, plain := p.copy(ahead.quotes), p.copy(ahead.plain)
	text := v.strings(quotes, plain, ahead.spans) // from each opening quote up to its closing one
	p.rarely("inside", test{equal, p.andNot(p.and(text, plain), quotes), immediate(-1)}, func() {
		p.when(test{below, v.src, last}, func() {
			p.store(ahead.quotes, immediate(0))
			p.store(ahead.spans, immediate(0))
			p.comment("If the string goes on through the next block too, its classes do not matter.")
			x := p.loadVector(at(v.src).plus(blockSize), blockSize)
			stops := p.either(p.isOneOf(x, `"\`), p.is(p.bytewise(vSubSaturating, x, p.splat(' '-1)), 0))
			p.when(nonZero(p.anySign(stops)), func() { v.preview(ahead, at(v.src).plus(blockSize), storeWhole) })
		})
		p.branch(nonZero(v.faults), invalid)
		if v.compacting {
			v.find(immediate(-1))
			p.storeVector(at(v.dst), v.x)
			p.update(v.dst, add, immediate(blockSize))
		}
		p.jump(next)
	})
	c := classes{p.copy(ahead.structure), p.copy(ahead.gap), p.copy(ahead.digit), p.copy(ahead.variant)}
	var out outputs
	if v.marking {
		out.text, out.plain = p.spill(text), p.spill(plain)
	}
	if v.compacting {
		out.keep = p.spill(p.or(p.or(p.or(text, quotes), c.variant), p.not(c.gap)))
	}
	opening := p.spill(p.and(quotes, text))
	p.when(test{below, v.src, last}, func() { v.preview(ahead, at(v.src).plus(blockSize), p.storeSigns) })
	if v.compacting {
		p.comment("Drop the white space. dst moves on once the block has passed.")
		p.compress(v.dst, v.x, out.keep)
	}

	p.comment("Numbers and literals.")
	structure := p.andNot(c.structure, text)
	taken := p.or(c.structure, text)
	separators := p.and(p.or(c.gap, c.digit), structure)
	tokens := p.or(structure, opening)
	atoms := p.not(p.or(c.gap, taken))
	marks := p.andNot(c.variant, taken)
	present := p.or(atoms, marks)
	p.when(nonZero(p.or(present, v.state("inAtom"))), func() {
		p.store(v.state("inAtom"), p.shr(present, 63))
		p.without(func() { p.set(atoms, v.atoms(atoms, p.andNot(c.digit, taken), marks)) }, tokens)
		p.update(tokens, or, atoms)
	})

	p.comment("What follows what.")
	between := p.not(tokens)
	// after sets the bit of each token that follows one of these. Bits of other bytes mean nothing.
	after := func(these *register, slot string) *register {
		return p.addCarry(p.or(between, these), these, v.state(slot))
	}
	brackets := p.xor(structure, separators)
	leading := after(p.and(structure, c.variant), "afterLead")
	separated := after(separators, "afterSeparator")
	closers := p.andNot(brackets, c.variant)
	v.forbid(p.and(closers, separated))
	others := p.xor(tokens, closers)
	v.forbid(p.andNot(others, p.xor(p.or(separated, leading), separators)))
	colons := p.spill(p.andNot(separators, c.variant))
	members := p.spill(p.and(others, leading))
	closersAt := p.spill(closers)

	// finish is the part that depends on the nesting. within has the bits up to
	// the end of the value, or is nil if the value goes on.
	finish := func(inObject, within *register) {
		p.comment("Names.")
		names := p.and(inObject, members)
		v.forbid(p.xor(p.and(names, opening), names))
		v.forbid(p.xor(p.andNot(after(names, "afterName"), between), colons))
		if within != nil {
			p.update(v.faults, and, within)
		}
		p.branch(nonZero(v.faults), invalid)
		v.output(out, names, within)
	}

	p.comment("Brackets.")
	// Subtracting a bit after each bracket that leaves us in an object, and one at
	// the start if we are in one, flips every bit through the next bracket.
	stack := p.copy(v.state("stack"))
	flipped := p.sub(brackets, p.and(stack, immediate(1)))
	if v.marking {
		out.braces = p.spill(immediate(0))
	}
	p.when(nonZero(brackets), func() {
		curly := p.plane(v.x, 5)
		if v.marking {
			p.store(out.braces, p.and(curly, brackets))
		}
		match := func() { v.forbid(p.and(p.xor(p.not(curly), flipped), closersAt)) }
		rest := p.copy(brackets)
		p.eachBit(rest, func(i *register) {
			p.nest(stack, c.variant, curly, i)
			p.rarely("edge", test{atLeast, p.add(stack, immediate(-2)), v.state("span")}, func() {
				p.when(test{differs, stack, immediate(1)}, func() { stop(outcomeDeep) })
				p.store(v.state("stack"), stack)
				match()
				length := p.spill(p.add(i, immediate(1)))
				finish(p.xor(flipped, brackets), p.unary(throughLowest, rest))
				p.update(v.src, add, length)
				stop(outcomeClosed)
			})
			p.update(flipped, sub, p.word(shiftLeft, p.and(p.add(stack, stack), immediate(2)), i))
		})
		p.store(v.state("stack"), stack)
		match()
	})
	finish(p.xor(flipped, brackets), nil)

	p.place(next)
	p.update(v.src, add, immediate(blockSize))
	if v.compacting {
		p.rarely("found", nonZero(p.copy(v.state("found"))), func() { stop(outcomeFound) })
	}
	p.branch(test{atMost, v.src, last}, loop)

	p.place(leave)
	p.result("read", p.sub(v.src, p.argument("src")))
	if v.compacting {
		p.result("written", p.sub(v.dst, p.argument("dst")))
	} else {
		p.result("written", immediate(0))
	}
	p.ret()
}
