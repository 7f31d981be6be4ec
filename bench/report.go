package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/report"
	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/runner"
)

func pageFlag(f *flag.FlagSet) *string {
	return f.String("o", filepath.Join("..", "docs", "performance.md"), "the page's `file`; the charts and the other pages go in folders beside it")
}

func fullReport(ctx context.Context, args []string) error {
	s := settings{libs: ".*", save: "results.json", Options: runner.Options{Time: 49 * time.Millisecond, Rounds: 7}}
	f := s.flags("report")
	page := pageFlag(f)
	s.programs.flags(f, "program-")
	f.BoolVar(&s.Behaviour, "behaviour", true, "run the probes of behaviour, source and binary size")
	f.StringVar(&s.Suites, "suites", os.Getenv("JINK_SUITES"), "the `folder` that holds JSONTestSuite/test_parsing (default $JINK_SUITES)")
	if err := s.parse(f, args); err != nil {
		return err
	}
	// Whatever can be wrong with the paths is found before the run rather than after it.
	if s.Suites != "" {
		if _, err := probe.SuiteFiles(s.Suites); err != nil {
			return err
		}
	} else if s.Behaviour {
		fmt.Fprintln(os.Stderr, "bench: neither -suites nor JINK_SUITES is set, so the report will have no JSONTestSuite tables")
	}
	if err := os.MkdirAll(filepath.Dir(*page), 0o755); err != nil {
		return err
	}
	measured, err := s.measure(ctx)
	if err != nil {
		return err
	}
	return errors.Join(writePage(ctx, measured, *page), jinkFailure(measured))
}

func render(ctx context.Context, args []string) error {
	f := flag.NewFlagSet("render", flag.ExitOnError)
	page := pageFlag(f)
	from := f.String("from", "results.json", "the `file` that -save wrote")
	if err := f.Parse(args); err != nil {
		return err
	}
	if f.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; the results are named with -from", f.Arg(0))
	}
	measured, err := result.Load(*from)
	if err != nil {
		return err
	}
	return writePage(ctx, measured, *page)
}

func writePage(ctx context.Context, measured *result.Run, file string) error {
	pages := report.New(measured)
	dir := filepath.Join(filepath.Dir(file), report.ChartDir)
	details := filepath.Join(filepath.Dir(file), report.DetailDir)
	if err := errors.Join(os.MkdirAll(dir, 0o755), os.MkdirAll(details, 0o755)); err != nil {
		return err
	}
	descriptions, err := json.Marshal(pages.Charts)
	if err != nil {
		return err
	}
	draw := exec.CommandContext(ctx, "go", "run", "github.com/jink-json/jink/bench/internal/chart/draw", dir)
	draw.Stdin, draw.Stderr = bytes.NewReader(descriptions), os.Stderr
	if err := draw.Run(); err != nil {
		return fmt.Errorf("drawing the charts: %w", err)
	}
	if err := os.WriteFile(file, []byte(pages.Main), 0o644); err != nil {
		return err
	}
	for name, text := range pages.Details {
		if err := os.WriteFile(filepath.Join(details, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote %s, %d more pages and %d charts.\n", file, len(pages.Details), len(pages.Charts))
	return nil
}
