package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/runner"
)

// settings are the flags of the commands that measure. Their first values are the defaults.
type settings struct {
	cases, libs, save string
	command           string          // as the report quotes it
	programs          programSettings // with no rounds, whole programs are left out
	runner.Options
}

func (s *settings) flags(command string) *flag.FlagSet {
	f := flag.NewFlagSet(command, flag.ExitOnError)
	f.StringVar(&s.cases, "cases", s.cases, "`regexp` found anywhere in a case's name, such as decode-struct/docs/TwitterStatus")
	f.StringVar(&s.libs, "libs", s.libs, "`regexp` that matches the whole of a library's name")
	f.DurationVar(&s.Time, "time", s.Time, "time for each library in each case")
	f.IntVar(&s.Rounds, "rounds", s.Rounds, "number of turns into which that time is cut")
	f.IntVar(&s.Procs, "procs", 1, "GOMAXPROCS; with 1, all of the collector's work is in the time")
	f.IntVar(&s.Shrink, "shrink", 1, "divide the inputs of a megabyte and more by `n`, to try things out")
	f.StringVar(&s.save, "save", s.save, "write the results to this JSON `file`")
	return f
}

// measure does the run that the parsed flags ask for.
func (s *settings) measure(ctx context.Context) (*result.Run, error) {
	// These go first, so that a failure to build them costs no long run.
	var programs result.Programs
	start := time.Now()
	if s.programs.rounds > 0 {
		fmt.Fprintln(os.Stderr, "building and running whole programs")
		var err error
		if programs, err = s.programs.measure(ctx); err != nil {
			return nil, err
		}
	}
	progress, finish := newProgress(os.Stderr)
	s.Progress = progress
	measured, err := runner.Run(ctx, s.Options)
	finish()
	if err != nil {
		return nil, err
	}
	measured.Command, measured.Programs, measured.Seconds = s.command, programs, time.Since(start).Seconds()
	if s.save != "" {
		if err := measured.Save(s.save); err != nil {
			fmt.Fprintln(os.Stderr, "bench: the results were not saved:", err) // but they can still be shown
		}
	}
	return measured, nil
}

func (s *settings) parse(f *flag.FlagSet, args []string) (err error) {
	if err := f.Parse(args); err != nil {
		return err
	}
	if f.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; filters are given with -cases and -libs", f.Arg(0))
	}
	// Only the flags that change the figures are quoted: the others name files of one machine.
	s.command = "go -C bench run . " + f.Name()
	f.Visit(func(set *flag.Flag) {
		if !slices.Contains([]string{"o", "save", "suites"}, set.Name) {
			s.command += fmt.Sprintf(" -%s='%s'", set.Name, set.Value)
		}
	})
	if s.Time <= 0 || s.Rounds < 1 || s.Procs < 1 || s.Shrink < 1 {
		return errors.New("-time, -rounds, -procs and -shrink must be above zero")
	}
	if s.Cases, err = regexp.Compile(s.cases); err != nil {
		return fmt.Errorf("-cases: %w", err)
	}
	libs, err := regexp.Compile("^(?:" + s.libs + ")$")
	if err != nil {
		return fmt.Errorf("-libs: %w", err)
	}
	s.Libraries = slices.DeleteFunc(library.All(), func(l library.Library) bool { return !libs.MatchString(l.Name) })
	if len(s.Libraries) == 0 {
		return fmt.Errorf("-libs %q matches no library; the list command shows their names", s.libs)
	}
	return nil
}

// newProgress reports steps on one line of a terminal, or else on a new line every ten seconds.
func newProgress(w *os.File) (progress func(step string, done, total int), finish func()) {
	start := time.Now()
	line := func(step string, done, total int) string {
		return fmt.Sprintf("[%d/%d, %v] %s", done+1, total, time.Since(start).Round(time.Second), step)
	}
	if info, err := w.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		const erase = "\r\x1b[K"
		return func(step string, done, total int) { fmt.Fprint(w, erase, line(step, done, total)) }, func() { fmt.Fprint(w, erase) }
	}
	last := start
	return func(step string, done, total int) {
		if time.Since(last) >= 10*time.Second {
			last = time.Now()
			fmt.Fprintln(w, line(step, done, total))
		}
	}, func() {}
}
