//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

const vectorName = "avx2"

func vectorSupported() bool {
	x := &cpu.X86
	return x.HasAVX2 && x.HasBMI1 && x.HasBMI2 && x.HasPOPCNT && x.HasPCLMULQDQ
}
