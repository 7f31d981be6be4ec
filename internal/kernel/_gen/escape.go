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
