package main

import (
	"slices"
)

// The values of kernel.Kind.
const (
	kindOther immediate = iota
	kindString
	kindInt64
	kindBool
	kindEnd
	kindPointer
	kindSlice
	kindUint64
	kindInt32
	kindUint32
	kindStruct
	kindEndElement
)

const (
	fieldSize  = 64 // of a kernel.Field
	frameShift = 5  // a kernel.Frame has 32 bytes
	maxMargin  = 2 * plainStep
	// maxString bounds the work that is lost on a string that turns out not to be plain.
	maxString = 4096
)

// A fieldWriter builds the loop that writes the fields of a struct. The value of the
// field at hand is at item, and goes to out, which a writer moves past it.
type fieldWriter struct {
	*program
	field                func(string) memory
	isStop, mayStop      func(vector) vector
	item, out            *register
	written, skip, leave string // where to go on after a value, without one, or not at all
}

// putFields builds the loop, with a margin before each name if it is indented.
func putFields(p *program, indented bool) {
	f := p.param("first")
	value, count, more := p.param("value"), p.param("count"), p.param("more")
	dst, limit := p.add(p.param("dst"), p.argument("i")), p.add(p.param("dst"), p.argument("limit"))
	w := fieldWriter{program: p, field: fields("Field", f), written: p.newLabel("written"), skip: p.newLabel("skip"), leave: p.newLabel("leave")}
	w.isStop, w.mayStop = p.stopTests(p.load(1, w.field("Stop")))
	start, dispatch := p.newLabel("field"), p.newLabel("dispatch")
	p.jump(start)

	w.item, w.out = p.newWord(), p.newWord()
	p.place(w.written)
	p.storeSized(1, at(w.out), immediate(','))
	p.wordTo(dst, add, w.out, immediate(1))
	p.update(count, add, immediate(1))
	p.place(w.skip)
	p.update(f, add, immediate(fieldSize))
	p.place(start)
	omitAt := p.copy(w.field("OmitAt"))
	p.when(test{differs, omitAt, immediate(-1)}, func() { p.branch(isZero(p.load(8, at(value).indexed(omitAt, 1))), w.skip) })
	p.branch(test{above, dst, limit}, w.leave)
	if indented {
		w.margin(dst, fields("Margin", p.param("margin")))
		p.storeVector(at(w.out), p.loadVector(w.field("Key"), plainStep))
		p.update(w.out, add, p.load(1, w.field("KeyLen")))
		p.storeSized(1, at(w.out), immediate(' '))
		p.update(w.out, add, immediate(1))
	} else {
		p.storeVector(at(dst), p.loadVector(w.field("Key"), plainStep))
		p.wordTo(w.out, add, dst, p.load(1, w.field("KeyLen")))
	}
	p.wordTo(w.item, add, value, p.load(4, w.field("Offset")))
	kind := p.load(1, w.field("Kind"))

	p.place(dispatch)
	v, number := p.newWord(), p.newLabel("number")
	signed := func() {
		p.rarely("negative", nonZero(p.shr(v, 63)), func() {
			p.storeSized(1, at(w.out), immediate('-'))
			p.update(w.out, add, immediate(1))
			p.set(v, p.add(p.not(v), immediate(1)))
		})
	}
	p.on(kind, kindString, "string", func() { w.string(limit) })
	p.on(kind, kindInt64, "int64", func() {
		p.set(v, at(w.item))
		signed()
		p.place(number)
		w.number(v)
	})
	p.on(kind, kindBool, "bool", func() {
		// Any byte but zero counts as true, so that a damaged bool cannot index past the table.
		truth := p.shr(p.add(w.small(1), immediate(0xff)), 8)
		p.store(at(w.out), p.load(8, at(p.unary(addressOf, p.tables.add([]byte("false...true....")))).indexed(truth, 8)))
		p.wordTo(w.out, sub, p.add(w.out, immediate(len("false"))), truth)
		p.jump(w.written)
	})
	// push opens the value of the field at hand, and goes on to the first field of what is at inner.
	push := func(d, depth, inner *register, opener immediate) {
		p.store(fields("Descent", d)("Depth"), p.add(depth, immediate(1)))
		frame := fields("Frame", p.add(p.shl(depth, frameShift), d))
		p.store(frame("Field"), f)
		p.store(frame("Owner"), value)
		p.store(frame("Start"), p.sub(w.out, p.argument("dst")))
		p.store(frame("Count"), count)
		p.storeSized(1, at(w.out), opener)
		p.wordTo(dst, add, w.out, immediate(1))
		p.set(value, inner)
		p.set(f, w.field("Inner"))
		p.set(count, immediate(0))
		p.jump(start)
	}
	// pop puts closer at out, and returns to the field that the frame at depth is for.
	pop := func(d, depth *register, closer immediate) {
		p.store(fields("Descent", d)("Depth"), depth)
		p.storeSized(1, at(w.out), closer)
		p.update(w.out, add, immediate(1))
		frame := fields("Frame", p.add(p.shl(depth, frameShift), d))
		p.set(f, frame("Field"))
		p.set(value, frame("Owner"))
		if closer == '}' && !indented {
			p.when(isZero(count), func() {
				p.when(nonZero(p.load(1, w.field("OmitZero"))), func() { // the empty struct and its key are taken back
					p.wordTo(dst, sub, p.add(dst, immediate(-len("{"))), p.load(1, w.field("KeyLen")))
					p.set(count, frame("Count"))
					p.jump(w.skip)
				})
			})
		}
		p.set(count, frame("Count"))
		p.jump(w.written)
	}
	p.on(kind, kindEnd, "end", func() {
		d := p.copy(p.argument("d"))
		depth := p.copy(fields("Descent", d)("Depth"))
		p.when(nonZero(depth), func() {
			p.set(w.out, dst)
			p.when(nonZero(count), func() { p.update(w.out, add, immediate(-1)) }) // the last comma
			if indented {
				margin := fields("Margin", p.copy(p.argument("margin")))
				p.store(margin("Size"), p.sub(p.copy(margin("Size")), margin("Step")))
				p.when(nonZero(count), func() { w.margin(p.copy(w.out), margin) })
			}
			pop(d, p.add(depth, immediate(-1)), '}')
		})
		p.branch(isZero(more), w.leave)
		p.update(more, add, immediate(-1))
		p.when(nonZero(count), func() { p.update(dst, add, immediate(-1)) }) // the last comma
		p.store(at(dst), immediate('}'|','<<8|'{'<<16))
		p.update(dst, add, immediate(len("},{")))
		p.set(value, w.item)
		p.set(f, p.argument("fields"))
		p.set(count, immediate(0))
		p.jump(start)
	})
	null := p.newLabel("null")
	p.on(kind, kindPointer, "pointer", func() {
		p.set(w.item, at(w.item))
		p.set(kind, p.load(1, w.field("Target")))
		p.branch(nonZero(w.item), dispatch)
		p.place(null)
		p.storeSized(4, at(w.out), p.load(4, w.field("Nil")))
		p.update(w.out, add, p.load(1, w.field("NilLen")))
		p.jump(w.written)
	})
	p.on(kind, kindStruct, "struct", func() {
		d := p.copy(p.argument("d"))
		depth := p.copy(fields("Descent", d)("Depth"))
		p.branch(test{atLeast, depth, fields("Descent", d)("Room")}, w.leave)
		if indented {
			p.branch(nonZero(p.load(1, w.field("OmitZero"))), w.leave)
			margin := fields("Margin", p.copy(p.argument("margin")))
			size := p.add(p.copy(margin("Size")), margin("Step"))
			p.branch(test{above, size, immediate(maxMargin)}, w.leave)
			p.store(margin("Size"), size)
		} else {
			// One that is taken back writes nothing, so the limit on output would not end the call.
			budget, cost := fields("Descent", d)("Elements"), p.load(1, w.field("OmitZero"))
			p.branch(test{above, cost, budget}, w.leave)
			p.store(budget, p.sub(p.copy(budget), cost))
		}
		push(d, depth, w.item, '{')
	})
	if !indented {
		p.on(kind, kindEndElement, "element", func() {
			d := p.copy(p.argument("d"))
			depth := p.add(p.copy(fields("Descent", d)("Depth")), immediate(-1))
			p.set(value, w.item)
			p.update(f, add, immediate(-fieldSize))
			p.branch(test{below, count, fields("Descent", d)("Lengths").indexed(depth, 8)}, start)
			p.wordTo(w.out, add, dst, immediate(-1)) // the last comma
			pop(d, depth, ']')
		})
	}
	p.on(kind, kindSlice, "slice", func() {
		length := p.load(8, at(w.item).plus(8))
		p.when(nonZero(length), func() {
			if indented {
				p.jump(w.leave)
				return
			}
			p.branch(isZero(p.copy(w.field("Inner"))), w.leave)
			d := p.copy(p.argument("d"))
			descent := fields("Descent", d)
			depth := p.copy(descent("Depth"))
			p.branch(test{atLeast, depth, descent("Room")}, w.leave)
			p.branch(test{above, length, descent("Elements")}, w.leave)
			p.store(descent("Lengths").indexed(depth, 8), length)
			p.store(descent("Elements"), p.sub(p.copy(descent("Elements")), length))
			p.set(w.item, at(w.item))
			push(d, depth, w.item, '[')
		})
		p.branch(isZero(p.load(8, at(w.item))), null)
		p.store(at(w.out), immediate('['|']'<<8))
		p.update(w.out, add, immediate(len("[]")))
		p.jump(w.written)
	})
	p.branch(isZero(kind), w.leave)
	p.on(kind, kindUint64, "uint64", func() {
		p.set(v, at(w.item))
		p.jump(number)
	})
	p.set(v, w.small(4))
	p.branch(test{equal, kind, kindUint32}, number)
	p.wordTo(v, shiftSigned, p.shl(v, 32), immediate(32))
	signed()
	p.jump(number)

	p.place(w.leave)
	p.result("next", f)
	p.result("end", p.sub(dst, p.argument("dst")))
	p.result("members", count)
	p.result("left", more)
	p.ret()
}

