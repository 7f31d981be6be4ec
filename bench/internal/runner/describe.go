package runner

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
)

// describe records the machine, the versions and the settings.
func (d *driver) describe() *result.Run {
	run := &result.Run{
		Date:     time.Now().Format(time.DateOnly),
		CPU:      cmp.Or(cpuid.CPU.BrandName, "unknown CPU"),
		Cores:    runtime.NumCPU(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Go:       runtime.Version(),
		Kernel:   library.Kernel(),
		Commit:   cmp.Or(strings.TrimSpace(output("git", "describe", "--always", "--dirty")), "unknown"),
		Settings: fmt.Sprintf("%v for each library in each case, as the mean of the middle half of %d shuffled rounds (at most %d on 100 MB and on files, and every third for a library that takes %v times as long as a peer), GOMAXPROCS=%d", d.Time, d.Rounds, hugeRounds, farBehind, max(d.Procs, 1)),
	}
	if d.Shrink > 1 {
		run.Settings += fmt.Sprintf(", large inputs cut to 1/%d of their stated size", d.Shrink)
	}
	for _, l := range d.Libraries {
		version := run.Commit
		if !strings.HasPrefix(l.Import, jinkModule+"/") {
			version = versionOf(l)
		}
		run.Libraries = append(run.Libraries, result.Library{Name: l.Name, About: l.About, Import: l.Import, Version: version})
	}
	return run
}

func versionOf(l library.Library) string {
	if l.Import == "" {
		return cmp.Or(strings.TrimSpace(output(l.Name, "--version")), "not installed")
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if strings.HasPrefix(l.Import+"/", dep.Path+"/") {
				return dep.Version
			}
		}
	}
	return runtime.Version()
}
