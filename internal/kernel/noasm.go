//go:build !(amd64 || arm64) || purego

package kernel

import "github.com/jink-json/jink/internal/mem"

func supported() []string { return nil }

// These stand in for the assembly, which is called only if vector is set.

const noAssembly = "kernel: this build has no assembly"

func validate(*Validator, *byte, *byte, *byte, int, *Marks) (int, int)        { panic(noAssembly) }
func validateMarking(*Validator, *byte, *byte, *byte, int, *Marks) (int, int) { panic(noAssembly) }
func compact(*Validator, *byte, *byte, *byte, int, *Marks) (int, int)         { panic(noAssembly) }
func compactMarking(*Validator, *byte, *byte, *byte, int, *Marks) (int, int)  { panic(noAssembly) }
func strip(*Quoting, *byte, *byte, int) int                                   { panic(noAssembly) }
func skipString(*Quoting, *byte, int) int                                     { panic(noAssembly) }
func skipContainer(*Quoting, *byte, int, int) (int, int)                      { panic(noAssembly) }
func plainRun(*byte, int, int) int                                            { panic(noAssembly) }
func copyPlain(*byte, *byte, int, int) int                                    { panic(noAssembly) }
func escape(*byte, *byte, int, int, int, *Spellings) (int, int)               { panic(noAssembly) }
func unescape(*byte, *byte, int) (int, int)                                   { panic(noAssembly) }
func encodeBase64(*byte, *byte, int, int)                                     { panic(noAssembly) }
func decodeBase64(*byte, *byte, int, int) uint64                              { panic(noAssembly) }

// PutFields needs a vector kernel.
func PutFields(_, _ *Field, _ mem.Ptr, _ *byte, _, _, _, _ int, _ *Descent) (next *Field, end, members, left int) {
	panic(noAssembly)
}

// PutIndentedFields needs a vector kernel.
func PutIndentedFields(_, _ *Field, _ mem.Ptr, _ *byte, _, _, _, _ int, _ *Descent, _ *Margin) (next *Field, end, members, left int) {
	panic(noAssembly)
}

// GetFloats needs a vector kernel.
func GetFloats(*Lists, mem.Ptr, int, int, *byte, int, int) (count, end int) { panic(noAssembly) }

// FilterNames needs a vector kernel.
func FilterNames(*Filter, *Key, *Object, *byte, int, *uint16, *uint16, int) (done int) {
	panic(noAssembly)
}