// margin writes the start of a line at to, and moves out past it.
func (w *fieldWriter) margin(to *register, margin func(string) memory) {
	for i := 0; i < maxMargin; i += plainStep {
		w.storeVector(at(to).plus(i), w.loadVector(margin("Text").plus(i), plainStep))
	}
	w.wordTo(w.out, add, to, margin("Size"))
}

// small loads a value that is too narrow for OmitAt, and skips the field if it is to be left out.
func (w *fieldWriter) small(size int) *register {
	v := w.load(size, at(w.item))
	w.branch(test{below, v, w.load(1, w.field("OmitZero"))}, w.skip)
	return v
}

// string copies a string, and leaves unless it is plain. Overlapping loads cover each
// class of lengths, so that none reaches past the string.
func (w *fieldWriter) string(limit *register) {
	s, n := w.load(8, at(w.item)), w.load(8, at(w.item).plus(8))
	w.storeSized(1, at(w.out), immediate('"'))
	from, to := at(s), at(w.out).plus(1)
	done, other, closer := w.newLabel("copied"), w.newLabel("length"), w.newLabel("closer")

	fourLess := w.add(n, immediate(-4))
	w.branch(test{above, fourLess, immediate(16 - 4)}, other)
	second := w.shl(w.shr(n, 3), 2)
	x := w.loadQuarters(from, from.indexed(second, 1), from.indexed(w.sub(fourLess, second), 1), from.indexed(fourLess, 1))
	order := at(w.unary(addressOf, w.tables.add(quarterOrders()))).indexed(w.add(fourLess, fourLess), 8)
	w.storeVector(to, w.bytewise(vLookupNibble, x, vector{order}))
	stops := slices.Repeat(w.mayStop(x), plainStep/w.isa.vectorSize())
	w.branch(test{overlaps, w.signs(stops), immediate(0xffff)}, closer)
	w.place(done)
	w.wordTo(w.out, add, w.add(w.out, n), immediate(2))
	w.storeSized(1, at(w.out).plus(-1), immediate('"'))
	w.jump(w.written)

	w.place(other)
	w.when(test{atMost, n, immediate(plainStep)}, func() {
		w.when(test{above, n, immediate(16)}, func() {
			x := w.loadLanes(from, from.indexed(n, 1).plus(-16))
			w.storeLanes(x, to, to.indexed(n, 1).plus(-16))
			w.branch(isZero(w.signs(w.mayStop(x))), done)
			w.jump(closer)
		})
		w.branch(test{below, n, w.load(1, w.field("OmitZero"))}, w.skip)
		w.branch(isZero(n), done)
		// For one or two bytes, the quote and the comma cover what repeats.
		first, middle, last := w.load(1, from), w.load(1, from.indexed(w.shr(n, 1), 1)), w.load(1, from.indexed(n, 1).plus(-1))
		table := at(w.unary(addressOf, w.tables.add(stopBytes())))
		stops := w.load(1, table.indexed(first, 1))
		w.update(stops, or, w.load(1, table.indexed(middle, 1)))
		w.update(stops, or, w.load(1, table.indexed(last, 1)))
		w.storeSized(4, to, w.or(w.or(first, w.shl(middle, 8)), w.shl(last, 16)))
		w.branch(isZero(stops), done)
		w.jump(closer)
	})
	w.branch(test{above, n, immediate(maxString)}, w.leave)
	w.branch(test{above, w.add(w.out, n), limit}, w.leave)
	i, last := w.copy(immediate(0)), w.add(n, immediate(-plainStep))
	// steps runs body on each step from i on. The last overlaps the one before it.
	steps := func(body func(x vector)) {
		loop := w.here("step")
		step := func(i *register) {
			x := w.loadVector(from.indexed(i, 1), plainStep)
			w.storeVector(to.indexed(i, 1), x)
			body(x)
		}
		step(i)
		w.update(i, add, immediate(plainStep))
		w.branch(test{below, i, last}, loop)
		w.set(i, last)
		step(i)
	}
	unusual := w.newLabel("unusual")
	steps(func(x vector) { w.branch(nonZero(w.signs(w.mayStop(x))), unusual) })
	w.jump(done)
	w.place(unusual)
	steps(func(x vector) { w.branch(nonZero(w.signs(w.isStop(x))), w.leave) })

	w.place(closer)
	w.checkCopy(to, n)
	w.jump(done)
}

