package main

// A vector is a run of bytes in as many registers as it needs, or a constant: a
// single register or memory that stands for every part.
type vector []operand

func (v vector) part(i int) operand { return v[i%len(v)] }

func (p *program) splat(pattern ...byte) vector { return vector{p.tables.splat(pattern...)} }
func (p *program) splat32(w uint32) vector      { return vector{p.tables.splat32(w)} }

// each makes a vector of n new registers.
func (p *program) each(n int, fill func(i int, dst *register)) vector {
	v := make(vector, n)
	for i := range v {
		dst := p.newRegister(true)
		fill(i, dst)
		v[i] = dst
	}
	return v
}

// hold loads a constant into a register, where it stays for as long as it is used.
func (p *program) hold(v vector) vector {
	if m, ok := v[0].(memory); ok {
		return p.loadVector(m, p.isa.vectorSize())
	}
	return v
}

func (p *program) loadVector(from memory, size int) vector {
	width := p.isa.vectorSize()
	return p.each(size/width, func(i int, dst *register) {
		p.do(dst, func() { p.isa.loadVector(dst, from.plus(i*width)) }, from)
	})
}

func (p *program) storeVector(to memory, v vector) {
	for i, part := range v {
		p.do(nil, func() { p.isa.storeVector(to.plus(i*p.isa.vectorSize()), part.(*register)) }, to, part)
	}
}

// loadLanes loads 32 bytes, as two lanes of 16.
func (p *program) loadLanes(from ...memory) vector {
	lanes := p.isa.vectorSize() / 16
	return p.each(2/lanes, func(i int, dst *register) {
		p.do(dst, func() { p.isa.loadLanes(dst, from[i*lanes:]) }, from[0], from[1])
	})
}

func (p *program) storeLanes(v vector, to ...memory) {
	lanes := p.isa.vectorSize() / 16
	for i, part := range v {
		p.do(nil, func() { p.isa.storeLanes(to[i*lanes:], part.(*register)) }, to[0], to[1], part)
	}
}

// loadQuarters loads one lane, as four runs of four bytes.
func (p *program) loadQuarters(from ...memory) vector {
	return p.each(1, func(_ int, dst *register) {
		p.do(dst, func() { p.isa.loadQuarters(dst, [4]memory(from)) }, from[0], from[1], from[2], from[3])
	})
}

// lanes returns registers that each start with one 16-byte lane of v.
func (p *program) lanes(v vector) (all []*register) {
	for _, part := range v {
		a := part.(*register)
		all = append(all, a)
		for i := 1; i < p.isa.vectorSize()/16; i++ {
			dst := p.newRegister(true)
			p.do(dst, func() { p.isa.lane(dst, a, i) }, a)
			all = append(all, dst)
		}
	}
	return all
}

func (p *program) joinDigits(v vector) vector {
	return p.each(len(v), func(i int, dst *register) {
		p.do(dst, func() { p.isa.joinDigits(dst, v[i].(*register), p.tables) }, v[i])
	})
}

func (p *program) firstWord(lane *register) *register {
	dst := p.newWord()
	p.do(dst, func() { p.isa.firstWord(dst, lane) }, lane)
	return dst
}

// nonDigits marks the bytes that are no digits. The sum takes the digits to the ten lowest signed bytes.
func (p *program) nonDigits(v vector) *register {
	return p.signs(p.bytewise(vGreater, p.bytewise(vAdd, v, p.splat(0x80-'0')), p.splat(0x80+9)))
}

func (p *program) pick(to memory, lane *register, indexes memory) {
	tmp := p.newRegister(true)
	p.do(tmp, func() { p.isa.pick(to, lane, tmp, indexes) }, to, lane, indexes).apart = lane.reads()
}

func (p *program) bytewise(op vectorOp, a, b vector) vector {
	if a = p.hold(a); !p.isa.foldsLoads() {
		b = p.hold(b)
	}
	return p.each(max(len(a), len(b)), func(i int, dst *register) {
		x, y := a.part(i).(*register), b.part(i)
		p.do(dst, func() { p.isa.vector(op, dst, x, y) }, x, y)
		if op == vEqual || op == vGreater {
			dst.compared = &comparison{op, x, y}
		}
	})
}

