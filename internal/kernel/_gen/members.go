package main

import (
	"encoding/binary"
	"math"
)

const (
	spanSize, maxSpans = 8, 32 // of kernel.Reading.Spans
	toString, toValue  = 1 << 30, 1 << 31
)

// A memberReader builds the loop that reads the members of an object into a struct.
// The value of the member at hand is at src, and belongs at item.
type memberReader struct {
	*program
	state, member func(string) memory
	src, safe     *register
	item          *register
	listed        memory // a filter of the pointers whose targets are listed, and so not stored yet
	shortDigits   memory // a float is listed if it has as many before its point
	read, unread  string // where to go on with src past the value, and still at it
}

func getMembers(p *program) {
	m, value := p.param("first"), p.param("value")
	r := memberReader{program: p, state: fields("Reading", p.param("r")), member: fields("Member", m)}
	r.read, r.unread = p.newLabel("read"), p.newLabel("unread")
	r.src, r.safe = p.add(p.param("src"), p.argument("i")), p.add(p.param("src"), p.argument("safe"))
	r.shortDigits, r.listed = p.spill(immediate(8)), p.spill(immediate(0))
	names := p.copy(r.state("Names"))
	p.store(r.state("Used"), immediate(0))
	p.store(r.state("Count"), immediate(0))

	loop, leave := p.here("member"), p.newLabel("leave")
	r.item = p.add(value, r.member("At"))
	kind := p.load(1, r.member("Kind"))
	p.when(test{differs, kind, kindString}, func() {
		p.on(kind, kindInt64, "integer", r.integer)
		p.on(kind, kindBool, "bool", r.bool)
		p.on(kind, kindFloat64, "float", r.float)
		p.branch(test{differs, kind, kindPointer}, r.unread)
		p.rarely("target", nonZero(p.load(1, r.member("Target"))), r.target)
		p.branch(r.isNull().opposite(), r.unread)
		p.branch(nonZero(p.load(8, at(r.item))), r.unread)
		p.update(r.src, add, immediate(len("null")))
		p.jump(r.read)
	})
	r.string(0)

	p.place(r.read)
	p.branch(test{atLeast, r.src, r.safe}, leave)
	p.branch(test{differs, p.load(1, at(r.src)), immediate(',')}, leave)
	name := p.add(r.src, immediate(1))
	p.rarely("space", test{differs, p.load(1, at(name)), immediate('"')}, func() {
		p.update(name, add, p.unary(lowestIndex, p.not(p.signs(p.isOneOf(p.loadVector(at(name), plainStep), " \t\n\r")))))
		p.branch(test{atLeast, name, r.safe}, leave)
	})
	guess := p.copy(r.member("Next"))
	next := fields("Member", guess)
	same := p.signs(p.equals(p.loadVector(at(name), plainStep), p.loadVector(next("Key"), plainStep)))
	p.branch(nonZero(p.andNot(next("KeyMask"), same)), leave)
	seen, bit := p.copy(r.state("Seen")), p.copy(next("Bit"))
	p.branch(test{overlaps, seen, bit}, leave)
	p.store(r.state("Seen"), p.or(seen, bit))
	p.store(r.state("Name"), p.sub(name, p.argument("src")))
	p.update(names, add, immediate(1))
	p.set(m, guess)
	p.wordTo(r.src, add, name, p.load(1, r.member("KeyLen")))
	p.branch(test{differs, p.load(1, at(r.src)), immediate(' ')}, loop)
	p.update(r.src, add, immediate(1))
	p.jump(loop)

	finish := func(end *register) {
		p.store(r.state("Names"), names)
		p.result("last", m)
		p.result("end", end)
		p.ret()
	}
	p.place(leave)
	finish(p.sub(r.src, p.argument("src")))
	p.place(r.unread)
	finish(p.not(p.sub(r.src, p.argument("src"))))
}

func (r *memberReader) isNull() test {
	return test{equal, r.load(4, at(r.src)), immediate(binary.LittleEndian.Uint32([]byte("null")))}
}

