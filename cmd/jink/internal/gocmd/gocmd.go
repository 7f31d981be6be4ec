// Package gocmd runs the go command with jink inside encoding/json.
//
// It asks go which toolchain it would use, has package bundle rewrite that
// toolchain's JSON packages into the cache folder, and passes them with -overlay.
package gocmd

import (
	"io/fs"
	"os"
	"os/exec"
)

// A Jink is the copy of the library to build in.
type Jink struct {
	Sources fs.FS // the root of its module
	Version string
}

// Run becomes the go command with these arguments, and so returns only if that
// cannot be started, or cannot be made to build with jink.
func (j Jink) Run(args []string) error {
	cmd, err := j.command(args)
	if err != nil {
		return err
	}
	return become(cmd)
}

func (j Jink) command(args []string) (*exec.Cmd, error) {
	line := parseCommandLine(args)
	if !line.builds() {
		return exec.Command("go", args...), nil
	}
	cache, err := openCache()
	if err != nil {
		return nil, err
	}
	tools, err := findToolchain(line, cache)
	if err != nil {
		return nil, err
	}
	if err := line.addDefaults(tools.GOFLAGS); err != nil {
		return nil, err
	}
	overlay, err := j.overlayFor(tools, cache, os.Stderr)
	if err != nil {
		return nil, err
	}
	if line.overlay != "" {
		if overlay, err = combineOverlays(overlay, line, tools, cache); err != nil {
			return nil, err
		}
	}
	// In GOFLAGS the overlay would reach every go command that the user's program starts.
	return tools.command(line.withOverlay(overlay)...), nil
}
