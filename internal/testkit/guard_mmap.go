//go:build linux || darwin

package testkit

import (
	"os"
	"syscall"
	"testing"
)

// Guarded returns a read-only copy of data that ends on the last byte before
// an unreadable page, so that a write to it or a load past it crashes the test.
// The copy lasts until the test ends.
func Guarded(tb testing.TB, data []byte) []byte {
	tb.Helper()
	return guarded(tb, data, syscall.PROT_READ, true)
}

// GuardedStart is like [Guarded], but the copy starts right after an unreadable page.
func GuardedStart(tb testing.TB, data []byte) []byte {
	tb.Helper()
	return guarded(tb, data, syscall.PROT_READ, false)
}

// GuardedBuffer returns n writable bytes that end before an unreadable page.
func GuardedBuffer(tb testing.TB, n int) []byte {
	tb.Helper()
	return guarded(tb, make([]byte, n), syscall.PROT_READ|syscall.PROT_WRITE, true)
}

func guarded(tb testing.TB, data []byte, protection int, atEnd bool) []byte {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatalf("guard page: %v", err)
		}
	}
	page := os.Getpagesize()
	size := (len(data)/page + 1) * page
	region, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	check(err)
	tb.Cleanup(func() { check(syscall.Munmap(region)) })
	inner := region[page : page+size]
	check(syscall.Mprotect(inner, syscall.PROT_READ|syscall.PROT_WRITE))
	start := 0
	if atEnd {
		start = size - len(data)
	}
	end := start + copy(inner[start:], data)
	check(syscall.Mprotect(inner, protection))
	return inner[start:end:end]
}
