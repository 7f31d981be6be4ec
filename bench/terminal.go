package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/report"
	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/runner"
	"github.com/jink-json/jink/bench/internal/suite"
)

// quick takes the names of groups, and then flags. -cases narrows the groups, and -libs replaces their libraries.
func quick(ctx context.Context, args []string) error {
	var names []string
	for len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		names, args = append(names, args[0]), args[1:]
	}
	chosen, err := chooseGroups(names)
	if err != nil {
		return err
	}
	s := settings{libs: ".*", Options: runner.Options{Time: 72 * time.Millisecond, Rounds: 9}}
	if err := s.parse(s.flags("quick"), args); err != nil {
		return err
	}
	if len(names) == 0 && s.cases != "" {
		chosen = []group{{libs: mainRivals + "|jink-slices|jink-v2|std-v2"}}
	}
	if s.libs != ".*" {
		for i := range chosen {
			chosen[i].libs = s.libs
		}
	}
	s.Admit = admitting(chosen)
	measured, err := s.measure(ctx)
	if err != nil {
		return err
	}
	return errors.Join(report.Terminal(os.Stdout, measured, false), jinkFailure(measured))
}

func run(ctx context.Context, args []string) error {
	s := settings{
		cases: "^(de|en)code-.*/docs/", libs: "jink|goccy|sonic",
		Options: runner.Options{Time: 400 * time.Millisecond, Rounds: 16},
	}
	f := s.flags("run")
	brief := f.Bool("brief", false, "print one line of MB/s for each case")
	if err := s.parse(f, args); err != nil {
		return err
	}
	measured, err := s.measure(ctx)
	if err != nil {
		return err
	}
	return errors.Join(report.Terminal(os.Stdout, measured, !*brief), jinkFailure(measured))
}

// jinkFailure makes a fault of jink's own show in the exit status. A rival's is only a finding.
func jinkFailure(measured *result.Run) error {
	for _, c := range measured.Cases {
		for _, cell := range c.Cells {
			if cell.Subject && cell.Failure != "" {
				return fmt.Errorf("%s failed in %s", cell.Library, c.Name())
			}
		}
	}
	return nil
}

func list(_ context.Context, args []string) error {
	if len(args) > 0 {
		return errors.New("list takes no arguments")
	}
	var names result.Run
	for _, c := range suite.Cases(suite.Config{}) {
		names.Cases = append(names.Cases, result.Case{Op: c.Op.Name, Set: c.Set, Input: c.Input})
	}
	fmt.Println("Cases:")
	for _, group := range names.Groups() {
		fmt.Printf("  %-26s", group[0].Group()+"/")
		for _, c := range group {
			fmt.Print(" ", c.Input)
		}
		fmt.Println()
	}
	fmt.Println("Groups for quick:\n ", groupNames())
	fmt.Println("Libraries:")
	for _, l := range library.All() {
		fmt.Printf("  %-15s %-36s %s\n", l.Name, l.Import, l.About)
	}
	return nil
}
