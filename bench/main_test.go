package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/report"
	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/runner"
	"github.com/jink-json/jink/bench/internal/suite"
)

func TestMain(m *testing.M) {
	runner.ServeIfWorker(append(library.All(), faulty()...))
	os.Exit(m.Run())
}

// TestEveryCase runs each case once for each library, untimed, with the large inputs cut down.
// A rival's fault is only logged: it is for the report to show.
func TestEveryCase(t *testing.T) {
	options := runner.Options{Libraries: linked(), Shrink: 500}
	if testing.Short() {
		options.Cases = regexp.MustCompile("/(web|tiny|strings|errors|patterns)/|/(StringUnicode|S3Event|SmallOne)")
	}
	measured, err := runner.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range measured.Cases {
		if c.Size == 0 {
			t.Errorf("%s: no library got it right", c.Name())
		}
		for _, cell := range c.Cells {
			if cell.Failure == "" {
				continue
			}
			t.Logf("%s in %s: %s", cell.Library, c.Name(), cell.Failure)
			if cell.Subject || strings.HasPrefix(cell.Library, "std") {
				t.Fail()
			}
		}
	}
}

// faulty returns libraries that are wrong on purpose, each named after the verdict that it deserves.
func faulty() []library.Library {
	digits := strings.NewReplacer(":1", ":2", ": 1", ": 2")
	wrong := library.Library{
		Name: "wrong", Family: library.V1,
		Marshal: func(v any) ([]byte, error) {
			text, err := json.Marshal(v)
			return []byte(digits.Replace(string(text))), err
		},
		Unmarshal:     func(text []byte, v any) error { return json.Unmarshal([]byte(digits.Replace(string(text))), v) },
		ReadNumber:    func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
		ReadStrict:    func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
		MarshalIndent: func(v any, _, _ string) ([]byte, error) { return json.Marshal(v) },
		Valid:         func([]byte) bool { return true },
		Compact:       func(dst, text []byte) ([]byte, error) { return append(dst, digits.Replace(string(text))...), nil },
	}
	failing := func(name string, fail func() error) library.Library {
		return library.Library{
			Name: name, Family: library.V1,
			Marshal:   func(any) ([]byte, error) { return nil, fail() },
			Unmarshal: func([]byte, any) error { return fail() },
		}
	}
	return []library.Library{
		wrong,
		failing("wrong-error", func() error { return errors.New("no") }),
		failing("crashed", func() error { panic("on purpose") }),
		failing("hung", func() error { time.Sleep(time.Hour); return nil }),
	}
}

func standard(t *testing.T) library.Library {
	t.Helper()
	std, ok := library.Find(library.All(), "std")
	if !ok {
		t.Fatal("there is no library named std")
	}
	return std
}

