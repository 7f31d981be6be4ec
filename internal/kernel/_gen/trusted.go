package main

// The kernels for text that is known to be valid. Each takes whole blocks.

// quoted returns the unescaped quotes of a block and the bytes inside strings.
// The first skip bytes, if skip is not nil, have been seen before and are
// shifted out.
func (p *program) quoted(q *register, x vector, skip *register) (quotes, text *register) {
	state := fields("Quoting", q)
	quotes, backslash := p.maskFrom(p.is(x, '"'), skip), p.maskFrom(p.is(x, '\\'), skip)
	p.rarely("escapes", nonZero(p.or(p.copy(state("escaped")), backslash)), func() {
		p.wordTo(quotes, andNot, quotes, p.escapedBytes(backslash, state("escaped")))
	})
	text = p.xor(p.prefixXor(quotes), state("inString"))
	p.store(state("inString"), p.word(shiftSigned, text, immediate(63)))
	return quotes, text
}

func (p *program) maskFrom(v vector, skip *register) *register {
	if skip == nil {
		return p.signs(v)
	}
	return p.word(shiftRight, p.signs(v), skip)
}

func strip(p *program) {
	q, dst, src := p.param("q"), p.param("dst"), p.param("src")
	end := p.add(src, p.argument("size"))
	loop := p.here("block")
	x := p.loadVector(at(src), blockSize)
	_, text := p.quoted(q, x, nil)
	keep := p.or(p.signs(p.atLeastByte(x, ' '+1)), text)
	p.compress(dst, x, p.spill(keep))
	p.update(dst, add, p.unary(countOnes, keep))
	p.update(src, add, immediate(blockSize))
	p.branch(test{below, src, end}, loop)
	p.result("written", p.sub(dst, p.argument("dst")))
	p.ret()
}

// overBlocks runs body on each block of at least one. A last partial block is
// loaded so that it ends with the input, and comes with the count of bytes to
// skip. body may call found to return the offset after bit i.
func (p *program) overBlocks(body func(x vector, skip *register, found func(i *register))) {
	src := p.param("src")
	last := p.add(p.add(src, p.argument("size")), immediate(-blockSize))
	found := func(i *register) {
		p.result("end", p.add(p.add(p.sub(src, p.argument("src")), i), immediate(1)))
		p.ret()
	}
	loop := p.here("block")
	body(p.loadVector(at(src), blockSize), nil, found)
	p.update(src, add, immediate(blockSize))
	p.branch(test{atLeast, last, src}, loop)
	skip := p.sub(src, last)
	p.when(test{below, skip, immediate(blockSize)}, func() { body(p.loadVector(at(last), blockSize), skip, found) })
	p.result("end", immediate(-1))
}

func skipString(p *program) {
	q := p.param("q")
	p.overBlocks(func(x vector, skip *register, found func(*register)) {
		quotes, _ := p.quoted(q, x, skip)
		p.rarely("closed", nonZero(quotes), func() { found(p.unary(lowestIndex, quotes)) })
	})
	p.ret()
}

func skipContainer(p *program) {
	q, depth := p.param("q"), p.param("depth")
	p.overBlocks(func(x vector, skip *register, found func(*register)) {
		_, text := p.quoted(q, x, skip)
		folded := p.either(x, p.splat(0x20))
		opens := p.andNot(p.maskFrom(p.is(folded, '{'), skip), text)
		closes := p.andNot(p.maskFrom(p.is(folded, '}'), skip), text)
		count := p.unary(countOnes, closes)
		p.rarely("shallow", test{atLeast, count, depth}, func() {
			// The value ends at the first closer that outnumbers the openers before it.
			level := p.copy(depth)
			p.eachBit(closes, func(i *register) {
				p.update(level, add, immediate(-1))
				before := p.unary(countOnes, p.and(p.unary(throughLowest, closes), opens))
				p.rarely("closed", isZero(p.add(before, level)), func() {
					p.result("left", immediate(0))
					found(i)
				})
			})
		})
		p.update(depth, add, p.sub(p.unary(countOnes, opens), count))
	})
	p.result("left", depth)
	p.ret()
}
