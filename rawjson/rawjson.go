// Package rawjson validates, compacts, indents and escapes JSON text without
// decoding it.
//
// The functions take strings or byte slices, and use no reflection or recursion.
// Given a destination with enough room, they do not allocate on success. The
// reader forms work in constant memory.
//
// By default the text must follow RFC 8259: exactly one value, in valid UTF-8,
// with optional white space around it. An [Option] tightens or loosens that.
// Faults in the text are reported as an [*Error].
package rawjson

import (
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
)

// Kernel names the vector code in use, such as "avx2", "avx512", "neon" or "portable". The
// environment variable JINK_KERNEL selects one when the program starts.
func Kernel() string { return kernel.Name() }

// Valid reports whether src is JSON text. Unlike encoding/json's Valid, it
// rejects invalid UTF-8.
func Valid[T ~string | ~[]byte](src T) bool {
	return scan.Valid(mem.Bytes(src), scan.CheckUTF8, scan.MaxDepth)
}

// Validate returns nil if src is JSON text, and otherwise an [*Error] for its
// first fault.
func Validate[T ~string | ~[]byte](src T, opts ...Option) error {
	return join(opts).check(mem.Bytes(src))
}

func (r rules) check(src []byte) error {
	if r.fits(src) && scan.Valid(src, r.mode, r.maxDepth) {
		return nil
	}
	return r.refuse(src)
}

func (r rules) fits(src []byte) bool { return int64(len(src)) <= r.maxBytes }

// refuse returns the error for text that breaks the rules.
func (r rules) refuse(src []byte) error {
	if !r.fits(src) {
		return r.tooLarge(window{text: src})
	}
	fault, _ := scan.Find(src, r.mode, r.maxDepth)
	return r.explainFault(src, fault)
}