// checkCopy leaves unless the n bytes at text are a plain run. The quote that it puts after
// them is then the first stop, and shows up a character that is cut off.
func (w *fieldWriter) checkCopy(text memory, n *register) {
	w.storeSized(1, text.indexed(n, 1), immediate('"'))
	stop, i, check := w.load(1, w.field("Stop")), w.copy(immediate(0)), w.newLabel("checked")
	bad, all := w.newWord(), w.newWord()
	look := func(x vector, back [3]vector) {
		w.set(bad, w.wideStops(x, back, stop))
		w.wordTo(all, or, w.signs(w.isStop(x)), bad)
	}
	x := w.loadVector(text, plainStep)
	look(x, w.behind(w.splat(0), x))
	w.branch(nonZero(all), check)
	loop := w.here("check")
	w.update(i, add, immediate(plainStep))
	look(w.loadVector(text.indexed(i, 1), plainStep), w.loadBehind(text.indexed(i, 1)))
	w.branch(isZero(all), loop)
	w.place(check)
	w.branch(test{overlaps, w.unary(throughLowest, all), bad}, w.leave)
	w.branch(test{differs, w.add(w.unary(lowestIndex, all), i), n}, w.leave)
}

// quarterOrders has, for each length from 4 to 16, the shuffle that puts the bytes of the
// four loads in order. A spare row lets a wide vector load the last.
func quarterOrders() []byte {
	table := make([]byte, 16*(16-4+2))
	for n := 4; n <= 16; n++ {
		second := n >> 3 << 2
		for quarter, from := range []int{0, second, n - 4 - second, n - 4} {
			for i := range 4 {
				table[16*(n-4)+from+i] = byte(4*quarter + i)
			}
		}
	}
	return table
}

