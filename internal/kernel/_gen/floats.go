package main

import (
	"encoding/binary"
	"math/big"
)

// Nineteen digits times any of these powers of ten give a normal number, even as a float32.
const minPower, maxPower = -37, 18

// A floatReader builds the loop that reads lists of numbers. Its usual path has no branch that
// depends on a number's sign, length or point, since those are hard to predict.
type floatReader struct {
	*program
	src, out *register // src is at the bracket or comma before the number at hand
	safe     memory
	leave    string
}

func getFloats(p *program) {
	r := floatReader{program: p, leave: p.newLabel("leave")}
	r.src, r.out = p.add(p.param("src"), p.argument("i")), p.param("dst")
	r.safe = p.spill(p.add(p.param("src"), p.argument("safe")))
	count := p.copy(immediate(0))
	gaps := [...]memory{p.spill(count), p.spill(count), p.spill(count)}

	loop := p.here("number")
	p.branch(test{atLeast, count, p.argument("room")}, r.leave)
	end := r.number(r.afterSpace(p.add(r.src, immediate(1)), gaps[0]))
	next := func() {
		p.set(r.src, end)
		p.update(r.out, add, p.argument("size"))
		p.update(count, add, immediate(1))
	}
	p.when(test{equal, p.load(1, at(end)), immediate(',')}, func() {
		next()
		p.jump(loop)
	})
	r.afterSpace(end, gaps[1])
	p.branch(test{differs, p.load(1, at(end)), immediate(']')}, r.leave)
	next()

	lists := fields("Lists", p.param("lists"))
	closed := p.copy(lists("Count"))
	p.store(lists("Totals").indexed(closed, 8), count)
	p.store(lists("End"), p.sub(end, p.argument("src")))
	p.update(closed, add, immediate(1))
	p.store(lists("Count"), closed)
	p.branch(test{atLeast, closed, lists("Room")}, r.leave)
	p.branch(test{differs, p.load(1, at(end).plus(1)), immediate(',')}, r.leave)
	open := r.afterSpace(p.add(end, immediate(2)), gaps[2])
	p.branch(test{differs, p.load(1, at(open)), immediate('[')}, r.leave)
	p.set(r.src, open)
	p.jump(loop)

	p.place(r.leave)
	p.result("count", count)
	p.result("end", p.sub(r.src, p.argument("src")))
	p.ret()
}

// afterSpace moves place past any white space, and leaves unless it is then before safe. gap has the
// width of the last white space at this point of the grammar.
func (r *floatReader) afterSpace(place *register, gap memory) *register {
	again := r.here("space")
	r.branch(test{atLeast, place, r.safe}, r.leave)
	r.rarely("spaces", test{atMost, r.load(1, at(place)), immediate(' ')}, func() {
		n := r.unary(lowestIndex, r.not(r.signs(r.isOneOf(r.loadVector(at(place), plainStep), " \t\n\r"))))
		r.branch(isZero(n), r.leave)
		// The gap is mostly as wide as the last one. With this branch, the CPU need not wait for n, which gains a tenth.
		r.when(test{differs, n, gap}, func() { r.store(gap, n) })
		r.update(place, add, gap)
		r.jump(again)
	})
	return place
}

// number checks the number at start, stores it at out, and returns its end.
func (r *floatReader) number(start *register) *register {
	x := r.loadVector(at(start), plainStep)
	negative := r.shr(r.add(r.xor(r.load(1, at(start)), immediate('-')), immediate(-1)), 63)
	others := r.andNot(r.nonDigits(x), negative)
	point := r.unary(lowestIndex, others)
	pointBit := r.and(r.unary(throughLowest, others), r.signs(r.is(x, '.')))
	length := r.unary(lowestIndex, r.andNot(others, pointBit))
	r.branch(test{atLeast, length, immediate(plainStep)}, r.leave)

	r.comment("Digits must stand on both sides of a point, and none after a leading zero.")
	r.branch(test{equal, point, negative}, r.leave)
	places := r.sub(length, point)
	r.branch(test{equal, places, immediate(1)}, r.leave)
	r.branch(test{equal, r.and(r.load(2, at(start).indexed(negative, 1)), immediate(0xf0ff)), immediate('0'<<8 | '0')}, r.leave)
	hasPoint := r.unary(countOnes, pointBit)
	r.update(places, sub, hasPoint)
	end := r.add(start, length)
	v := r.significand(end, hasPoint, places, r.sub(r.sub(length, negative), hasPoint))

	power := r.sub(r.copy(immediate(-minPower)), places)
	r.rarely("exponent", test{equal, r.or(r.load(1, at(end)), immediate(0x20)), immediate('e')}, func() { r.exponent(power, end) })
	r.convert(v, power, negative)
	return end
}

