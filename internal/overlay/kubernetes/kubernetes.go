// Package kubernetes puts the engine behind sigs.k8s.io/json under "jink go".
//
// That module is a fork of the classic encoding/json, and is the specification here
// on every Go release. This package is merged into encoding/json, where the linker
// drops it unless the fork is in the program. The hooks in inside_fork.go call it.
package kubernetes

import (
	"io"
	"strings"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/internal/overlay/framing"
	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/internal/scan"
)

// Settings are the fork's options.
type Settings struct {
	UseNumber, CaseSensitive, PreserveInts bool
	UnknownFields, DuplicateFields         bool // the strict checks
}

// A Call is the decoding of one value.
type Call struct {
	Settings
	Data    []byte
	Checked bool // Data is known to be valid

	// The rest describes the fork, and so is the same in every call.

	// Original is the fork's own code. strict is the paths of its strict errors.
	Original   func(s Settings, data []byte, v any) (strict []string, err error)
	ShortPaths bool // see [option.Config]
}

// Unmarshal decodes into v, and returns the paths of the unknown fields that it has
// still to report. own makes the same call with the fork's code, which reports for itself.
func (c Call) Unmarshal(v any, own func() error) (unknown []string, err error) {
	switch {
	case overlay.On && c.suitsEngine():
		return c.onEngine(v)
	case verify.Due():
		return nil, c.verify(v, own)
	}
	return nil, own()
}

// suitsEngine leaves text that may have duplicate fields to the fork, before any method has run.
func (c *Call) suitsEngine() bool {
	if !c.DuplicateFields {
		return true
	}
	unique := scan.Valid(c.Data, scan.Strict, scan.MaxDepth)
	c.Checked = c.Checked || unique
	// Without CaseSensitive, names that differ can be one field.
	return unique && c.CaseSensitive
}

func (c Call) onEngine(v any) (unknown []string, err error) {
	e := c.engine()
	var source decode.Source
	if c.Checked {
		source = decode.Checked
	}
	if c.UnknownFields {
		return e.plans.UnmarshalListingUnknown(c.Data, v, e.config, source)
	}
	return nil, e.plans.Unmarshal(c.Data, v, e.config, source)
}

// An engine is what the calls with one set of options share.
type engine struct {
	config *option.Config
	plans  *decode.Plans
}

var engines [1 << 4]atomic.Pointer[engine]

func (c Call) engine() *engine {
	flagOf := [...]option.Flags{option.UseNumber, option.CaseInsensitiveNames, option.PreserveInts, option.RejectUnknownMembers}
	var flags option.Flags
	index := 0
	for i, on := range [...]bool{c.UseNumber, !c.CaseSensitive, c.PreserveInts, c.UnknownFields} {
		if on {
			flags |= flagOf[i]
			index |= 1 << i
		}
	}
	if e := engines[index].Load(); e != nil {
		return e
	}
	original, lenient := c.Original, Settings{UseNumber: c.UseNumber, CaseSensitive: c.CaseSensitive, PreserveInts: c.PreserveInts}
	config := option.ForFork(flags, func(data []byte, v any) error {
		_, err := original(lenient, data, v)
		return err
	})
	config.ShortPaths = c.ShortPaths
	engines[index].CompareAndSwap(nil, &engine{config, decode.ForFork(config)})
	return engines[index].Load()
}

// verify answers with own, and compares the engine with the fork.
func (c Call) verify(v any, own func() error) (err error) {
	standard := func(target any) error { return outcome(c.Original(c.Settings, c.Data, target)) }
	verify.Decode("sigs.k8s.io/json.Unmarshal", v, func() { err = own() }, standard, func(target any) error {
		if !c.suitsEngine() {
			return standard(target)
		}
		return outcome(c.onEngine(target))
	})
	return err
}

// strictPaths stands for a call's strict errors in a comparison.
type strictPaths []string

func (p strictPaths) Error() string { return strings.Join(p, "\x00") }

func outcome(strict []string, err error) error {
	if err == nil && len(strict) > 0 {
		return strictPaths(strict)
	}
	return err
}

// Watch is [verify.Watch], which the fork cannot import.
func Watch[I any](receiver I) I { return verify.Watch(receiver) }

// Frame returns where the next value of a Decoder ends, or 0 if the fork's code must find that out.
// Then, if a read has failed, that code must read from failed. text and more are as for [framing.Container].
func Frame(text []byte, more func() ([]byte, error)) (end int, failed io.Reader) {
	if !overlay.On {
		return 0, nil
	}
	end, err := framing.Container(text, 0, scan.MaxDepth, more)
	if end == 0 && err != nil {
		return 0, framing.FailedReader{Err: err}
	}
	return end, nil
}
