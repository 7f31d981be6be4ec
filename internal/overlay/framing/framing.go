// Package framing finds where an array or object ends, for decoders that are not
// jink's own and keep their own buffers: those of jsontext and of Kubernetes's fork.
// Anything else, and every error, is left to the decoder's own code.
package framing

import (
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// Opens reports whether c starts an array or an object.
func Opens(c byte) bool { return c == '{' || c == '[' }

// Container returns where the valid array or object that text starts with ends, or 0 if text starts
// with anything else. White space may come first. While the value is not complete it calls
// more, which reads once and returns the whole text again. err is the error of the last read.
func Container(text []byte, mode scan.Mode, maxDepth int, more func() ([]byte, error)) (end int, err error) {
	start := 0
	for {
		for start < len(text) && wire.IsSpace(text[start]) {
			start++
		}
		if start < len(text) {
			break
		}
		if err != nil {
			return 0, err
		}
		text, err = more()
	}
	if !Opens(text[start]) {
		return 0, err
	}
	if n, ok := scan.Skip(text[start:], mode, maxDepth); ok {
		return start + n, err
	}
	if err != nil {
		return 0, err
	}
	return arriving(text, mode, maxDepth, more)
}

// arriving is apart from Container so that short values do not pay for a Scanner.
func arriving(text []byte, mode scan.Mode, maxDepth int, more func() ([]byte, error)) (end int, err error) {
	var scanner scan.Scanner
	scanner.Reset(mode, maxDepth)
	for scanned := 0; ; {
		end, status := scanner.Extend(text, scanned)
		if status == scan.Done {
			return end, err
		}
		if status == scan.Bad || err != nil {
			scanner.Finish()
			return 0, err
		}
		scanned = len(text)
		text, err = more()
	}
}

// A FailedReader gives a decoder's own code the error that [Container] met, without another read.
type FailedReader struct{ Err error }

func (r FailedReader) Read([]byte) (int, error) { return 0, r.Err }
