package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jink-json/jink/bench/internal/report"
	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/runner"
)

// programSettings are the flags of the comparison of whole programs.
type programSettings struct {
	time   time.Duration
	rounds int
}

func (s *programSettings) flags(f *flag.FlagSet, prefix string) {
	f.DurationVar(&s.time, prefix+"time", 500*time.Millisecond, "how long each run of a whole program lasts")
	f.IntVar(&s.rounds, prefix+"rounds", 5, "how many times each build of a whole program runs")
}

// programs compares whole programs built by go and by "jink go".
func programs(ctx context.Context, args []string) error {
	var s programSettings
	f := flag.NewFlagSet("programs", flag.ExitOnError)
	s.flags(f, "")
	if err := f.Parse(args); err != nil || f.NArg() > 0 || s.rounds < 1 {
		return errors.New("programs takes only -time and a positive -rounds")
	}
	measured, err := s.measure(ctx)
	if err != nil {
		return err
	}
	return report.TerminalPrograms(os.Stdout, measured)
}

// A programBuild is one of the two binaries, with its figures for the current program.
type programBuild struct {
	file         string
	size         int64
	times, peaks []float64
}

func (b *programBuild) usage() result.Usage {
	return result.Usage{Time: middle(b.times), Peak: middle(b.peaks)}
}

func (s programSettings) measure(ctx context.Context) (measured result.Programs, _ error) {
	dir, err := os.MkdirTemp("", "jink-programs")
	if err != nil {
		return measured, err
	}
	defer os.RemoveAll(dir)
	command := filepath.Join(dir, "jink.exe")
	if err := runner.BuildCommand(ctx, command); err != nil {
		return measured, err
	}
	plain, err := buildPrograms(ctx, filepath.Join(dir, "plain.exe"), "go")
	if err != nil {
		return measured, err
	}
	jink, err := buildPrograms(ctx, filepath.Join(dir, "with-jink.exe"), command, "go")
	if err != nil {
		return measured, err
	}
	names, err := outputOf(ctx, plain.file)
	if err != nil {
		return measured, err
	}

	measured.Growth = jink.size - plain.size
	measured.Settings = fmt.Sprintf("the median of %d × %v, in shuffled turns", s.rounds, s.time)
	for name := range strings.FieldsSeq(names) {
		if err := runProgram(ctx, name, []*programBuild{plain, jink}, s.time, s.rounds); err != nil {
			return measured, err
		}
		measured.List = append(measured.List, result.Program{Name: name, Plain: plain.usage(), Jink: jink.usage()})
	}
	return measured, nil
}

func buildPrograms(ctx context.Context, file string, goCommand ...string) (*programBuild, error) {
	if _, err := outputOf(ctx, append(goCommand, "build", "-o", file, "github.com/jink-json/jink/bench/internal/programs")...); err != nil {
		return nil, err
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	return &programBuild{file: file, size: info.Size()}, nil
}

// runProgram has the builds take turns, in a new order each round. Their results must agree.
func runProgram(ctx context.Context, name string, builds []*programBuild, length time.Duration, rounds int) error {
	checksums := map[uint32]bool{}
	for _, b := range builds {
		b.times, b.peaks = nil, nil
	}
	for range rounds {
		for _, i := range rand.Perm(len(builds)) {
			b := builds[i]
			line, err := outputOf(ctx, b.file, name, length.String())
			if err != nil {
				return err
			}
			var step, peak float64
			var checksum uint32
			if _, err := fmt.Sscan(line, &step, &peak, &checksum); err != nil {
				return fmt.Errorf("%s printed %q: %w", name, line, err)
			}
			b.times, b.peaks, checksums[checksum] = append(b.times, step), append(b.peaks, peak), true
		}
	}
	if len(checksums) > 1 {
		return fmt.Errorf("the two builds of %s give different results", name)
	}
	return nil
}

func outputOf(ctx context.Context, line ...string) (string, error) {
	cmd := exec.CommandContext(ctx, line[0], line[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "JINK_MODE=on"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(line, " "), err)
	}
	return string(out), nil
}

func middle(figures []float64) float64 { return slices.Sorted(slices.Values(figures))[len(figures)/2] }
