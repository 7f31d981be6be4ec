//go:build !(amd64 || arm64) || purego

package verify

func goroutine() uint64 { return goroutineByTrace() }
