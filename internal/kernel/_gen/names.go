package main

// The sizes of kernel.Key and kernel.Object, and the constants of kernel.Filter and kernel.HashName.
const (
	keySize, objectSize = 24, 16
	filterBits          = 10
	hashFactor          = 0x9e3779b97f4a7c15
)

// filterNames builds the loop that passes a validator's marks through the filter for duplicates.
func filterNames(p *program) {
	f := p.param("f")
	state := fields("Filter", f)
	starts, ends, i := p.param("starts"), p.param("ends"), p.copy(immediate(0))
	text := p.add(p.param("src"), p.argument("base"))
	serial, depth, keys := p.copy(state("Serial")), p.copy(state("Depth")), p.copy(state("Keys"))
	factor := p.tables.word(hashFactor)

	loop, next, leave := p.here("mark"), p.newLabel("next"), p.newLabel("leave")
	start := p.load(2, at(starts).indexed(i, 2))
	size := p.sub(p.load(2, at(ends).indexed(i, 2)), start)
	p.rarely("brace", isZero(size), func() {
		outer := func() func(string) memory {
			return fields("Object", p.add(p.multiply(depth, immediate(objectSize)), p.argument("outer")))
		}
		p.when(test{equal, p.load(1, at(text).indexed(start, 1)), immediate('{')}, func() {
			saved := outer()
			p.store(saved("Serial"), serial)
			p.store(saved("First"), p.copy(state("First")))
			p.update(depth, add, immediate(1))
			p.wordTo(serial, add, p.copy(state("Serials")), immediate(1))
			p.store(state("Serials"), serial)
			p.store(state("First"), keys)
			p.jump(next)
		})
		p.branch(test{equal, serial, state("Held")}, leave)
		p.update(depth, add, immediate(-1))
		saved := outer()
		p.set(keys, state("First"))
		p.set(serial, saved("Serial"))
		p.store(state("First"), p.copy(saved("First")))
		p.jump(next)
	})
	p.update(size, add, immediate(-1))
	p.branch(isZero(size), leave)
	hash, hashed := p.load(8, at(text).indexed(start, 1).plus(1)), p.newLabel("hashed")
	p.when(test{above, size, immediate(8)}, func() {
		p.update(hash, add, p.multiply(p.load(8, at(text).indexed(p.add(start, size), 1).plus(1-8)), factor))
		p.update(hash, add, size)
		p.jump(hashed)
	})
	p.update(hash, shiftLeft, p.multiply(size, immediate(-8))) // the shift is taken modulo 64
	p.place(hashed)
	p.update(hash, multiply, factor)
	latest := state("Latest").indexed(p.and(p.add(p.shr(hash, 64-filterBits), depth), immediate(1<<filterBits-1)), 8)
	p.branch(test{atMost, serial, latest}, leave)
	p.store(latest, serial)
	key := fields("Key", p.add(p.multiply(keys, immediate(keySize)), p.argument("keys")))
	p.store(key("Hash"), hash)
	p.store(key("At"), p.add(p.add(start, p.argument("base")), immediate(1)))
	p.store(key("Size"), size)
	p.update(keys, add, immediate(1))
	p.place(next)
	p.update(i, add, immediate(1))
	p.branch(test{below, i, p.argument("count")}, loop)

	p.place(leave)
	p.store(state("Serial"), serial)
	p.store(state("Depth"), depth)
	p.store(state("Keys"), keys)
	p.result("done", i)
	p.ret()
}
