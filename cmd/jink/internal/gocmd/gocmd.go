// Package gocmd runs the go command with jink inside encoding/json.
//
// It asks go which toolchain it would use, has package bundle rewrite that
// toolchain's JSON packages into the cache folder, and passes them with -overlay.
// What an overlay cannot do is done through -toolexec; see toolexec.go.
package gocmd

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/jink-json/jink/rawjson"
)

// A Jink is the copy of the library to build in.
type Jink struct {
	Sources fs.FS // the root of its module
	Version string
	Sum     string // as in go.sum, if known
}

// Run becomes the go command with these arguments, and so returns an error only if that
// cannot be started, or cannot be made to build with jink.
func (j Jink) Run(args []string) error {
	prepare := j.goCommand
	switch {
	case len(args) > 0 && args[0] == toolArgument:
		prepare = j.toolCommand
	case slices.Contains(args, probeArgument):
		_, err := fmt.Println(probeAnswer)
		return err
	}
	cmd, err := prepare(args)
	if err != nil {
		return err
	}
	return become(cmd)
}

func (j Jink) goCommand(args []string) (*exec.Cmd, error) {
	line := parseCommandLine(args)
	program, isWrapped, err := findGo(line.verb)
	if err != nil {
		return nil, err
	}
	// Linters and generators open the files that "go list" names, and an overlay's are not on disk.
	if !line.builds() || isWrapped && line.verb == "list" {
		return exec.Command(program, args...), nil
	}
	cache, err := openCache()
	if err != nil {
		return nil, err
	}
	tools, err := findToolchain(program, line, cache)
	if err != nil {
		return nil, err
	}
	line.addDefaults(tools.GOFLAGS)
	if err := line.check(); err != nil {
		return nil, err
	}
	target, overlay, err := j.prepare(tools, cache, canWrapTools(line))
	if err != nil {
		return nil, err
	}
	if line.flags["overlay"] != "" {
		overlay, err = combineOverlays(overlay, line, tools, cache)
		if err != nil {
			return nil, err
		}
	}
	// In GOFLAGS these would reach every go command that the user's program starts.
	flags := []string{"-overlay=" + overlay}
	if canWrapTools(line) {
		wrapper, err := toolWrapper(target, line.flags["toolexec"])
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-toolexec="+wrapper)
	} else if users := line.flags["toolexec"]; users != "" && line.verb != "tool" {
		flags = append(flags, "-toolexec="+users)
	}
	cmd := tools.command(line.with(flags...)...)
	if os.Getenv("JINK_KERNEL") != "" && rawjson.Kernel() == "portable" {
		// If the name was mistyped, jink has said so, and would again for each tool that it wraps.
		cmd.Env = append(cmd.Env, "JINK_KERNEL=portable")
	}
	if line.verb == "test" {
		cmd.Env = append(cmd.Env, testCacheKey()...)
	}
	return cmd, nil
}

// testCacheKey returns the environment that keeps apart go's cached test results for each of
// jink's settings. go misses variables that are read before the tests start, except
// for GODEBUG, and programs ignore what they do not know there.
func testCacheKey() []string {
	var settings []string
	for _, name := range []string{"JINK_MODE", "JINK_KERNEL"} {
		if value := os.Getenv(name); value != "" {
			settings = append(settings, strings.ToLower(name)+"="+url.QueryEscape(value))
		}
	}
	if settings == nil {
		return nil
	}
	if users := os.Getenv("GODEBUG"); users != "" {
		settings = append(settings, users)
	}
	return []string{"GODEBUG=" + strings.Join(settings, ",")}
}
