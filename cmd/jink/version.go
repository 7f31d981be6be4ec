package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/jink-json/jink/cmd/jink/internal/bundle"
	"github.com/jink-json/jink/rawjson"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version [BINARY...]",
		Short: "Print jink's version, or the one inside a binary",
		Long: `Print the version and the kernel in use. JINK_KERNEL selects another kernel.

Given Go binaries, tell whether "jink go" put jink inside each, and which version.
The exit status is 1 if one has none.`,
		Example: `  JINK_KERNEL=portable jink version
  jink version ./server`,
		Run: func(cmd *cobra.Command, paths []string) {
			if len(paths) == 0 {
				cmd.Print(version())
			}
			for _, path := range paths {
				text, inside, err := describeBinary(path)
				if err != nil {
					a.report(path, err)
					continue
				}
				cmd.Printf("%s: %s\n", path, text)
				if !inside {
					a.status = max(a.status, exitBadInput)
				}
			}
		},
	}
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
		return "jink " + found + " is inside encoding/json", true, nil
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

const modulePath = "github.com/jink-json/jink"

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func version() string {
	return fmt.Sprintf("jink %s %s %s/%s\nkernel: %s\n", moduleVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH, rawjson.Kernel())
}
