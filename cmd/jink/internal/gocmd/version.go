package gocmd

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/bundle"
	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/rawjson"
)

// VersionCommand returns "jink version".
func VersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version [BINARY...]",
		Short: "Print jink's version, or the one inside a binary",
		Long: `Print the version and the kernel in use. JINK_KERNEL selects another kernel.

Given Go binaries, tell whether "jink go" put jink inside each, and which version,
whether it has reached sigs.k8s.io/json, and whether the bridge to jsontext is off.
The exit status is 1 if one has none.`,
		Example: `  JINK_KERNEL=portable jink version
  jink version ./server`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				cmd.Print(Version())
			}
			status := cli.OK
			for _, path := range paths {
				text, inside, err := describeBinary(path)
				if err != nil {
					status = max(status, reportBinary(path, err))
					continue
				}
				cmd.Printf("%s: %s\n", path, text)
				if !inside {
					status = max(status, cli.BadInput)
				}
			}
			return status.Err()
		},
	}
}

func reportBinary(path string, err error) cli.Status {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		cli.Tell(path, fmt.Sprintf("cannot %s: %v", e.Op, e.Err), "")
		return cli.Trouble
	}
	cli.Tell(path, err.Error(), "")
	return cli.BadInput
}

func describeBinary(path string) (text string, inside bool, err error) {
	if stat, err := os.Stat(path); err != nil {
		return "", false, err
	} else if !stat.Mode().IsRegular() {
		return "", false, errors.New("not a regular file")
	}
	binary, err := os.ReadFile(path)
	if err != nil {
		return "", false, err
	}
	info, infoErr := buildinfo.Read(bytes.NewReader(binary)) // it fails on WebAssembly, which can hold jink
	if found := bundle.Inside(binary); found != "" {
		return "jink " + found + " is inside encoding/json" + describeReach(info), true, nil
	}
	if infoErr != nil {
		return "", false, errors.New("no jink inside, and not a Go executable")
	}
	for _, dep := range info.Deps {
		if dep.Path == modulePath {
			return "no jink inside encoding/json; imports jink " + dep.Version + " as a library", false, nil
		}
	}
	return "no jink inside encoding/json", false, nil
}

// describeReach returns what a binary's settings add to the news that jink is inside. info may be nil.
func describeReach(info *debug.BuildInfo) (text string) {
	if info == nil {
		return ""
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	switch {
	case settings[forkSetting] == "on":
		text = " and " + bundle.ForkModule
	case slices.ContainsFunc(info.Deps, func(dep *debug.Module) bool { return dep.Path == bundle.ForkModule }):
		text = ", but not " + bundle.ForkModule
	}
	if settings[bridgeSetting] == "off" || slices.Contains(strings.Split(settings["-tags"], ","), bundle.NoBridgeTag) {
		text += "; the bridge to jsontext is off"
	}
	return text
}

const modulePath = "github.com/jink-json/jink"

func ownModule() debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main
	}
	return debug.Module{Version: "(devel)"}
}

// Version returns the lines that name this build and the kernel in use.
func Version() string {
	return fmt.Sprintf("jink %s %s %s/%s\nkernel: %s\n", ownModule().Version, runtime.Version(), runtime.GOOS, runtime.GOARCH, rawjson.Kernel())
}
