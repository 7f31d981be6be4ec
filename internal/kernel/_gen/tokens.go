package main

import "encoding/binary"

// The validator's checks within single tokens. The rare ones keep a word of
// state that is not zero while the next block must take their path too.

func (v *validator) utf8() {
	v.rarely("utf8", nonZero(v.or(v.anySign(v.x), v.state("inCharacter"))), func() {
		last := v.x[len(v.x)-1:]
		bad := v.badUTF8(v.x, v.behind(vector{v.state("before")}, v.x))
		// An ASCII block leaves these stale, but a whole character is as good as ASCII.
		v.storeVector(v.state("before"), last)
		v.store(v.state("inCharacter"), v.and(v.load(1, at(v.src).plus(blockSize-1)), immediate(0x80)))
		v.forbid(v.signs(v.atLeastByte(bad, 1)))
	})
}

// strings returns the bytes inside strings, and drops escaped quotes from quotes.
// plain lacks control bytes and backslashes.
func (v *validator) strings(quotes, plain *register, spans memory) *register {
	// Guessing that there is no escape is right up to the first one, which is enough to see it.
	text := v.xor(spans, v.state("inString"))
	v.rarely("escapes", nonZero(v.or(v.andNot(text, plain), v.state("inEscape"))), func() {
		backslash := v.signs(v.is(v.x, '\\'))
		escaped := v.escapedBytes(backslash, v.state("escaped"))
		v.wordTo(quotes, andNot, quotes, escaped)
		v.wordTo(text, xor, v.prefixXor(quotes), v.state("inString"))
		v.forbid(v.andNot(text, v.or(backslash, plain)))
		v.store(v.state("inEscape"), v.copy(v.state("escaped")))
		short := v.atLeastByte(v.inRectangles(v.x, `"/`, `\`, "bfn", "rt"), 1)
		rest := v.andNot(escaped, v.signs(short))
		v.when(nonZero(v.or(v.copy(v.state("inUnicode")), rest)), func() { v.unicodeEscapes(rest) })
	})
	v.store(v.state("inString"), v.word(shiftSigned, text, immediate(63)))
	return text
}

// unicodeEscapes checks that each of these escaped bytes is u and four hex digits.
func (v *validator) unicodeEscapes(these *register) {
	v.forbid(v.andNot(these, v.signs(v.is(v.x, 'u'))))
	first := v.next(these, v.state("afterU"))
	// As escapes do not overlap, multiplying by 15 spreads each first digit over four.
	const digits = 4
	all := v.sub(v.shl(first, digits), first)
	pending := v.shr(first, 64-digits+1)
	hex := v.signs(v.atLeastByte(v.inRectangles(v.x, "0123456789", "abcdefABCDEF"), 1))
	v.forbid(v.andNot(v.or(all, v.state("hexDue")), hex))
	v.store(v.state("hexDue"), v.shr(v.sub(v.shl(pending, digits), pending), digits-1))
	pending = v.or(pending, v.shr(these, 63))

	v.when(v.wants(checkSurrogates), func() {
		lower := v.either(v.x, v.splat(0x20))
		d := v.and(v.signs(v.is(lower, 'd')), first)
		v.update(pending, or, v.shr(d, 63))
		surrogates := v.and(v.next(d, v.state("afterD")), v.signs(v.atLeastByte(v.x, '8')))
		lows := v.and(v.signs(v.atLeastByte(lower, 'c')), surrogates)
		highs := v.xor(surrogates, lows)
		// What must follow is checked byte by byte, so that the string cannot end first.
		due := v.state("lowDue")
		ahead := func(n int) *register { return v.or(v.shl(highs, n), v.shr(v.copy(due), 6-n)) }
		v.forbid(v.xor(v.or(v.shl(highs, 6), due), lows))
		v.forbid(v.andNot(ahead(3), v.signs(v.is(v.x, '\\'))))
		v.forbid(v.andNot(ahead(4), these))
		highs = v.shr(highs, 64-6)
		v.store(due, highs)
		v.update(pending, or, highs)
	})
	v.store(v.state("inUnicode"), pending)
	v.store(v.state("inEscape"), v.or(pending, v.state("escaped")))
}

// atoms checks the runs of digits, points and letters, and returns their starts.
// marks has minus signs and points.
func (v *validator) atoms(atoms, digits, marks *register) *register {
	points := v.and(marks, atoms)
	letters := v.andNot(atoms, v.or(digits, marks))
	v.forbid(v.andNot(v.next(marks, v.state("afterMark")), digits))
	starts := v.andNot(atoms, v.next(atoms, v.state("afterAtom")))
	v.rarely("letters", nonZero(v.or(v.copy(v.state("inWord")), letters)), func() {
		last := v.shr(letters, 63)
		words := v.andNot(letters, v.next(letters, v.state("afterLetter")))
		v.store(v.state("inWord"), last)
		exponents := v.andNot(words, starts)
		literals := v.and(words, starts)
		v.rarely("exponents", nonZero(v.or(v.copy(v.state("inExponent")), exponents)), func() {
			v.without(func() { v.exponents(exponents, atoms, digits, starts) }, points, literals)
		})
		v.when(nonZero(literals), func() { v.without(func() { v.literals(literals) }, points, digits) })
	})
	v.forbid(v.and(v.next(v.and(starts, v.signs(v.is(v.x, '0'))), v.state("afterZero")), digits))
	// Adding a run's first digit to the run sets the bit after it: the one place for a point.
	v.forbid(v.andNot(points, v.addCarry(v.and(starts, digits), digits, v.state("inInteger"))))
	return starts
}

// exponents checks the letters that follow a digit. The digits after e- are no
// token of their own, so they leave starts.
func (v *validator) exponents(letters, atoms, digits, starts *register) {
	v.forbid(v.andNot(letters, v.signs(v.is(v.either(v.x, v.splat(0x20)), 'e'))))
	pending := v.spill(letters)
	first := v.next(letters, v.state("afterE"))
	sign := v.and(v.signs(v.isOneOf(v.x, "+-")), first)
	v.store(pending, v.or(sign, pending))
	first = v.xor(first, sign)
	first = v.or(first, v.next(sign, v.state("afterSign")))
	v.wordTo(starts, andNot, starts, first)
	v.forbid(v.andNot(first, digits))
	ends := v.addCarry(first, digits, v.state("inPower"))
	v.forbid(v.and(v.andNot(ends, digits), atoms))
	goesOn := v.shr(v.or(v.andNot(digits, ends), pending), 63)
	v.store(v.state("inExponent"), goesOn)
	v.store(v.state("inWord"), v.or(goesOn, v.state("inWord")))
}

// literals checks each word, and the byte after it, by looking ahead in the input.
func (v *validator) literals(starts *register) {
	// Two bits of the first letter choose a word, its mask and its length.
	const choice, words, masks, lengths, inAtom = 0x18, 0, 32, 64, 96
	table := make([]byte, inAtom+256)
	for i, word := range []string{"false", "null", "true", "true"} {
		copy(table[words+8*i:], word)
		binary.LittleEndian.PutUint64(table[masks+8*i:], 1<<(8*len(word))-1)
		table[lengths+8*i] = byte(len(word))
	}
	for c := range 256 {
		table[inAtom+c] = 1
	}
	for _, c := range " \t\r\n,]}" {
		table[inAtom+c] = 0
	}
	base := v.unary(addressOf, v.tables.add(table))
	v.eachBit(starts, func(i *register) {
		entry := v.add(v.and(v.load(8, at(v.src).indexed(i, 1)), immediate(choice)), base)
		wrong := v.and(v.xor(v.load(8, at(v.src).indexed(i, 1)), at(entry).plus(words)), at(entry).plus(masks))
		follower := v.load(1, at(v.src).indexed(v.add(i, at(entry).plus(lengths)), 1))
		wrong = v.or(wrong, v.load(1, at(base).indexed(follower, 1).plus(inAtom)))
		v.rarely("misspelt", nonZero(wrong), func() { v.forbid(starts) })
	})
}
