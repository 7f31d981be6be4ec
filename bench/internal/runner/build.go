package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/suite"
)

const jinkModule = "github.com/jink-json/jink"

// buildOf returns what tells l's binary from the others.
func buildOf(l library.Library) library.Build {
	l.Build.As = ""
	return l.Build
}

func executable(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

// build compiles the binaries that the run needs besides the running one.
func (d *driver) build(cases []suite.Case) (err error) {
	if d.binaries[library.Build{}], err = os.Executable(); err != nil {
		return err
	}
	for _, l := range d.Libraries {
		if d.binaries[buildOf(l)] != "" {
			continue
		}
		d.Progress("building "+l.Name, 0, len(cases))
		binary := executable(d.config.Dir, "worker-"+l.Name)
		if _, err := probe.Go(d.ctx, l.Build, "build", "-o", binary, jinkModule+"/bench"); err != nil {
			return fmt.Errorf("building %s: %w", l.Name, err)
		}
		d.binaries[buildOf(l)] = binary
	}
	if slices.ContainsFunc(cases, func(c suite.Case) bool {
		return c.Command && slices.ContainsFunc(d.entrants(c), func(l library.Library) bool { return l.Subject })
	}) {
		d.Progress("building the jink command", 0, len(cases))
		return BuildCommand(d.ctx, d.config.Command)
	}
	return nil
}

// BuildCommand compiles cmd/jink to file. It does so inside jink's own module, which lists the command's dependencies.
func BuildCommand(ctx context.Context, file string) error {
	root, err := probe.Go(ctx, library.Build{}, "list", "-m", "-f", "{{.Dir}}", jinkModule)
	if err == nil {
		_, err = probe.Go(ctx, library.Build{}, "-C", root, "build", "-o", file, "./cmd/jink")
	}
	if err != nil {
		return fmt.Errorf("building the jink command: %w", err)
	}
	return nil
}

// output returns what a command prints, or nothing if it fails.
func output(name string, args ...string) string {
	out, err := exec.Command(name, args...).Output()
	if err != nil {
		return ""
	}
	return string(out)
}
