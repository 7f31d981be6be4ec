// Package arena decodes JSON into memory that is used again, for programs that
// know when they are done with a message. Once an [Arena] has grown to fit,
// types without maps decode with no allocation.
//
// Strings, slices and pointed-to values from an Arena are good until its
// [Arena.Reset], also where a map or an interface holds them. Copy what has to
// last longer, such as a string that becomes the key of a cache. A value that is
// used too late shows wrong data, perhaps another message's, but does not
// corrupt memory. Builds with the race detector poison it, so that tests notice.
// For another goroutine to use it during Reset or Unmarshal is a data race, with
// all the dangers of one.
//
// Pointed-to values share allocations, so their methods must not call
// [runtime.SetFinalizer] on them, which would end the program.
package arena

import (
	"sync"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/decode"
)

// An Arena holds the memory of decoded values. The zero value is ready to use.
// It is not safe for concurrent use, and must not be copied.
type Arena struct {
	_      [0]sync.Mutex // makes go vet report copies
	memory alloc.Arena
}

// Unmarshal decodes data into what v points to. Its results and errors are those
// of [encoding/json.Unmarshal], and never refer to data.
//
// Like that function, it reuses the slices and pointers that the target has, so
// a target that was filled before a Reset must be set to zero first.
func (a *Arena) Unmarshal(data []byte, v any) error {
	plans, cfg := v1()
	return plans.UnmarshalIn(&a.memory, data, v, cfg, 0)
}

// Reset takes back the memory of everything that a has decoded. It keeps what
// recent messages have needed, and lets go of that of an unusually large one.
// If a method that Unmarshal is running calls it, it does nothing.
func (a *Arena) Reset() { a.memory.Reset() }

var v1 = sync.OnceValues(decode.V1)