func (p *program) both(a, b vector) vector       { return p.bytewise(vAnd, a, b) }
func (p *program) either(a, b vector) vector     { return p.bytewise(vOr, a, b) }
func (p *program) equals(a, b vector) vector     { return p.bytewise(vEqual, a, b) }
func (p *program) lookup(table, i vector) vector { return p.bytewise(vLookup, table, i) }
func (p *program) is(v vector, c byte) vector    { return p.equals(v, p.splat(c)) }

// byNibble looks up indexes that are below 16.
func (p *program) byNibble(table []byte, i vector) vector {
	return p.bytewise(vLookupNibble, p.splat(table...), i)
}

// isOneOf tests for a set of ASCII bytes whose low nibbles all differ.
func (p *program) isOneOf(v vector, members string) vector {
	return p.equals(p.lookup(p.splat(memberTable(members)...), v), v)
}

// inRectangles sets bit 7-i of each ASCII byte that is in sets[i].
func (p *program) inRectangles(v vector, sets ...string) vector {
	low, high := rectangles(sets...)
	return p.both(p.lookup(p.splat(low...), v), p.byNibble(high, p.highNibbles(v)))
}

// atLeastByte sets the top bit of the bytes that are c or more, for c <= 0x80.
func (p *program) atLeastByte(v vector, c byte) vector {
	return p.bytewise(vAddSaturating, v, p.splat(0x80-c))
}

func (p *program) shift(op shiftOp, v vector, bits int) vector {
	return p.each(len(v), func(i int, dst *register) {
		p.do(dst, func() { p.isa.shift(op, dst, v[i].(*register), bits) }, v[i])
	})
}

func (p *program) highNibbles(v vector) vector {
	return p.both(p.shift(vShiftRight, v, 4), p.splat(15))
}

// behind returns the bytes one, two and three places before those of v. before
// is the register that precedes v.
func (p *program) behind(before, v vector) (back [3]vector) {
	all := append(vector{p.hold(before)[0]}, v...)
	straddles := p.each(len(v), func(i int, dst *register) {
		p.do(dst, func() { p.isa.straddle(dst, all[i].(*register), v[i].(*register)) }, all[i], v[i])
	})
	for n := range back {
		back[n] = p.each(len(v), func(i int, dst *register) {
			p.do(dst, func() { p.isa.behind(dst, straddles[i].(*register), v[i].(*register), n+1) }, straddles[i], v[i])
		})
	}
	return back
}

// signs gathers the top bit of each byte into a mask.
func (p *program) signs(v vector) *register {
	dst, tmp, parts := p.newWord(), p.newWord(), readsOf(v...)
	if c := parts[0].compared; c != nil && p.wide != nil {
		p.do(dst, func() { p.wide.compareSigns(c.op, dst, c.a, c.b) }, c.a, c.b)
		return dst
	}
	weights := p.tables.splat(1, 2, 4, 8, 16, 32, 64, 128)
	s := p.do(dst, func() { p.isa.signs(dst, tmp, parts, weights) }, v...)
	s.writes = append(s.writes, tmp)
	return dst
}

// storeSigns stores the signs of 64 bytes, in two halves if they come so. That
// saves joining them, but a load that comes soon after has to wait.
func (p *program) storeSigns(to memory, v vector) {
	if p.wide != nil {
		p.do(nil, func() { p.wide.storeSigns(to, v[0].(*register)) }, to, v[0])
		return
	}
	p.storeSized(4, to, p.signs(v[:len(v)/2]))
	p.storeSized(4, to.plus(4), p.signs(v[len(v)/2:]))
}

// plane gathers one bit of each byte into a mask.
func (p *program) plane(v vector, bit int) *register {
	return p.signs(p.shift(vShiftLeft, v, 7-bit))
}

// anySign is not zero if some byte has its top bit set. It is cheaper than signs.
func (p *program) anySign(v vector) *register {
	half := len(v) / 2
	if half == 0 {
		return p.signs(v)
	}
	return p.signs(p.either(v[:half], v[half:]))
}
