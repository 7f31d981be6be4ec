//go:build (amd64 || arm64) && !purego

package verify

// goroutine tells this goroutine from every other that is alive. It returns the
// address of the runtime's record of it, which is never read here.
func goroutine() uint64
