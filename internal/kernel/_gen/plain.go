package main

import "math/bits"

// The flags of kernel.Stop.
const (
	stopHTML immediate = 1 << iota
	stopJS
	stopBadUTF8
)

// plainStep is how much of a string is looked at in one go.
const plainStep = 32

// stopTests returns a test for the ASCII bytes that end a plain run, and a cheaper one
// that also takes all bytes beyond ASCII.
func (p *program) stopTests(stop *register) (exact, rough func(x vector) vector) {
	// < and \ share a low nibble, so < has a comparison of its own.
	var sets []byte
	sets = append(append(sets, repeated(memberTable(`"\`)...)...), repeated('"')...)
	sets = append(append(sets, repeated(memberTable(`"\>&`)...)...), repeated('<')...)
	set := at(p.add(p.unary(addressOf, p.tables.add(sets)), p.shl(p.and(stop, stopHTML), bits.Len(constantSize))))
	members, single, space := p.hold(vector{set}), p.hold(vector{set.plus(constantSize)}), p.hold(p.splat(0x1f))
	first := p.hold(p.splat(' '))
	printed := func(x vector) vector { return p.either(p.equals(p.lookup(members, x), x), p.equals(x, single)) }
	return func(x vector) vector { return p.either(printed(x), p.equals(p.either(x, space), space)) },
		func(x vector) vector { return p.either(printed(x), p.bytewise(vGreater, first, x)) }
}

// loadBehind loads the steps that start one, two and three bytes before from.
func (p *program) loadBehind(from memory) (back [3]vector) {
	for n := range back {
		back[n] = p.loadVector(from.plus(-1-n), plainStep)
	}
	return back
}

// wideStops returns the bytes that show a character beyond ASCII to be a stop.
func (p *program) wideStops(x vector, back [3]vector, stop *register) *register {
	bad := p.copy(immediate(0))
	p.when(test{overlaps, stop, stopBadUTF8}, func() { p.set(bad, p.signs(p.atLeastByte(p.badUTF8(x, back), 1))) })
	p.when(test{overlaps, stop, stopJS}, func() {
		lead := p.both(p.is(back[1], 0xe2), p.is(back[0], 0x80))
		p.update(bad, or, p.signs(p.both(lead, p.is(p.either(x, p.splat(1)), 0xa9))))
	})
	return bad
}

// plain builds the search for the end of a plain run, over at least 35 bytes. The last
// step overlaps the one before it. A result of ^n means that the run ends in the three
// bytes before n, or at n, and the caller must look closer.
func plain(p *program, copying bool) {
	const step = plainStep
	src, stop, i := p.param("src"), p.param("stop"), p.copy(immediate(0))
	last := p.add(p.param("size"), immediate(-step))
	var dst *register
	if copying {
		dst = p.param("dst")
	}
	isStop, mayStop := p.stopTests(stop)

	load := func() (x, stops vector) {
		x = p.loadVector(at(src).indexed(i, 1), step)
		if copying {
			p.storeVector(at(dst).indexed(i, 1), x)
		}
		return x, isStop(x)
	}
	finish := func(n operand) {
		p.result("n", n)
		p.ret()
	}
	// advance goes to the next step, or falls through with i at the end of the input.
	advance := func(loop string) {
		p.update(i, add, immediate(step))
		p.branch(test{atLeast, last, i}, loop)
		p.when(test{differs, i, p.argument("size")}, func() {
			p.set(i, last)
			p.jump(loop)
		})
	}

	// care is all ones if characters beyond ASCII matter.
	care := p.word(shiftSigned, p.sub(p.copy(immediate(0)), p.and(stop, stopJS|stopBadUTF8)), immediate(63))
	unicode, closer := p.newLabel("unicode"), p.newLabel("closer")
	check := func(x, stops vector, back [3]vector) {
		bad := p.wideStops(x, back, stop)
		all := p.or(p.signs(stops), bad)
		p.rarely("stop", nonZero(all), func() {
			p.update(i, add, p.unary(lowestIndex, all))
			p.branch(test{overlaps, p.unary(throughLowest, all), bad}, closer)
			finish(i)
		})
	}

	ascii, more := p.newLabel("ascii"), p.newLabel("more")
	p.comment("Long ASCII text takes two steps at a time.")
	lastPair := p.add(last, immediate(-step-1))
	p.branch(test{atMost, last, immediate(2 * step)}, ascii)
	pair := p.here("pair")
	both := p.loadVector(at(src).indexed(i, 1), 2*step)
	if copying {
		p.storeVector(at(dst).indexed(i, 1), both)
	}
	p.branch(nonZero(p.anySign(mayStop(both))), ascii)
	p.update(i, add, immediate(2*step))
	p.branch(test{atLeast, lastPair, i}, pair)
	p.when(test{below, last, i}, func() { p.set(i, last) })

	p.place(ascii)
	x, stops := load()
	high := p.and(p.signs(x), care)
	all := p.or(p.signs(stops), high)
	p.when(nonZero(all), func() {
		p.when(test{disjoint, p.unary(throughLowest, all), high}, func() { finish(p.add(p.unary(lowestIndex, all), i)) })
		p.branch(nonZero(i), unicode)
		check(x, stops, p.behind(p.splat(0), x))
		p.jump(more)
	})
	advance(ascii)
	finish(i)

	p.place(unicode)
	x, stops = load()
	check(x, stops, p.loadBehind(at(src).indexed(i, 1)))
	p.place(more)
	advance(unicode)
	p.comment("The run is whole unless a leader is too near the end.")
	for n, leader := range []immediate{0xc0, 0xe0, 0xf0} {
		p.branch(test{atLeast, p.load(1, at(src).indexed(i, 1).plus(-1-n)), leader}, closer)
	}
	finish(i)
	p.place(closer)
	finish(p.not(i))
}
