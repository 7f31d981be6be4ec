//go:build jinkchecked

package mem

const checked = true