// stopBytes is 1 for each byte that any set of stops may have.
func stopBytes() []byte {
	table := make([]byte, 256)
	for c := range table {
		if c < ' ' || c >= 0x80 || slices.Contains([]byte(`"\<>&`), byte(c)) {
			table[c] = 1
		}
	}
	return table
}

// number writes v in decimal, eight digits at a time.
func (w *fieldWriter) number(v *register) {
	zeros := w.splat('0')[0]
	lead := func(v *register) {
		digits, trim := w.newWord(), w.newLabel("trim")
		w.when(test{below, v, immediate(100)}, func() {
			w.set(digits, w.shl(w.split(v, 103, 10, nil, 10, 8), 48))
			w.jump(trim)
		})
		w.set(digits, w.digits(v))
		w.place(trim)
		skip := w.and(w.unary(lowestIndex, w.or(digits, w.tables.word(1<<56))), immediate(56))
		w.store(at(w.out), w.word(shiftRight, w.or(digits, zeros), skip))
		w.wordTo(w.out, sub, w.add(w.out, immediate(8)), w.shr(skip, 3))
	}
	// cut leaves all but the last eight digits in v, and returns the text of those.
	cut := func() *register {
		head := w.shr(w.multiplyHigh(v, w.tables.word(1<<90/100_000_000+1)), 26)
		text := w.or(w.digits(w.sub(v, w.multiply(head, immediate(1e8)))), zeros)
		w.set(v, head)
		return text
	}
	finish := func(groups ...*register) {
		lead(v)
		for _, text := range groups {
			w.store(at(w.out), text)
			w.update(w.out, add, immediate(8))
		}
		w.jump(w.written)
	}
	w.when(test{below, v, immediate(1e8)}, func() { finish() })
	low := cut()
	w.when(test{below, v, immediate(1e8)}, func() { finish(low) })
	finish(cut(), low)
}

// digits returns the eight digits of v < 1e8, one in each byte, by halving all parts at once.
func (w *fieldWriter) digits(v *register) *register {
	v = w.split(v, 109951163, 40, nil, 1e4, 32)
	v = w.split(v, 10486, 20, w.tables.word(0x7f0000007f), 100, 16)
	return w.split(v, 103, 10, w.tables.word(0x000f000f000f000f), 10, 8)
}

// split divides each part of v by divisor, as a product with reciprocal>>shift that mask
// cleans up. The quotient stays in place and the remainder goes width bits above it.
func (w *fieldWriter) split(v *register, reciprocal immediate, shift int, mask operand, divisor int64, width int) *register {
	quotients := w.shr(w.multiply(v, reciprocal), shift)
	if mask != nil {
		quotients = w.and(quotients, mask)
	}
	factor := operand(immediate(1 - divisor<<width))
	if width == 32 {
		factor = w.tables.word(uint64(1 - divisor<<width))
	}
	return w.add(w.multiply(quotients, factor), w.shl(v, width))
}
