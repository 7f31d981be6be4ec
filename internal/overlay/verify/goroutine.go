package verify

import (
	"bytes"
	"runtime"
)

// goroutineByTrace returns the number at the head of this goroutine's stack trace.
// It takes microseconds, so the common processors have a way of their own.
func goroutineByTrace() (id uint64) {
	var head [40]byte
	for _, c := range bytes.TrimPrefix(head[:runtime.Stack(head[:], false)], []byte("goroutine ")) {
		if c < '0' || c > '9' {
			break
		}
		id = id*10 + uint64(c-'0')
	}
	return id
}