// target reads what a pointer is to point to, and lists it. An integer or a bool that has a place
// already is stored at once, since that may be another field, which a later member must overwrite.
func (r *memberReader) target() {
	bit := r.word(shiftLeft, r.copy(immediate(1)), r.shr(r.copy(r.member("At")), 3)) // the shift is taken modulo 64
	r.when(r.isNull(), func() {
		r.when(isZero(r.or(r.and(bit, r.listed), at(r.item))), func() {
			r.update(r.src, add, immediate(len("null")))
			r.jump(r.read)
		})
		r.guard(8)
		r.list(r.copy(immediate(0)), toValue)
		r.store(r.listed, r.or(bit, r.listed))
		r.update(r.src, add, immediate(len("null")))
		r.jump(r.read)
	})
	kind := r.load(1, r.member("Target"))
	r.when(test{equal, kind, kindString}, func() {
		r.store(r.listed, r.or(bit, r.listed))
		r.string(toString)
		r.jump(r.read)
	})
	value, placed := *r, r.newLabel("placed")
	value.item, value.read = r.load(8, at(r.item)), r.newLabel("stored")
	r.rarely("used", nonZero(value.item), func() {
		r.guard(8)
		r.branch(nonZero(r.and(bit, r.listed)), r.unread) // a null may be waiting
		r.jump(placed)
	})
	r.store(r.listed, r.or(bit, r.listed))
	count := r.copy(r.state("Count"))
	r.branch(test{equal, count, immediate(maxSpans)}, r.unread)
	r.unaryTo(value.item, addressOf, r.state("Values").indexed(count, 8))
	r.store(at(value.item), immediate(0))
	r.place(placed)
	r.on(kind, kindBool, "toBool", value.bool)
	value.integer()

	r.place(value.read)
	r.branch(nonZero(r.load(8, at(r.item))), r.read)
	r.list(r.load(1, r.member("Size")), toValue)
	r.jump(r.read)
}