func TestFaultyLibrariesAreCaught(t *testing.T) {
	for _, test := range []struct {
		cases     string
		libraries []library.Library
		patience  time.Duration
	}{
		{"/web/User|^(de|en)code-raw/docs/Twitter", faulty()[:3], 0},
		{"^(decode-used|read-number|read-strict|encode-indent)/types/HTTPRequest", faulty()[:1], 0},
		{"^decode-struct/web/User", faulty()[3:], 5 * time.Second},
	} {
		measured, err := runner.Run(t.Context(), runner.Options{
			Libraries: append(slices.Clone(test.libraries), standard(t)), Cases: regexp.MustCompile(test.cases),
			Time: time.Millisecond, Rounds: 2, Patience: test.patience,
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range measured.Cases {
			for _, cell := range c.Cells {
				verdict, _, _ := strings.Cut(cell.Library, "-")
				if cell.Library == "std" && (!cell.Timed() || len(cell.Samples) != 2) {
					t.Errorf("%s: std was not timed beside the faulty libraries: %+v", c.Name(), cell)
				}
				if cell.Library != "std" && (cell.Timed() || !strings.HasPrefix(cell.Failure, verdict+":")) {
					t.Errorf("%s: %s was not caught: %+v", c.Name(), cell.Library, cell)
				}
			}
		}
	}
}

// The longest page comes from a run of everything in which jink loses every case.
func TestMainPageIsShortAndLinked(t *testing.T) {
	run := new(result.Run)
	run.Programs.List = slices.Repeat([]result.Program{{Plain: result.Usage{Time: 1}, Jink: result.Usage{Time: 1}}}, 6)
	for _, c := range suite.Cases(suite.Config{}) {
		measured := result.Case{Op: c.Op.Name, Set: c.Set, Input: c.Input, Text: c.Text, Size: 1}
		for _, l := range library.All() {
			cell := result.Cell{Library: l.Name, Family: string(l.Family), Subject: l.Subject, Unchecked: c.Unchecked(l), Time: 1, Peak: 1, Samples: []float64{1}}
			if l.Subject {
				cell.Time = 2
			}
			if c.Supports(l) {
				measured.Cells = append(measured.Cells, cell)
			}
		}
		run.Cases = append(run.Cases, measured)
	}
	for _, l := range library.All() {
		run.Libraries = append(run.Libraries, result.Library{Name: l.Name})
		for _, p := range probe.For(l, "suites") {
			run.Behaviour = append(run.Behaviour, p.Failed(l, probe.Yes)...)
		}
		run.Behaviour = append(run.Behaviour, result.Finding{Question: probe.BinarySize, Library: l.Name, Value: 1})
	}
	pages := report.New(run)
	lines := strings.Count(pages.Main, "\n")
	t.Log(lines, "lines")
	if lines > 350 {
		t.Error("the page is longer than 350 lines")
	}
	for _, c := range run.Cases {
		if name := c.Set + ".md"; !strings.Contains(pages.Details[name], "`"+c.Group()+"`") || !strings.Contains(pages.Main, report.DetailDir+"/"+name) {
			t.Errorf("the page does not lead to %s", c.Name())
		}
	}
	for _, c := range pages.Charts {
		if !strings.Contains(pages.Main, report.ChartDir+"/"+c.Name+".svg") {
			t.Errorf("the page lacks the chart %s", c.Name)
		}
	}
}

func TestEveryGroupHasCases(t *testing.T) {
	_, hasV2 := library.Find(library.All(), "std-v2")
	for _, g := range groups {
		admit := admitting([]group{g})
		if !slices.ContainsFunc(suite.Cases(suite.Config{}), func(c suite.Case) bool {
			return slices.ContainsFunc(library.All(), func(l library.Library) bool { return l.Subject && c.Supports(l) && admit(c.Name(), l.Name) })
		}) && (hasV2 || g.name != "coders" && g.name != "v2") {
			t.Errorf("the group %s times nothing of jink's", g.name)
		}
	}
}

func TestReportFromSavedResults(t *testing.T) {
	if testing.Short() {
		t.Skip("builds programs")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	t.Setenv("JINK_CACHE", t.TempDir())
	dir := t.TempDir()
	saved, first, again := filepath.Join(dir, "run.json"), filepath.Join(dir, "first.md"), filepath.Join(dir, "again.md")
	err := fullReport(t.Context(), []string{"-cases", "decode-struct/docs/StringUnicode", "-libs", "jink|std", "-time", "2ms",
		"-program-time", "0", "-program-rounds", "1", "-save", saved, "-o", first})
	if err := errors.Join(err, render(t.Context(), []string{"-from", saved, "-o", again})); err != nil {
		t.Fatal(err)
	}
	read := func(file string) string {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	if page := read(first); page != read(again) || !strings.Contains(page, "(charts/headline.svg)") {
		t.Errorf("the page lacks its chart, or differs when rendered again:\n%s", page)
	}
	if svg := read(filepath.Join(dir, "charts", "headline.svg")); !strings.Contains(svg, ">jink<") {
		t.Errorf("the chart has no bar for jink:\n%s", svg)
	}
	measured, err := result.Load(saved)
	if err != nil {
		t.Fatal(err)
	}
	if kept, _ := measured.Finding(probe.KeptField, "std"); kept.Value < 15 || kept.Value > 20 {
		t.Errorf("a 16-byte string of encoding/json's holds %s", kept.Answer)
	}
	checkPrograms(t, measured.Programs, read(first))
	for question, want := range map[string]string{
		probe.DecodeUTF8: "replaced", probe.DecodeNames: "last wins", probe.AfterSyntax: probe.Untouched,
		probe.MarshalerCheck: probe.Rejected, probe.SortedMaps: probe.Yes, probe.StreamsIn: "no", probe.Assembly: "0",
	} {
		if got, _ := measured.Finding(question, "std"); !strings.HasPrefix(got.Answer, want) {
			t.Errorf("%s: encoding/json's answer is %q, want %q", question, got.Answer, want)
		}
	}
}

// checkPrograms checks that the whole programs have their figures saved, and lead the page.
func checkPrograms(t *testing.T, programs result.Programs, page string) {
	t.Helper()
	if len(programs.List) != 6 || programs.Growth <= 0 {
		t.Fatalf("the saved programs are %+v", programs)
	}
	var terminal strings.Builder
	if err := report.TerminalPrograms(&terminal, programs); err != nil {
		t.Fatal(err)
	}
	for _, p := range programs.List {
		if min(p.Plain.Time, p.Jink.Time) <= 0 || runtime.GOOS == "linux" && min(p.Plain.Peak, p.Jink.Peak) <= 0 {
			t.Errorf("%+v lacks a figure", p)
		}
		if !regexp.MustCompile(`(?m)^` + p.Name + ` .*×`).MatchString(terminal.String()) {
			t.Errorf("%s has no ratio in\n%s", p.Name, &terminal)
		}
	}
	if first := strings.Split(page, "\n## ")[1]; !strings.HasPrefix(first, "Whole programs") || strings.Count(first, "× |") != len(programs.List) {
		t.Errorf("the first section is\n%s", first)
	}
}
