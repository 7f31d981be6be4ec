//go:build !jinkchecked

package mem

const checked = false
