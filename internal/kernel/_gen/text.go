package main

import "math/bits"

// The pieces that several kernels share.

// fields returns the fields of the Go struct that base points to.
func fields(structName string, base *register) func(string) memory {
	return func(name string) memory { return memory{base: base, name: structName + "_" + name} }
}

// escapedBytes returns the bytes that follow an odd run of backslashes. carry
// holds 1 if the first byte does. A subtraction finds the parity of every run at
// once (Langdale and Lemire, "Parsing Gigabytes of JSON per Second"; this form
// is from the simdjson project).
func (p *program) escapedBytes(backslash *register, carry memory) *register {
	odd := p.tables.splat(0xaa)
	first := p.copy(carry)
	starts := p.andNot(backslash, first)
	codes := p.xor(p.sub(p.or(p.shl(starts, 1), odd), starts), odd)
	p.store(carry, p.shr(p.and(codes, backslash), 63))
	return p.xor(codes, p.or(backslash, first))
}

// compress stores the bytes of a block that keep names at dst. It may
// write all 64 bytes.
func (p *program) compress(dst *register, x vector, keep memory) {
	if p.wide != nil {
		p.storeVector(at(dst), p.each(1, func(_ int, r *register) {
			p.do(r, func() { p.wide.squeeze(r, x[0].(*register), keep) }, x[0], keep)
		}))
		return
	}
	// For each mask of eight bytes: the indexes of its set bits in the low half of
	// a lane, the same in the high half, and their count.
	const size = 256 * 8
	table := make([]byte, 3*size)
	for mask := range 256 {
		for m, to := uint(mask), 8*mask; m != 0; m, to = m&(m-1), to+1 {
			table[to] = byte(bits.TrailingZeros(m))
			table[size+to] = table[to] + 8
			table[2*size+8*mask]++
		}
	}
	done, whole := p.newLabel("stored"), p.newLabel("whole")
	p.branch(test{equal, p.copy(keep), immediate(-1)}, whole)
	cursor := dst
	base := p.unary(addressOf, p.tables.add(table))
	for i, lane := range p.lanes(x) {
		for half := range 2 {
			entry := at(base).indexed(p.load(1, keep.plus(2*i+half)), 8)
			p.pick(at(cursor), lane, entry.plus(half*size))
			if 2*i+half < 7 {
				cursor = p.add(cursor, entry.plus(2*size))
			}
		}
	}
	p.jump(done)
	p.place(whole)
	p.storeVector(at(dst), x)
	p.place(done)
}

// badUTF8 returns bytes that are not zero where x cannot follow the three bytes
// before it. The method is that of Keiser and Lemire, "Validating UTF-8 In Less
// Than One Instruction Per Byte": each bit stands for one way in which a pair of
// bytes is wrong, and is looked up by three of the pair's nibbles.
func (p *program) badUTF8(x vector, back [3]vector) vector {
	span := func(from, to int) uint16 { return uint16(1<<(to+1) - 1<<from) }
	every, ascii, follower, leader := span(0, 15), span(0, 7), span(8, 11), span(12, 15)
	faults := [8][3]uint16{ // first byte's high and low nibbles, second byte's high nibble
		{leader, every, ascii | leader},            // cut short
		{ascii, every, follower},                   // a stray continuation
		{1 << 0xc, span(0, 1), follower},           // overlong, two bytes
		{1 << 0xe, 1 << 0, span(8, 9)},             // overlong, three bytes
		{1 << 0xe, 1 << 0xd, span(10, 11)},         // a surrogate
		{1 << 0xf, span(4, 15), span(9, 11)},       // too large
		{1 << 0xf, 1<<0 | span(5, 15), span(8, 8)}, // overlong, four bytes, or too large
		{follower, every, follower},                // right only as a third or fourth byte
	}
	byNibble := func(which int, nibbles vector) vector {
		table := make([]byte, 16)
		for bit, fault := range faults {
			for nibble := range table {
				table[nibble] |= byte(fault[which]>>nibble&1) << bit
			}
		}
		return p.byNibble(table, nibbles)
	}
	third := p.bytewise(vSubSaturating, back[1], p.splat(0xe0-0x80))
	fourth := p.bytewise(vSubSaturating, back[2], p.splat(0xf0-0x80))
	due := p.both(p.either(third, fourth), p.splat(0x80))
	pairs := p.both(byNibble(0, p.highNibbles(back[0])), byNibble(1, p.both(back[0], p.splat(15))))
	return p.bytewise(vXor, p.both(pairs, byNibble(2, p.highNibbles(x))), due)
}
