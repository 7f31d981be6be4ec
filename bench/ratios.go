package main

import (
	"context"
	"errors"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/jink-json/jink/bench/internal/report"
	"github.com/jink-json/jink/bench/internal/runner"
)

// ratios times only what decides json's ratio to its fastest peers, or to the standard library in patterns.
func ratios(ctx context.Context, args []string) error {
	s := settings{libs: ".*", Options: runner.Options{Time: 72 * time.Millisecond, Rounds: 9}}
	f := s.flags("ratios")
	ops := f.String("ops", "decode-struct,decode-any,encode-struct", "kinds of work, with commas between; patterns and errors have their own")
	sets := f.String("sets", "docs,tuning", "sets of inputs, with commas between")
	if err := s.parse(f, args); err != nil {
		return err
	}
	oneOf := func(list string) string { return "(?:" + strings.ReplaceAll(regexp.QuoteMeta(list), ",", "|") + ")" }
	s.Admit = admitting([]group{
		{cases: "^" + oneOf(*ops) + "/" + oneOf(*sets) + "/", libs: "jink|goccy|sonic"},
		{cases: "^(?:use|decode-failing)/" + oneOf(*sets) + "/", libs: andStandard},
	})
	measured, err := s.measure(ctx)
	if err != nil {
		return err
	}
	return errors.Join(report.TerminalRatios(os.Stdout, measured), jinkFailure(measured))
}
