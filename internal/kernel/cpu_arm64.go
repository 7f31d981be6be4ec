//go:build !purego

package kernel

const vectorName = "neon"

// vectorSupported is always true, as Go itself needs NEON on arm64.
func vectorSupported() bool { return true }
