// Package kernel holds jink's vector code and its portable twins.
package kernel

// Name returns the name of the kernel in use.
func Name() string { return "portable" }
