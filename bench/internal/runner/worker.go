package runner

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/suite"
)

// workerVariable names, in a worker's environment, the library that it runs.
const workerVariable = "JINK_BENCH_WORKER"

// A request asks a worker to run a probe, to prepare a case, or else to time the prepared case.
// It travels as gob, which leaves the JSON packages' caches alone.
type request struct {
	Probe, Suites string

	Case    string
	Config  suite.Config
	Procs   int
	Untimed bool

	Duration time.Duration
}

type reply struct {
	Failure  string
	Findings []result.Finding
	Size     int
	Calls    int // the limit on calls, if any
	Peak     uint64
	Sample   sample
}

// ServeIfWorker turns the process into a worker if it was started as one, and then never returns.
// Every main and TestMain that uses a Runner must call it first.
func ServeIfWorker(libraries []library.Library) {
	name := os.Getenv(workerVariable)
	if name == "" {
		return
	}
	out := os.Stdout
	os.Stdout = os.Stderr // some libraries print warnings
	l, ok := library.Find(libraries, name)
	if !ok {
		fmt.Fprintln(os.Stderr, "this binary has no library named", name)
		os.Exit(2)
	}
	if err := (&server{library: l}).serve(os.Stdin, out); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	os.Exit(0)
}

type server struct {
	library library.Library
	timer   timer
}

func (s *server) serve(in io.Reader, out io.Writer) error {
	requests, replies := gob.NewDecoder(in), gob.NewEncoder(out)
	for {
		var req request
		if err := requests.Decode(&req); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		var rep reply
		var err error
		switch {
		case req.Probe != "":
			rep.Findings, err = probe.Run(req.Probe, s.library, req.Suites)
		case req.Case != "":
			rep, err = s.prepare(req)
		default:
			rep.Sample, err = s.timer.sample(req.Duration)
		}
		if err != nil {
			rep = reply{Failure: "wrong: " + oneLine(err.Error())}
		}
		if err := replies.Encode(rep); err != nil {
			return err
		}
	}
}

// oneLine makes a library's message fit for a table.
func oneLine(message string) string {
	printable := func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}
	return fmt.Sprintf("%.160s", strings.Map(printable, message))
}

// prepare loads a case, checks the library's answer, and warms it up.
func (s *server) prepare(req request) (rep reply, err error) {
	s.timer = timer{}
	if err := useOneCore(false); err != nil {
		return rep, err
	}
	cases := suite.Cases(req.Config)
	i := slices.IndexFunc(cases, func(c suite.Case) bool { return c.Name() == req.Case })
	if i < 0 {
		return rep, errors.New("no case is named " + req.Case)
	}
	c := cases[i]
	procs, threads := max(req.Procs, s.library.Procs), 1
	if c.Parallel {
		procs, threads = runtime.NumCPU(), runtime.NumCPU()
	}
	runtime.GOMAXPROCS(procs)

	// Collecting seldom makes the untimed part shorter. Huge cases could not afford the memory.
	percent := debug.SetGCPercent(400)
	if c.Huge {
		debug.SetGCPercent(percent)
	}
	task, err := c.Prepare(s.library)
	if err == nil {
		rep.Size, err = task.Check()
	}
	debug.SetGCPercent(percent)
	if err != nil || req.Untimed {
		return rep, err
	}

	s.timer = timer{task: task, threads: threads, single: c.Cold}
	rep.Calls = task.Calls
	switch {
	case task.PeakMemory != nil:
		rep.Peak, err = task.PeakMemory()
	case c.Set == "rows":
		rep.Peak, err = peakHeap(task)
	default:
		collect()
	}
	// Measuring the peak changes GOMAXPROCS, which empties pools, so even a huge table needs this.
	if err == nil && !c.Cold && (!c.Huge || c.Set == "rows") {
		_, err = s.timer.sample(req.Duration)
	}
	if err == nil {
		err = useOneCore(procs == 1 && c.Set != "files") // commands may use every core
	}
	return rep, err
}
