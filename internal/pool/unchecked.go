//go:build !jinkchecked

package pool

func noteTaken([]byte)    {}
func noteReturned([]byte) {}
