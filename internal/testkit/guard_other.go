//go:build !linux && !darwin

package testkit

import "testing"

// Guarded returns a plain copy of data: this system has no guard pages.
func Guarded(_ testing.TB, data []byte) []byte { return append(make([]byte, 0, len(data)), data...) }

// GuardedStart returns a plain copy of data: this system has no guard pages.
func GuardedStart(tb testing.TB, data []byte) []byte { return Guarded(tb, data) }

// GuardedBuffer returns n plain bytes: this system has no guard pages.
func GuardedBuffer(_ testing.TB, n int) []byte { return make([]byte, n) }
