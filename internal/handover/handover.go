// Package handover counts the work that the drop-ins pass to the standard
// library, so that tests can prove that ordinary calls run on jink's own engine.
package handover

import "sync/atomic"

var count atomic.Uint64

// Note records that the standard library is about to encode or decode a
// caller's value. Asking it for the wording of an error does not count.
func Note() { count.Add(1) }

// Count returns the number of hand-overs since the program started.
func Count() uint64 { return count.Load() }
