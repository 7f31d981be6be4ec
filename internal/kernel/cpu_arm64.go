//go:build !purego

package kernel

// supported needs no check, as Go itself needs NEON on arm64.
func supported() []string { return []string{"neon"} }
