package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/runner"
)

// programs compares whole programs built by go and by "jink go".
func programs(ctx context.Context, args []string) error {
	f := flag.NewFlagSet("programs", flag.ExitOnError)
	length := f.Duration("time", time.Second, "how long each run lasts")
	rounds := f.Int("rounds", 7, "how many times each build runs")
	if err := f.Parse(args); err != nil || f.NArg() > 0 || *rounds < 1 {
		return errors.New("programs takes only -time and a positive -rounds")
	}
	return comparePrograms(ctx, os.Stdout, *length, *rounds)
}

// A programBuild is one of the two binaries, with its figures for the current program.
type programBuild struct {
	file         string
	size         int64
	times, peaks []float64
}

func comparePrograms(ctx context.Context, out io.Writer, length time.Duration, rounds int) error {
	dir, err := os.MkdirTemp("", "jink-programs")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	command := filepath.Join(dir, "jink.exe")
	if err := runner.BuildCommand(ctx, command); err != nil {
		return err
	}
	plain, err := buildPrograms(ctx, filepath.Join(dir, "plain.exe"), "go")
	if err != nil {
		return err
	}
	jink, err := buildPrograms(ctx, filepath.Join(dir, "with-jink.exe"), command, "go")
	if err != nil {
		return err
	}
	names, err := outputOf(ctx, plain.file)
	if err != nil {
		return err
	}

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Program\tStep, go\tStep, jink go\tSpeed\tPeak, go\tPeak, jink go\tMemory")
	for name := range strings.FieldsSeq(names) {
		if err := runProgram(ctx, name, []*programBuild{plain, jink}, length, rounds); err != nil {
			return err
		}
		before, after := middle(plain.times), middle(jink.times)
		fmt.Fprintf(table, "%s\t%s\t%s\t%.2f×\t", name, result.Nanoseconds(before), result.Nanoseconds(after), before/after)
		if before, after = middle(plain.peaks), middle(jink.peaks); before > 0 {
			fmt.Fprintf(table, "%s\t%s\t%.2f×", result.Bytes(before), result.Bytes(after), after/before)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintf(table, "\nThe binary grows by %s.\n", result.Bytes(float64(jink.size-plain.size)))
	return table.Flush()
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
