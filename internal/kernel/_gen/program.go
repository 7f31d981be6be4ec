package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

// A program is one function, as steps over virtual registers.
type program struct {
	isa             isa
	wide            wideISA // isa again, or nil
	tables          *tables
	name, signature string

	steps, later []step
	registers    []*register
	frame        int
	labels       int
}

type step struct {
	writes, reads []*register
	apart         []*register // reads that may not share a register with a write
	prefers       []operand   // sharing with one of these saves a move
	label, target string
	ends          bool // the next step does not follow it
	constants     []memory
	emit          func()
}

func newProgram(set isa, data *tables, name, signature string) *program {
	p := &program{isa: set, tables: data, name: name, signature: signature}
	p.wide, _ = set.(wideISA)
	return p
}

func (p *program) assemble() {
	var constants []memory
	for _, s := range p.steps {
		for _, m := range s.constants {
			if !slices.Contains(constants, m) {
				constants = append(constants, m)
			}
		}
	}
	p.steps = append(p.steps, p.later...)
	p.dropUnusedComparisons()
	p.allocate()
	p.isa.begin(p.name, p.signature, p.frame)
	if p.wide != nil {
		p.wide.pin(constants)
	}
	for _, s := range p.steps {
		s.emit()
	}
}

// dropUnusedComparisons removes the vectors that signs had no need of.
func (p *program) dropUnusedComparisons() {
	read := map[*register]bool{}
	for _, s := range p.steps {
		for _, r := range s.reads {
			read[r] = true
		}
	}
	p.steps = slices.DeleteFunc(p.steps, func(s step) bool {
		return len(s.writes) == 1 && s.writes[0].compared != nil && !read[s.writes[0]]
	})
}

func (p *program) newRegister(isVector bool) *register {
	r := &register{id: len(p.registers), isVector: isVector}
	for depth := 1; r.origin == ""; depth++ {
		_, file, line, _ := runtime.Caller(depth)
		if file = filepath.Base(file); file != "program.go" && file != "vector.go" {
			r.origin = fmt.Sprint(file, ":", line)
		}
	}
	p.registers = append(p.registers, r)
	return r
}

func (p *program) newWord() *register { return p.newRegister(false) }

func readsOf(operands ...operand) (all []*register) {
	for _, o := range operands {
		all = append(all, o.reads()...)
	}
	return all
}

// do adds a step that writes dst, if any, and reads the operands.
func (p *program) do(dst *register, emit func(), operands ...operand) *step {
	s := step{reads: readsOf(operands...), emit: emit}
	if dst != nil {
		s.writes = dst.reads()
	}
	for _, o := range operands {
		if m, ok := o.(memory); ok && m.area == inTables && dst != nil && dst.isVector {
			s.constants = append(s.constants, m)
		}
	}
	p.steps = append(p.steps, s)
	return &p.steps[len(p.steps)-1]
}

// Control flow.

func (p *program) comment(text string) { p.do(nil, func() { p.isa.comment(text) }) }
func (p *program) ret()                { p.do(nil, p.isa.ret).ends = true }

func (p *program) newLabel(name string) string {
	p.labels++
	return fmt.Sprint(name, p.labels)
}

func (p *program) place(label string) string {
	p.do(nil, func() { p.isa.label(label) }).label = label
	return label
}

func (p *program) here(name string) string { return p.place(p.newLabel(name)) }

func (p *program) jump(label string) {
	s := p.do(nil, func() { p.isa.jump(label) })
	s.target, s.ends = label, true
}

// A test is a condition with its operands.
type test struct {
	condition condition
	a         *register
	b         operand
}

func isZero(a *register) test  { return test{disjoint, a, a} }
func nonZero(a *register) test { return test{overlaps, a, a} }

func (t test) opposite() test {
	t.condition ^= 1 // conditions come in pairs
	return t
}

func (p *program) branch(t test, label string) {
	p.do(nil, func() { p.isa.branch(t.condition, t.a, t.b, label) }, t.a, t.b).target = label
}

// when runs body if t holds.
func (p *program) when(t test, body func()) {
	skip := p.newLabel("skip")
	p.branch(t.opposite(), skip)
	body()
	p.place(skip)
}

// rarely is when with the body out of line, so the usual path takes no jump.
func (p *program) rarely(name string, t test, body func()) {
	label, back := p.newLabel(name), p.newLabel("back")
	p.branch(t, label)
	p.aside(label, func() {
		body()
		if !p.steps[len(p.steps)-1].ends {
			p.jump(back)
		}
	})
	p.place(back)
}

// aside puts body, which must not run off its end, at the end of the function.
func (p *program) aside(label string, body func()) {
	main := p.steps
	p.steps = nil
	p.place(label)
	body()
	p.later = append(p.later, p.steps...)
	p.steps = main
}

// on is a case of a switch on a, with its body, which must not run off its end, out of line.
func (p *program) on(a *register, value immediate, name string, body func()) {
	label := p.newLabel(name)
	p.branch(test{equal, a, value}, label)
	p.aside(label, body)
}

// eachBit runs body with the index of each set bit of mask, which is not zero.
// It uses mask up.
func (p *program) eachBit(mask *register, body func(i *register)) {
	loop := p.here("bit")
	body(p.unary(lowestIndex, mask))
	p.unaryTo(mask, clearLowest, mask)
	p.branch(nonZero(mask), loop)
}

