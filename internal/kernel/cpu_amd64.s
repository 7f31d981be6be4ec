//go:build !purego

#include "textflag.h"

// A processor without LZCNT runs it as BSR, which gives 0 here and not 63.
TEXT ·hasLZCNT(SB), NOSPLIT, $0-1
	MOVQ   $1, AX
	LZCNTQ AX, AX
	CMPQ   AX, $63
	SETEQ  ret+0(FP)
	RET
