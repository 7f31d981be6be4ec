package kernel

// maxCall bounds the input of one assembly call, which cannot be preempted.
const maxCall = 64 << 10

// preemptionPoint lets the runtime stop the goroutine between two assembly calls of a loop. The
// runtime's signal all but always arrives inside the assembly, where it does nothing, so the
// request is noticed only by the stack check that starts a Go function.
//
//go:noinline
func preemptionPoint() { forceStackCheck() }

// forceStackCheck is there to be called: a function that calls none has no stack check.
//
//go:noinline
func forceStackCheck() {}
