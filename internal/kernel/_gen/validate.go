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

// The bit of each mask in the result of classify.
const structureBit, gapBit, variantBit, digitBit = 7, 4, 2, 0

func (v *validator) classify() vector {
	code := v.inRectangles(v.x,
		"[]{}", ",", ":", // structure
		" \",-", "\t\n\r", // gap
		"[{", ",-.", // variant
		"0123456789:") // digit
	// A byte is in at most one set of a group, so a sum moves its bit to the top of the group.
	return v.bytewise(vAdd, code, v.splat(0b011_01_01_0))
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
	end := p.spill(p.add(v.src, p.argument("size")))
	if v.compacting {
		v.dst = p.param("dst")
	}
	leave, invalid := p.newLabel("leave"), p.newLabel("invalid")
	stop := func(outcome immediate) {
		p.store(v.state("outcome"), outcome)
		p.jump(leave)
	}
	p.aside(invalid, func() { stop(outcomeInvalid) })

	loop := p.here("block")
	v.x = p.loadVector(at(v.src), blockSize)
	v.faults = p.copy(immediate(0))
	p.when(v.wants(checkUTF8), v.utf8)

	p.comment("Strings.")
	quoteOrZero := p.signs(p.isOneOf(v.x, `"0`))
	plain := p.signs(p.bytewise(vClear, p.is(v.x, '\\'), p.atLeastByte(v.x, ' ')))
	code := v.classify()
	c := classes{digit: p.plane(code, digitBit)}
	quotes := p.andNot(quoteOrZero, c.digit)
	zeros := p.spill(quoteOrZero)
	text := v.strings(quotes, plain) // from each opening quote up to its closing one
	c.structure, c.gap, c.variant = p.plane(code, structureBit), p.plane(code, gapBit), p.plane(code, variantBit)
	var out outputs
	if v.marking {
		out.text, out.plain = p.spill(text), p.spill(plain)
	}
	if v.compacting {
		out.keep = p.spill(p.or(p.or(p.or(text, quotes), c.variant), p.not(c.gap)))
	}
	opening := p.spill(p.and(quotes, text))

	p.comment("Numbers and literals.")
	structure := p.andNot(c.structure, text)
	taken := p.or(c.structure, text)
	separators := p.and(p.or(c.gap, c.digit), structure)
	atoms := p.not(p.or(c.gap, taken))
	digits := p.andNot(c.digit, taken)
	starts := v.atoms(atoms, digits, p.andNot(c.variant, taken), zeros)

	p.comment("What follows what.")
	tokens := p.or(p.or(starts, opening), structure)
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

	p.update(v.src, add, immediate(blockSize))
	if v.compacting {
		p.rarely("found", nonZero(p.copy(v.state("found"))), func() { stop(outcomeFound) })
	}
	p.branch(test{below, v.src, end}, loop)

	p.place(leave)
	p.result("read", p.sub(v.src, p.argument("src")))
	if v.compacting {
		p.result("written", p.sub(v.dst, p.argument("dst")))
	} else {
		p.result("written", immediate(0))
	}
	p.ret()
}
