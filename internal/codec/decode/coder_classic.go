//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package decode

import (
	"errors"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

func toolchainUnmarshal(data []byte, v any, _ *option.Config) error {
	return stdjson.Unmarshal(data, v)
}

// This toolchain has no coders. Only flags and methods that it lacks lead to the errors below.
type coderState struct{}

func (*coderState) reset()          {}
func (*coderState) isCallers() bool { return false }
func (*coderState) noteWhole(int64) {}

func noTextError() error { return errors.ErrUnsupported }

func bridged() bool { return false }

func (d *decoder) setModernError(*fault) int { return d.fail(errors.ErrUnsupported) }

func (d *decoder) intoFallback(*field, mem.Ptr, []byte, int) int {
	return d.fail(errors.ErrUnsupported)
}

func decodeByCoder(d *decoder, _ *node, _ mem.Ptr, _ int) int { return d.fail(errors.ErrUnsupported) }
