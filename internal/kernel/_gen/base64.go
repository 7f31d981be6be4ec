package main

// Base64 after Muła and Lemire, "Faster Base64 Encoding and Decoding Using AVX2
// Instructions". A step is 24 bytes or 32 characters, and touches four bytes
// beyond the 24.

// base64Steps runs body on each step. The last one overlaps the one before it.
func (p *program) base64Steps(dstStep, srcStep immediate, body func(dst, src memory)) {
	dst, src := p.param("dst"), p.param("src")
	end := p.add(src, p.argument("srcSize"))
	lastSrc, lastDst := p.add(end, -srcStep), p.add(p.add(dst, p.argument("dstSize")), -dstStep)
	loop := p.here("step")
	body(at(dst), at(src))
	p.update(dst, add, dstStep)
	p.update(src, add, srcStep)
	p.branch(test{atLeast, lastSrc, src}, loop)
	p.when(test{differs, src, end}, func() {
		p.set(dst, lastDst)
		p.set(src, lastSrc)
		p.jump(loop)
	})
}

func difference(a, b byte) byte { return a - b }

func encodeBase64(p *program) {
	p.base64Steps(32, 24, func(dst, src memory) {
		// Each word gets three bytes, as two overlapping pairs. Halving their bits twice leaves one digit in each byte.
		w := p.lookup(p.loadLanes(src, src.plus(12)), p.splat(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10))
		w = p.either(p.both(p.shift(vShiftRight, w, 4), p.splat32(0xfff)), p.both(w, p.splat32(0xfff<<16)))
		digits := p.either(p.both(p.shift(vShiftRight, w, 6), p.splat(0x3f, 0)), p.both(p.shift(vShiftLeft, w, 8), p.splat(0, 0x3f)))

		// The ranges are numbered 0 for capitals, 1 for small letters, 2 to 11 for figures, then + and /.
		ranges := p.bytewise(vSub, p.bytewise(vSubSaturating, digits, p.splat(51)), p.bytewise(vGreater, digits, p.splat(25)))
		offsets := []byte{0: 'A', 1: 'a' - 26, 12: difference('+', 62), 13: difference('/', 63), 15: 0}
		for i := 2; i < 12; i++ {
			offsets[i] = difference('0', 52)
		}
		p.storeVector(dst, p.bytewise(vAdd, digits, p.byNibble(offsets, ranges)))
	})
	p.ret()
}

func decodeBase64(p *program) {
	faults := p.copy(immediate(0))
	p.base64Steps(24, 32, func(dst, src memory) {
		x := p.loadVector(src, 32)
		known := p.inRectangles(x, "+/", "0123456789", "ABCDEFGHIJKLMNOabcdefghijklmno", "PQRSTUVWXYZpqrstuvwxyz")
		p.update(faults, or, p.signs(p.is(known, 0)))

		// The high nibble gives the offset; / takes the unused row before that of +.
		rows := p.both(p.bytewise(vAdd, p.highNibbles(x), p.is(x, '/')), p.splat(15))
		capital, small := difference(0, 'A'), difference(26, 'a')
		offsets := []byte{1: 63 - '/', 2: 62 - '+', 3: 52 - '0', 4: capital, 5: capital, 6: small, 7: small, 15: 0}
		digits := p.bytewise(vAdd, x, p.byNibble(offsets, rows))

		even := p.splat32(0x003f003f)
		pairs := p.either(p.shift(vShiftLeft, p.both(digits, even), 6), p.both(p.shift(vShiftRight, digits, 8), even))
		w := p.either(p.shift(vShiftLeft, pairs, 12), p.shift(vShiftRight, pairs, 16))
		p.storeLanes(p.lookup(w, p.splat(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0)), dst, dst.plus(12))
	})
	p.result("faults", faults)
	p.ret()
}
