package main

// outputs has the masks that a validator saves for the end of the block.
type outputs struct {
	keep                memory // when compacting
	text, plain, braces memory // when marking
}

// output writes what the validator makes of a valid block. within, if not nil,
// has the bits up to the end of the value.
func (v *validator) output(out outputs, names, within *register) {
	clip := func(mask *register) *register {
		if within == nil {
			return mask
		}
		return v.and(mask, within)
	}
	if v.marking {
		v.comment("List the names and braces.")
		text := v.copy(out.text)
		past := v.addCarry(names, text, v.state("inName"))
		ends := clip(v.or(v.andNot(past, text), out.braces))
		marks := v.param("marks")
		escaped := fields("Marks", marks)("escapes")
		v.store(escaped, v.or(v.andNot(text, v.or(past, out.plain)), escaped))
		v.list(marks, clip(v.or(names, out.braces)), ends)
	}
	if v.compacting {
		keep := clip(v.copy(out.keep))
		v.update(v.dst, add, v.unary(countOnes, keep))
		v.find(keep)
	}
}

// list appends the offsets of two masks' bits to the two lists of a Marks. It
// writes four of each at a time whether they exist or not, which spares most
// mispredictions.
func (v *validator) list(marks, starts, ends *register) {
	const step = 4
	field := fields("Marks", marks)
	skip := v.newLabel("skip")
	v.branch(isZero(v.or(starts, ends)), skip)
	defer v.place(skip)
	offset := v.sub(v.src, v.argument("src"))
	cursor := func(count string, mask *register) *register {
		n := v.copy(field(count))
		v.store(field(count), v.add(v.unary(countOnes, mask), n))
		return v.unary(addressOf, at(marks).indexed(n, 2))
	}
	masks := []*register{starts, ends}
	cursors := []*register{cursor("startCount", starts), cursor("endCount", ends)}
	loop := v.here("list")
	for k, list := range []string{"starts", "ends"} {
		for i := range step {
			v.storeSized(2, fields("Marks", cursors[k])(list).plus(2*i), v.add(v.unary(lowestIndex, masks[k]), offset))
			v.unaryTo(masks[k], clearLowest, masks[k])
		}
		v.update(cursors[k], add, immediate(2*step))
	}
	v.branch(nonZero(v.or(starts, ends)), loop)
}

// find notes the bytes that the caller may have to escape: < > & and the last
// byte of U+2028 and U+2029.
func (v *validator) find(keep operand) {
	skip := v.newLabel("skip")
	v.branch(v.wants(findHTML|findJS).opposite(), skip)
	defer v.place(skip)
	html := v.isOneOf(v.x, "<>&")
	third := v.is(v.either(v.loadVector(at(v.src).plus(2), blockSize), v.splat(1)), 0xa9)
	js := v.both(v.is(v.x, 0xe2), third)
	due := v.state("foundDue")
	v.rarely("find", nonZero(v.or(v.anySign(v.either(html, js)), due)), func() {
		found := v.copy(due)
		v.when(v.wants(findHTML), func() { v.update(found, or, v.signs(html)) })
		v.when(v.wants(findJS), func() {
			first := v.signs(v.both(js, v.is(v.loadVector(at(v.src).plus(1), blockSize), 0x80)))
			v.update(found, or, v.shl(first, 2))
			v.store(due, v.shr(first, 62))
		})
		v.store(v.state("found"), v.and(found, keep))
		v.store(v.state("kept"), keep)
	})
}
