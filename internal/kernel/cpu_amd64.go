//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// hasLZCNT tries the instruction, since package cpu does not list it.
func hasLZCNT() bool

// supported returns the vector kernels that this processor can run, the fastest first.
func supported() []string {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT || !x.HasPCLMULQDQ || !hasLZCNT():
		return nil
	// The first processors with AVX-512, which it slows down, lack VBMI2.
	case !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512VBMI2:
		return []string{"avx2"}
	}
	return []string{avx512, "avx2"}
}
