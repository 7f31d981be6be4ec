package main

import (
	"encoding/binary"
	"log"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 is x86-64 with AVX2, BMI1, BMI2, LZCNT, POPCNT and PCLMULQDQ. avo checks the
// instructions and prints them.
type avx2 struct{ c *build.Context }

func newAVX2() *avx2 {
	c := build.NewContext()
	c.ConstraintExpr("!purego")
	return &avx2{c}
}

// BP is left alone, so that profilers can still walk the stack.
var x86Words = []reg.GPPhysical{
	reg.RAX, reg.RCX, reg.RDX, reg.RBX, reg.RSI, reg.RDI, reg.R8,
	reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14, reg.R15,
}

var x86Vectors = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

func gp(r *register) reg.GPPhysical { return x86Words[r.number] }
func ymm(r *register) reg.Register  { return x86Vectors[r.number] }
func xmm(r *register) reg.Register  { return x86Vectors[r.number].AsX() }

func x86(o operand) op.Op {
	switch o := o.(type) {
	case *register:
		if o.isVector {
			return ymm(o)
		}
		return gp(o)
	case immediate:
		return op.I32(o)
	}
	m := o.(memory)
	switch m.area {
	case inFrame:
		return op.NewStackAddr(m.offset)
	case inArguments:
		return op.NewParamAddr(m.name, m.offset)
	case inTables:
		return op.NewDataAddr(op.NewStaticSymbol("tables"), m.offset)
	}
	address := op.Mem{Symbol: op.Symbol{Name: m.name}, Disp: m.offset, Base: gp(m.base)}
	if m.index != nil {
		address = address.Idx(gp(m.index), uint8(m.scale))
	}
	return address
}

func (*avx2) registers() (words, vectors int) { return len(x86Words), len(x86Vectors) }
func (*avx2) vectorSize() int                 { return 32 }
func (*avx2) foldsLoads() bool                { return true }

func (x *avx2) begin(name, signature string, frame int) {
	x.c.Function(name)
	x.c.Attributes(attr.NOSPLIT)
	x.c.SignatureExpr(signature)
	x.c.AllocLocal(frame)
}

func (x *avx2) file(tables []byte) (name string, text []byte) {
	x.c.StaticGlobal("tables")
	x.c.DataAttributes(attr.RODATA | attr.NOPTR)
	for i := 0; i < len(tables); i += 8 {
		x.c.AppendDatum(op.U64(binary.LittleEndian.Uint64(tables[i:])))
	}
	file, err := x.c.Result()
	if err == nil {
		file.Includes = append(file.Includes, "go_asm.h")
		err = pass.Compile.Execute(file)
	}
	if err == nil {
		text, err = printer.NewGoAsm(printer.Config{Name: generator}).Print(file)
	}
	if err != nil {
		log.Fatal(err)
	}
	return "avx2_amd64.s", text
}

func (x *avx2) comment(text string) { x.c.Comment(text) }
func (x *avx2) label(name string)   { x.c.Label(name) }
func (x *avx2) jump(label string)   { x.c.JMP(op.LabelRef(label)) }

func (x *avx2) ret() {
	x.c.VZEROUPPER()
	x.c.RET()
}

func (x *avx2) branch(c condition, a, b operand, label string) {
	if c >= disjoint {
		x.c.TESTQ(x86(b), x86(a))
	} else {
		x.c.CMPQ(x86(a), x86(b))
	}
	jumps := [...]func(op.Op){
		equal: x.c.JEQ, differs: x.c.JNE, below: x.c.JCS, atLeast: x.c.JCC,
		above: x.c.JHI, atMost: x.c.JLS, disjoint: x.c.JEQ, overlaps: x.c.JNE,
	}
	jumps[c](op.LabelRef(label))
}

// inPlace readies dst for a two-operand instruction, and returns its other operand.
func (x *avx2) inPlace(dst *register, a, b operand) op.Op {
	if same(dst, b) {
		return x86(a)
	}
	x.unary(move, dst, a)
	return x86(b)
}

func (x *avx2) word(o wordOp, dst *register, a, b operand) {
	first, aInRegister := a.(*register)
	second, bInRegister := b.(*register)
	n, isImmediate := b.(immediate)
	needsMove := aInRegister && !same(dst, a) && !same(dst, b)
	switch {
	case o == andNot:
		x.c.ANDNQ(x86(a), x86(b), gp(dst))
	case o >= shiftLeft && isImmediate:
		x.unary(move, dst, a)
		[]func(...op.Op){x.c.SHLQ, x.c.SHRQ, func(o ...op.Op) { x.c.SARQ(o[0], o[1]) }}[o-shiftLeft](op.U8(n), gp(dst))
	case o >= shiftLeft:
		[]func(n, a, r op.Op){x.c.SHLXQ, x.c.SHRXQ, x.c.SARXQ}[o-shiftLeft](x86(b), x86(a), gp(dst))
	case o == multiply && isImmediate:
		x.c.IMUL3Q(op.I32(n), x86(a), gp(dst))
	case o == add && needsMove && isImmediate:
		x.c.LEAQ(x86(at(first).plus(int(n))), gp(dst))
	case o == add && needsMove && bInRegister:
		x.c.LEAQ(x86(at(first).indexed(second, 1)), gp(dst))
	default:
		[]func(b, r op.Op){and: x.c.ANDQ, or: x.c.ORQ, xor: x.c.XORQ, add: x.c.ADDQ, multiply: func(b, r op.Op) { x.c.IMULQ(b, r) }, sub: x.c.SUBQ}[o](x.inPlace(dst, a, b), gp(dst))
	}
}

func (x *avx2) unary(o unaryOp, dst *register, a operand) {
	switch {
	case o == not:
		x.unary(move, dst, a)
		x.c.NOTQ(gp(dst))
	case o != move || !same(dst, a):
		[]func(a, r op.Op){
			move: x.c.MOVQ, addressOf: x.c.LEAQ, countOnes: x.c.POPCNTQ,
			lowestIndex: x.c.TZCNTQ, leadingZeros: x.c.LZCNTQ, clearLowest: x.c.BLSRQ, throughLowest: x.c.BLSMSKQ,
		}[o](x86(a), gp(dst))
	}
}

func (x *avx2) load(size int, dst *register, from memory) {
	if size == 4 {
		x.c.MOVL(x86(from), gp(dst).As32())
	} else {
		[]func(m, r op.Op){1: x.c.MOVBQZX, 2: x.c.MOVWQZX, 8: x.c.MOVQ}[size](x86(from), gp(dst))
	}
}

func (x *avx2) store(size int, to memory, a operand) {
	switch size {
	case 1:
		if r, ok := a.(*register); ok {
			x.c.MOVB(gp(r).As8(), x86(to))
		} else {
			x.c.MOVB(op.U8(a.(immediate)), x86(to))
		}
	case 2:
		x.c.MOVW(gp(a.(*register)).As16(), x86(to))
	case 4:
		x.c.MOVL(gp(a.(*register)).As32(), x86(to))
	default:
		x.c.MOVQ(x86(a), x86(to))
	}
}

// multiplyHigh borrows DX, where MULX wants its first factor.
func (x *avx2) multiplyHigh(dst, tmp, a *register, b memory) {
	dx := &register{number: slices.Index(x86Words, reg.RDX)}
	x.unary(move, tmp, dx)
	x.unary(move, dx, a)
	x.c.MULXQ(x86(b), gp(dst), gp(dst))
	if !same(dst, dx) {
		x.unary(move, dx, tmp)
	}
}

func (x *avx2) addCarry(dst *register, a, b operand, slot memory) {
	other := x.inPlace(dst, a, b)
	x.c.CMPB(x86(slot), op.U8(1))
	x.c.ADCQ(other, gp(dst))
	x.c.SETCC(x86(slot))
}

func (x *avx2) nest(stack, tmp, opens, curly, i *register) {
	x.c.MOVQ(gp(stack), gp(tmp))
	x.c.SHRQ(op.U8(1), gp(tmp))
	x.c.BTQ(gp(i), gp(curly))
	x.c.ADCQ(gp(stack), gp(stack))
	x.c.BTQ(gp(i), gp(opens))
	x.c.CMOVQCC(gp(tmp), gp(stack))
}

func (x *avx2) prefixXor(dst, a, tmp *register, ones memory) {
	x.c.VMOVQ(gp(a), xmm(tmp))
	x.c.VPCLMULQDQ(op.U8(0), x86(ones), xmm(tmp), xmm(tmp))
	x.c.VMOVQ(xmm(tmp), gp(dst))
}

func (x *avx2) vector(o vectorOp, dst, a *register, b operand) {
	[]func(...op.Op){
		vAnd: three(x.c.VPAND), vOr: three(x.c.VPOR), vXor: three(x.c.VPXOR), vClear: three(x.c.VPANDN),
		vAdd: x.c.VPADDB, vSub: x.c.VPSUBB, vAddSaturating: x.c.VPADDUSB, vSubSaturating: x.c.VPSUBUSB,
		vEqual: x.c.VPCMPEQB, vGreater: x.c.VPCMPGTB, vLookup: x.c.VPSHUFB, vLookupNibble: x.c.VPSHUFB,
	}[o](x86(b), ymm(a), ymm(dst))
}

func three(f func(a, b, c op.Op)) func(...op.Op) {
	return func(o ...op.Op) { f(o[0], o[1], o[2]) }
}

func (x *avx2) shift(o shiftOp, dst, a *register, bits int) {
	[]func(...op.Op){vShiftLeft: x.c.VPSLLD, vShiftRight: x.c.VPSRLD}[o](op.U8(bits), ymm(a), ymm(dst))
}

func (x *avx2) loadVector(dst *register, from memory) { x.c.VMOVDQU(x86(from), ymm(dst)) }
func (x *avx2) storeVector(to memory, a *register)    { x.c.VMOVDQU(ymm(a), x86(to)) }

func (x *avx2) loadLanes(dst *register, from []memory) {
	x.c.VMOVDQU(x86(from[0]), xmm(dst))
	x.c.VINSERTI128(op.U8(1), x86(from[1]), ymm(dst), ymm(dst))
}

func (x *avx2) storeLanes(to []memory, a *register) {
	x.c.VMOVDQU(xmm(a), x86(to[0]))
	x.c.VEXTRACTI128(op.U8(1), ymm(a), x86(to[1]))
}

func (x *avx2) loadQuarters(dst *register, from [4]memory) {
	x.c.VMOVD(x86(from[0]), xmm(dst))
	for i := 1; i < len(from); i++ {
		x.c.VPINSRD(op.U8(i), x86(from[i]), xmm(dst), xmm(dst))
	}
}

func (x *avx2) lane(dst, a *register, i int) { x.c.VEXTRACTI128(op.U8(i), ymm(a), xmm(dst)) }

func (x *avx2) straddle(dst, before, a *register) {
	x.c.VPERM2I128(op.U8(0x21), ymm(a), ymm(before), ymm(dst))
}

func (x *avx2) behind(dst, straddle, a *register, n int) {
	x.c.VPALIGNR(op.U8(16-n), ymm(straddle), ymm(a), ymm(dst))
}

func (x *avx2) signs(dst, tmp *register, parts []*register, _ memory) {
	x.c.VPMOVMSKB(ymm(parts[0]), gp(dst).As32())
	if len(parts) == 2 {
		x.c.VPMOVMSKB(ymm(parts[1]), gp(tmp).As32())
		x.c.SHLQ(op.U8(32), gp(tmp))
		x.c.ORQ(gp(tmp), gp(dst))
	}
}

func (x *avx2) joinDigits(dst, a *register, t *tables) {
	x.c.VPMADDUBSW(x86(t.splat(10, 1)), ymm(a), ymm(dst))
	x.c.VPMADDWD(x86(t.splat32(1<<16|100)), ymm(dst), ymm(dst))
	x.c.VPACKUSDW(ymm(dst), ymm(dst), ymm(dst))
	x.c.VPMADDWD(x86(t.splat32(1<<16|10000)), ymm(dst), ymm(dst))
}

func (x *avx2) firstWord(dst, a *register) { x.c.VMOVQ(xmm(a), gp(dst)) }

func (x *avx2) pick(to memory, a, tmp *register, indexes memory) {
	x.c.VPSHUFB(x86(indexes), xmm(a), xmm(tmp))
	x.c.VMOVQ(xmm(tmp), x86(to))
}
