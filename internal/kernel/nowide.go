//go:build !amd64 || purego

package kernel

// These stand in for the AVX-512 assembly, which is called only if wide is set.

const noWide = "kernel: this build has no AVX-512"

func validateWide(*Validator, *byte, *byte, *byte, int, *Marks) (int, int)        { panic(noWide) }
func validateMarkingWide(*Validator, *byte, *byte, *byte, int, *Marks) (int, int) { panic(noWide) }
func compactWide(*Validator, *byte, *byte, *byte, int, *Marks) (int, int)         { panic(noWide) }
func compactMarkingWide(*Validator, *byte, *byte, *byte, int, *Marks) (int, int)  { panic(noWide) }
func stripWide(*Quoting, *byte, *byte, int) int                                   { panic(noWide) }
func skipStringWide(*Quoting, *byte, int) int                                     { panic(noWide) }
func skipContainerWide(*Quoting, *byte, int, int) (int, int)                      { panic(noWide) }
