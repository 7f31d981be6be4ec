package main

import (
	"slices"

	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 is avx2 with AVX-512 F, BW and VBMI2. One register holds a block, a
// comparison yields its mask at once, and one instruction drops white space.
//
// Z0 to Z15 are allocated. Z16 and up hold constants, which the linker cannot
// align to a cache line. K1 is spare.
type avx512 struct {
	*avx2
	pinned []memory
}

var wideVectors = []reg.VecPhysical{
	reg.Z16, reg.Z17, reg.Z18, reg.Z19, reg.Z20, reg.Z21, reg.Z22, reg.Z23,
	reg.Z24, reg.Z25, reg.Z26, reg.Z27, reg.Z28, reg.Z29, reg.Z30, reg.Z31,
}

func zmm(r *register) reg.Register { return x86Vectors[r.number].AsZ() }

func (x *avx512) source(o operand) op.Op {
	if r, ok := o.(*register); ok {
		return zmm(r)
	}
	if i := slices.Index(x.pinned, o.(memory)); i >= 0 {
		return wideVectors[i]
	}
	return x86(o)
}

func (*avx512) vectorSize() int { return blockSize }

func (x *avx512) file(tables []byte) (name string, text []byte) {
	_, text = x.avx2.file(tables)
	return "avx512_amd64.s", text
}

func (x *avx512) pin(constants []memory) {
	x.pinned = constants[:min(len(constants), len(wideVectors))]
	for i, m := range x.pinned {
		x.c.VMOVDQU64(x86(m), wideVectors[i])
	}
}

func (x *avx512) compare(o vectorOp, a *register, b operand) {
	[]func(...op.Op){vEqual: x.c.VPCMPEQB, vGreater: x.c.VPCMPGTB}[o](x.source(b), zmm(a), reg.K1)
}

func (x *avx512) compareSigns(o vectorOp, dst, a *register, b operand) {
	x.compare(o, a, b)
	x.c.KMOVQ(reg.K1, gp(dst))
}

func (x *avx512) vector(o vectorOp, dst, a *register, b operand) {
	if o == vEqual || o == vGreater {
		x.compare(o, a, b)
		x.c.VPMOVM2B(reg.K1, zmm(dst))
		return
	}
	[]func(...op.Op){
		vAnd: x.c.VPANDQ, vOr: x.c.VPORQ, vXor: x.c.VPXORQ, vClear: x.c.VPANDNQ,
		vAdd: x.c.VPADDB, vSub: x.c.VPSUBB, vAddSaturating: x.c.VPADDUSB, vSubSaturating: x.c.VPSUBUSB,
		vLookup: x.c.VPSHUFB, vLookupNibble: x.c.VPSHUFB,
	}[o](x.source(b), zmm(a), zmm(dst))
}

func (x *avx512) shift(o shiftOp, dst, a *register, bits int) {
	[]func(...op.Op){vShiftLeft: x.c.VPSLLD, vShiftRight: x.c.VPSRLD}[o](op.U8(bits), zmm(a), zmm(dst))
}

func (x *avx512) loadVector(dst *register, from memory) { x.c.VMOVDQU64(x.source(from), zmm(dst)) }
func (x *avx512) storeVector(to memory, a *register)    { x.c.VMOVDQU64(zmm(a), x86(to)) }

func (x *avx512) straddle(dst, before, a *register) {
	x.c.VALIGNQ(op.U8(6), zmm(before), zmm(a), zmm(dst))
}

func (x *avx512) behind(dst, straddle, a *register, n int) {
	x.c.VPALIGNR(op.U8(16-n), zmm(straddle), zmm(a), zmm(dst))
}

func (x *avx512) signs(dst, _ *register, parts []*register, _ memory) {
	x.c.VPMOVB2M(zmm(parts[0]), reg.K1)
	x.c.KMOVQ(reg.K1, gp(dst))
}

func (x *avx512) storeSigns(to memory, a *register) {
	x.c.VPMOVB2M(zmm(a), reg.K1)
	x.c.KMOVQ(reg.K1, x86(to))
}

// squeeze compresses within a register: the form that stores is very slow on
// some processors, and the form that zeroes waits for its destination on others.
func (x *avx512) squeeze(dst, a *register, keep memory) {
	x.c.KMOVQ(x86(keep), reg.K1)
	x.c.VMOVDQA64(zmm(a), zmm(dst))
	x.c.VPCOMPRESSB(zmm(dst), reg.K1, zmm(dst))
}