// string copies a plain ASCII string to the text, and lists it.
func (r *memberReader) string(flag uint64) {
	r.branch(test{differs, r.load(1, at(r.src)), immediate('"')}, r.unread)
	r.guard(8)
	used, n := r.copy(r.state("Used")), r.copy(immediate(0))
	loop := r.here("step")
	x := r.loadVector(at(r.src).indexed(n, 1).plus(1), plainStep)
	r.storeVector(at(r.add(used, r.argument("text"))).indexed(n, 1), x)
	stops := r.signs(r.either(r.isOneOf(x, `"\`), r.bytewise(vGreater, r.splat(' '), x)))
	r.rarely("long", isZero(stops), func() {
		r.update(n, add, immediate(plainStep))
		r.branch(test{atLeast, r.add(r.src, n), r.safe}, r.unread)
		r.branch(test{atMost, r.add(used, n), r.state("Room")}, loop)
		r.jump(r.unread)
	})
	r.update(n, add, r.unary(lowestIndex, stops))
	r.branch(test{differs, r.load(1, at(r.src).indexed(n, 1).plus(1)), immediate('"')}, r.unread)
	r.update(used, add, n)
	r.branch(test{above, used, r.state("Room")}, r.unread)
	r.list(n, flag)
	r.store(r.state("Used"), used)
	r.wordTo(r.src, add, r.add(r.src, n), immediate(2))
}

// guard gives up if the first size bytes of the field may not be overwritten.
func (r *memberReader) guard(size int) {
	r.branch(nonZero(r.and(r.load(size, at(r.item)), r.state("Guard"))), r.unread)
}

func (r *memberReader) bool() {
	r.guard(1)
	w := r.load(8, at(r.src))
	isFalse := r.and(r.shr(w, 1), immediate(1))
	words := make([]byte, 32) // and their masks
	for i, word := range []string{"true", "false"} {
		binary.LittleEndian.PutUint64(words[16+8*i:], 1<<(8*copy(words[8*i:], word))-1)
	}
	table := at(r.unary(addressOf, r.tables.add(words))).indexed(isFalse, 8)
	r.branch(test{differs, r.and(w, table.plus(16)), table}, r.unread)
	r.storeSized(1, at(r.item), r.xor(isFalse, immediate(1)))
	r.wordTo(r.src, add, r.add(r.src, isFalse), immediate(len("true")))
	r.jump(r.read)
}

// digits passes a minus sign, which sets negative to 1. It returns where the digits start,
// a mask of the bytes from there on that are no digits, and how many come first. It gives
// up unless those are a JSON integer of up to most digits.
func (r *memberReader) digits(most immediate) (negative, start, others, n *register) {
	negative, start = r.copy(immediate(0)), r.copy(r.src)
	r.rarely("negative", test{equal, r.load(1, at(start)), immediate('-')}, func() {
		r.set(negative, immediate(1))
		r.update(start, add, negative)
	})
	others = r.nonDigits(r.loadVector(at(start), plainStep))
	n = r.unary(lowestIndex, others)
	r.branch(test{atLeast, r.add(n, immediate(-1)), most}, r.unread)
	r.rarely("zero", test{equal, r.load(1, at(start)), immediate('0')}, func() { r.branch(test{differs, n, immediate(1)}, r.unread) })
	return negative, start, others, n
}

// ended gives up unless the byte at m may follow a number.
func (r *memberReader) ended(m memory) {
	table := make([]byte, 256)
	for _, c := range ",} \t\n\r" {
		table[c] = 1
	}
	r.branch(isZero(r.load(1, at(r.unary(addressOf, r.tables.add(table))).indexed(r.load(1, m), 1))), r.unread)
}

// join returns the value of the first n digits at m, for an n from 1 to 8, or of all eight
// for nil. Only the low three bits of n count.
func (r *memberReader) join(m memory, n *register) *register {
	w := r.and(r.load(8, m), r.splat(15)[0])
	if n != nil {
		w = r.word(shiftLeft, w, r.multiply(n, immediate(-8))) // the shift is taken modulo 64
	}
	w = r.and(r.shr(r.multiply(w, immediate(10<<8+1)), 8), r.splat(0xff, 0)[0])
	w = r.and(r.shr(r.multiply(w, immediate(100<<16+1)), 16), r.splat(0xff, 0xff, 0, 0)[0])
	return r.shr(r.multiply(w, r.tables.word(10000<<32+1)), 32)
}

func (r *memberReader) integer() {
	negative, start, _, n := r.digits(19)
	end := r.add(start, n)
	r.ended(at(end))
	v := r.join(at(start), n)
	r.when(test{above, n, immediate(8)}, func() {
		r.update(start, add, r.add(r.and(r.add(n, immediate(-1)), immediate(7)), immediate(1)))
		loop := r.here("eight")
		r.wordTo(v, add, r.multiply(v, immediate(1e8)), r.join(at(start), nil))
		r.update(start, add, immediate(8))
		r.branch(test{below, start, end}, loop)
	})
	r.branch(test{above, v, r.member("Max")}, r.unread)
	r.rarely("negate", nonZero(negative), func() {
		r.branch(isZero(r.multiply(v, r.load(1, r.member("Signed")))), r.unread)
		r.set(v, r.add(r.not(v), negative))
	})
	r.when(nonZero(r.shr(r.copy(r.member("Max")), 32)), func() {
		r.guard(8)
		r.set(r.src, end)
		r.store(at(r.item), v)
		r.jump(r.read)
	})
	r.guard(4)
	r.set(r.src, end)
	r.storeSized(4, at(r.item), v)
	r.jump(r.read)
}

// float reads a number without an exponent that ends within a step, and lists it if it is long.
func (r *memberReader) float() {
	const most = 8   // digits after the point
	var table []byte // powers of ten: as floats, negated, and as integers
	for _, form := range []func(float64) uint64{
		math.Float64bits, func(f float64) uint64 { return math.Float64bits(-f) }, func(f float64) uint64 { return uint64(f) },
	} {
		for n := range most + 1 {
			table = binary.LittleEndian.AppendUint64(table, form(math.Pow10(n)))
		}
	}
	r.guard(8)
	negative, start, others, n := r.digits(plainStep - 1)
	end, places := r.add(start, n), r.copy(immediate(0))
	r.when(test{equal, r.load(1, at(end)), immediate('.')}, func() {
		r.unaryTo(places, lowestIndex, r.shr(r.word(shiftRight, others, n), 1))
		r.branch(test{atLeast, r.add(places, immediate(-1)), immediate(plainStep)}, r.unread)
		r.wordTo(end, add, r.add(end, places), immediate(1))
	})
	r.ended(at(end))
	long := r.newLabel("long")
	r.branch(test{atLeast, n, r.shortDigits}, long)
	r.branch(test{above, places, immediate(most)}, long)

	// The digits and the power of ten are both exact, so one division rounds rightly (Clinger).
	r.set(r.src, end)
	v, powers := r.join(at(start), n), r.unary(addressOf, r.tables.add(table))
	r.when(nonZero(places), func() {
		r.update(v, multiply, at(powers).indexed(places, 8).plus(2*8*(most+1)))
		r.update(v, add, r.join(at(start).indexed(n, 1).plus(1), places))
	})
	r.storeQuotient(at(r.item), v, at(powers).indexed(r.add(r.multiply(negative, immediate(most+1)), places), 8))
	r.jump(r.read)

	r.place(long)
	r.list(r.not(r.sub(r.sub(r.src, r.argument("src")), r.argument("i"))), 0)
	r.store(r.shortDigits, immediate(0)) // the name may come again, and its last value must be stored last
	r.set(r.src, end)
	r.jump(r.read)
}

// list adds a span for the member at hand, or gives up if there is no room.
func (r *memberReader) list(size *register, flag uint64) {
	count := r.copy(r.state("Count"))
	r.branch(test{equal, count, immediate(maxSpans)}, r.unread)
	span := r.or(r.shl(size, 32), r.member("At"))
	if flag != 0 {
		r.update(span, or, r.tables.word(flag))
	}
	r.store(r.state("Spans").indexed(count, spanSize), span)
	r.store(r.state("Count"), r.add(count, immediate(1)))
}