// Memory.

var parameter = regexp.MustCompile(`(\w+) [^,()]+`)

// argument is a parameter or a result. All are one word wide.
func (p *program) argument(name string) memory {
	i := slices.IndexFunc(parameter.FindAllStringSubmatch(p.signature, -1), func(m []string) bool { return m[1] == name })
	if i < 0 {
		panic(p.name + " has no argument " + name)
	}
	return memory{area: inArguments, name: name, offset: 8 * i}
}

func (p *program) param(name string) *register { return p.copy(p.argument(name)) }

// result sets a result.
func (p *program) result(name string, a operand) { p.store(p.argument(name), a) }

// slot is a new word of the frame.
func (p *program) slot() memory { return p.slots(8) }

func (p *program) slots(size int) memory {
	p.frame += size
	return memory{area: inFrame, offset: p.frame - size}
}

// spill saves a in the frame. The allocator never does that by itself.
func (p *program) spill(a operand) memory {
	m := p.slot()
	p.store(m, a)
	return m
}

// without frees some registers for the time of body.
func (p *program) without(body func(), unused ...*register) {
	var saved []memory
	for _, r := range unused {
		saved = append(saved, p.spill(r))
	}
	body()
	for i, r := range unused {
		p.set(r, saved[i])
	}
}

func (p *program) load(size int, from memory) *register {
	dst := p.newWord()
	p.do(dst, func() { p.isa.load(size, dst, from) }, from)
	return dst
}

func (p *program) store(to memory, a operand) { p.storeSized(8, to, a) }

func (p *program) storeSized(size int, to memory, a operand) {
	p.do(nil, func() { p.isa.store(size, to, a) }, to, a)
}

// Words.

func (p *program) wordTo(dst *register, op wordOp, a, b operand) *register {
	s := p.do(dst, func() { p.isa.word(op, dst, a, b) }, a, b)
	_, inRegister := b.(*register)
	switch {
	case op == andNot && inRegister: // three operands in every instruction set
	case op < sub && inRegister:
		s.prefers = []operand{a, b}
	default:
		s.prefers, s.apart = []operand{a}, b.reads()
	}
	return dst
}

// update sets dst to dst op b.
func (p *program) update(dst *register, op wordOp, b operand) { p.wordTo(dst, op, dst, b) }

func (p *program) word(op wordOp, a, b operand) *register { return p.wordTo(p.newWord(), op, a, b) }
func (p *program) and(a, b operand) *register             { return p.word(and, a, b) }
func (p *program) or(a, b operand) *register              { return p.word(or, a, b) }
func (p *program) xor(a, b operand) *register             { return p.word(xor, a, b) }
func (p *program) add(a, b operand) *register             { return p.word(add, a, b) }
func (p *program) sub(a, b operand) *register             { return p.word(sub, a, b) }

func (p *program) andNot(a operand, b *register) *register { return p.word(andNot, a, b) }
func (p *program) shl(a *register, n int) *register        { return p.word(shiftLeft, a, immediate(n)) }
func (p *program) shr(a *register, n int) *register        { return p.word(shiftRight, a, immediate(n)) }

func (p *program) multiply(a *register, b operand) *register { return p.word(multiply, a, b) }

func (p *program) multiplyHigh(a *register, b memory) *register {
	dst, tmp := p.newWord(), p.newWord()
	s := p.do(dst, func() { p.isa.multiplyHigh(dst, tmp, a, b) }, a)
	s.writes, s.apart = append(s.writes, tmp), s.reads
	return dst
}

func (p *program) unaryTo(dst *register, op unaryOp, a operand) *register {
	p.do(dst, func() { p.isa.unary(op, dst, a) }, a).prefers = []operand{a}
	return dst
}

func (p *program) unary(op unaryOp, a operand) *register { return p.unaryTo(p.newWord(), op, a) }
func (p *program) set(dst *register, a operand)          { p.unaryTo(dst, move, a) }
func (p *program) copy(a operand) *register              { return p.unary(move, a) }
func (p *program) not(a operand) *register               { return p.unary(not, a) }

// addCarry adds two masks as parts of long numbers that span all blocks.
func (p *program) addCarry(a, b *register, slot memory) *register {
	dst := p.newWord()
	s := p.do(dst, func() { p.isa.addCarry(dst, a, b, slot) }, a, b, slot)
	s.prefers, s.apart = []operand{a, b}, slot.reads()
	return dst
}

// next moves each bit of a mask to the following byte, across blocks.
func (p *program) next(a *register, slot memory) *register { return p.addCarry(a, a, slot) }

func (p *program) nest(stack, opens, curly, i *register) {
	tmp := p.newWord()
	s := p.do(stack, func() { p.isa.nest(stack, tmp, opens, curly, i) }, stack, opens, curly, i)
	s.writes, s.apart = append(s.writes, tmp), s.reads
}

func (p *program) prefixXor(a *register) *register {
	dst, tmp, ones := p.newWord(), p.newRegister(true), p.tables.splat(0xff)
	s := p.do(dst, func() { p.isa.prefixXor(dst, a, tmp, ones) }, a)
	s.writes = append(s.writes, tmp)
	return dst
}
