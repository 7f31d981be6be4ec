package main

// escape builds the copy of whole steps in which each ASCII stop is replaced by its
// spelling. After each one it copies a step's worth again, from the byte that follows,
// so it reads and writes up to a step ahead but has no branch for each run.
func escape(p *program) {
	const step, growth = plainStep, 5 * plainStep
	src, dst, stop, spellings := p.param("src"), p.param("dst"), p.param("stop"), p.param("spellings")
	end := p.spill(p.add(src, p.argument("size")))
	spare := p.add(p.param("spare"), immediate(-growth)) // negative once the next step might not fit
	isStop, _ := p.stopTests(stop)
	before := p.slots(p.isa.vectorSize())
	p.storeVector(before, p.hold(p.splat(0)))
	wasWide := p.copy(immediate(0))

	loop, leave := p.here("step"), p.newLabel("leave")
	x := p.loadVector(at(src), step)
	isWide := p.signs(x)
	p.rarely("wide", nonZero(p.or(isWide, wasWide)), func() {
		p.branch(nonZero(p.wideStops(x, p.behind(vector{before}, x), stop)), leave)
		p.storeVector(before, x[len(x)-1:])
		p.set(wasWide, isWide)
	})
	p.storeVector(at(dst), x)
	stops := p.signs(isStop(x))
	p.when(nonZero(stops), func() {
		p.branch(nonZero(p.shr(spare, 63)), leave)
		p.update(spare, add, dst)
		p.eachBit(stops, func(i *register) {
			text := p.load(8, at(spellings).indexed(p.load(1, at(src).indexed(i, 1)), 8))
			p.store(at(dst).indexed(i, 1), text)
			p.update(dst, add, p.add(p.shr(text, 56), immediate(-1)))
			p.storeVector(at(dst).indexed(i, 1).plus(1), p.loadVector(at(src).indexed(i, 1).plus(1), step))
		})
		p.update(spare, sub, dst)
	})
	p.update(src, add, immediate(step))
	p.update(dst, add, immediate(step))
	p.branch(test{below, src, end}, loop)

	p.place(leave)
	p.result("read", p.sub(src, p.argument("src")))
	p.result("written", p.sub(dst, p.argument("dst")))
	p.ret()
}

// unescape builds the copy of a string's text in which each escape of two bytes is replaced. It
// starts a step after each escape, and none from size on. It reads three bytes before src.
func unescape(p *program) {
	const step = plainStep
	src, dst := p.param("src"), p.param("dst")
	end := p.add(src, p.argument("size"))
	letters := make([]byte, 256)
	for i, c := range []byte(`"\/bfnrt`) {
		letters[c] = "\"\\/\b\f\n\r\t"[i]
	}
	table := at(p.unary(addressOf, p.tables.add(letters)))
	isStop, _ := p.stopTests(p.copy(immediate(0)))

	loop, leave := p.here("step"), p.newLabel("leave")
	p.branch(test{atLeast, src, end}, leave)
	x := p.loadVector(at(src), step)
	p.storeVector(at(dst), x)
	stops := p.signs(isStop(x))
	p.rarely("wide", nonZero(p.signs(p.either(x, p.loadVector(at(src).plus(-1), step)))), func() {
		bad := p.signs(p.atLeastByte(p.badUTF8(x, p.loadBehind(at(src))), 1))
		p.branch(test{overlaps, p.unary(throughLowest, stops), bad}, leave)
	})
	p.when(isZero(stops), func() {
		p.update(src, add, immediate(step))
		p.update(dst, add, immediate(step))
		p.jump(loop)
	})
	n := p.unary(lowestIndex, stops)
	p.update(src, add, n)
	p.update(dst, add, n)
	p.branch(test{differs, p.load(1, at(src)), immediate('\\')}, leave)
	c := p.load(1, table.indexed(p.load(1, at(src).plus(1)), 1))
	p.branch(isZero(c), leave)
	p.storeSized(1, at(dst), c)
	p.update(src, add, immediate(2))
	p.update(dst, add, immediate(1))
	p.jump(loop)

	p.place(leave)
	p.result("read", p.sub(src, p.argument("src")))
	p.result("written", p.sub(dst, p.argument("dst")))
	p.ret()
}
