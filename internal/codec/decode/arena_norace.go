//go:build !race

package decode

const poisons = false