// significand joins the count digits before end. The last places of them come after a point, if there is one.
func (r *floatReader) significand(end, hasPoint, places, count *register) *register {
	masks := at(r.unary(addressOf, r.tables.add(append(make([]byte, plainStep), repeated(15)[:plainStep]...))))
	last := func(n *register) vector { return r.loadVector(masks.indexed(n, 1), plainStep) }
	fraction, whole := r.loadVector(at(end).plus(-plainStep), plainStep), r.loadVector(at(r.sub(end, hasPoint)).plus(-plainStep), plainStep)
	inFraction := last(places)
	digits := r.either(r.both(fraction, inFraction), r.both(whole, r.bytewise(vClear, inFraction, last(count))))
	lanes := r.lanes(r.joinDigits(digits))

	high, low := r.firstWord(lanes[0]), r.firstWord(lanes[1])
	r.branch(nonZero(r.shl(high, 32)), r.leave)
	high = r.shr(high, 32)
	r.branch(test{atLeast, high, immediate(1000)}, r.leave)
	v := r.add(r.multiply(high, immediate(1e8)), r.shr(r.shl(low, 32), 32))
	return r.add(r.multiply(v, immediate(1e8)), r.shr(low, 32))
}

// exponent adds the one or two digits after the e at end to power, and moves end past them.
func (r *floatReader) exponent(power, end *register) {
	sign, first := r.copy(immediate(1)), r.load(1, at(end).plus(1))
	r.when(test{equal, first, immediate('-')}, func() {
		r.set(sign, immediate(-1))
		r.update(end, add, immediate(1))
	})
	r.when(test{equal, first, immediate('+')}, func() { r.update(end, add, immediate(1)) })
	e := r.add(r.load(1, at(end).plus(1)), immediate(-'0'))
	r.branch(test{above, e, immediate(9)}, r.leave)
	r.update(end, add, immediate(2))
	second := r.add(r.load(1, at(end)), immediate(-'0'))
	r.when(test{atMost, second, immediate(9)}, func() {
		r.wordTo(e, add, r.multiply(e, immediate(10)), second)
		r.update(end, add, immediate(1))
		r.branch(test{atMost, r.add(r.load(1, at(end)), immediate(-'0')), immediate(9)}, r.leave)
	})
	r.update(power, add, r.multiply(e, sign))
	r.branch(test{above, power, immediate(maxPower - minPower)}, r.leave)
}

// convert stores v times the power of ten with the given index. It takes Eisel and Lemire's first
// step, as wire.ParseFloat64 does, and leaves where the result is too close to call.
func (r *floatReader) convert(v, power, negative *register) {
	entry := at(r.unary(addressOf, r.tables.add(powerTable()))).indexed(power, 8)
	zeros := r.unary(leadingZeros, v)
	high := r.multiplyHigh(r.word(shiftLeft, v, zeros), r.spill(r.copy(entry)))
	short := r.shr(r.not(high), 63)
	top := r.word(shiftLeft, high, short)
	r.branch(test{atMost, r.and(r.add(top, immediate(-0x3fc)), immediate(0x7ff)), immediate(4)}, r.leave)
	// The leading bit of top, and any carry from rounding, add to the exponent.
	exponent := r.sub(r.copy(entry.plus(8*(maxPower-minPower+1))), r.add(zeros, short))
	bits := r.add(r.shl(exponent, 52), r.shr(r.add(r.shr(top, 10), immediate(1)), 1))
	unlessZero, stored := r.word(shiftSigned, top, immediate(63)), r.newLabel("stored")

	r.rarely("narrow", test{differs, r.param("size"), immediate(8)}, func() {
		r.comment("Rounding twice goes wrong only from the midpoint of two float32s.")
		r.branch(test{equal, r.and(bits, immediate(1<<29-1)), immediate(1 << 28)}, r.leave)
		narrow := r.shr(r.add(bits, r.tables.word(1<<64-(1023-127)<<52+1<<28)), 29)
		r.storeSized(4, at(r.out), r.or(r.and(narrow, unlessZero), r.shl(negative, 31)))
		r.jump(stored)
	})
	r.store(at(r.out), r.or(r.and(bits, unlessZero), r.shl(negative, 63)))
	r.place(stored)
}

// powerTable has the leading 64 bits of each power of ten, rounded down, and then for each the
// biased exponent, less one, of a 128-bit product with it whose top bit is set.
func powerTable() []byte {
	const scale = 256
	var leads, exponents []byte
	for power := minPower; power <= maxPower; power++ {
		x := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(power-minPower)), nil)
		x.Quo(x.Lsh(x, scale), new(big.Int).Exp(big.NewInt(10), big.NewInt(-minPower), nil))
		exponents = binary.LittleEndian.AppendUint64(exponents, uint64(x.BitLen()-scale+63+1023-1))
		leads = binary.LittleEndian.AppendUint64(leads, x.Rsh(x, uint(x.BitLen()-64)).Uint64())
	}
	return append(leads, exponents...)
}
