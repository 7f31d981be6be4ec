// Package runner times the cases. Each library runs in a worker process of its
// own, so it has its own heap, pays for its own garbage, and can crash alone.
// The driver gives the workers short turns, one after another, round by round.
package runner

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
	"github.com/jink-json/jink/bench/internal/suite"
)

// Options say what to run and for how long.
type Options struct {
	Libraries []library.Library
	Cases     *regexp.Regexp                      // nil: all
	Admit     func(caseName, library string) bool // narrows Cases and Libraries to some of their pairs; nil: all
	Time      time.Duration                       // for each library in each case; 0 only checks the results
	Rounds    int
	Procs     int  // GOMAXPROCS of the workers
	Shrink    int  // see suite.Config
	Behaviour bool // run the probes too
	Suites    string
	Patience  time.Duration // how long a worker may take over one request; 0 means three minutes
	Progress  func(step string, done, total int)
}

// hugeRounds limits the rounds of a case in which a single call overruns the time.
const hugeRounds = 3

// A library that takes farBehind times as long as a peer cannot be the fastest peer, so it runs in
// only one of every fewerRounds rounds. That leaves time for more rounds of the others.
const farBehind, fewerRounds = 1.5, 3

type driver struct {
	Options
	ctx      context.Context
	config   suite.Config
	binaries map[library.Build]string
	workers  map[string]*process
}

// Run measures the chosen cases and libraries.
func Run(ctx context.Context, o Options) (*result.Run, error) {
	start := time.Now()
	dir, err := os.MkdirTemp("", "jink-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	d := &driver{
		Options: o, ctx: ctx, config: suite.Config{Shrink: o.Shrink, Dir: dir, Command: executable(dir, "jink")},
		binaries: map[library.Build]string{}, workers: map[string]*process{},
	}
	defer d.stopWorkers()
	if d.Patience == 0 {
		d.Patience = 3 * time.Minute
	}
	if d.Progress == nil {
		d.Progress = func(string, int, int) {}
	}

	cases := slices.DeleteFunc(suite.Cases(d.config), func(c suite.Case) bool {
		return o.Cases != nil && !o.Cases.MatchString(c.Name()) || len(d.entrants(c)) == 0
	})
	if len(cases) == 0 {
		return nil, errors.New("the filters leave no case that a chosen library supports; the list command shows the names")
	}
	// A library that takes part in nothing needs no binary.
	if d.Admit != nil {
		d.Libraries = slices.DeleteFunc(slices.Clone(d.Libraries), func(l library.Library) bool {
			return !slices.ContainsFunc(cases, func(c suite.Case) bool { return d.Admit(c.Name(), l.Name) })
		})
	}
	if err := d.build(cases); err != nil {
		return nil, err
	}
	run := d.describe()
	for i, c := range cases {
		d.Progress(c.Name(), i, len(cases))
		// New processes for each input keep earlier types' plans and compiled code out of the heap.
		if i > 0 && c.Input != cases[i-1].Input && o.Time > 0 {
			d.stopWorkers()
		}
		measured, err := d.measure(c)
		if err != nil {
			return nil, err
		}
		run.Cases = append(run.Cases, measured)
	}
	d.stopWorkers()
	if o.Behaviour {
		if run.Behaviour, err = d.probe(); err != nil {
			return nil, err
		}
	}
	run.Seconds = time.Since(start).Seconds()
	return run, nil
}

// entrants returns the libraries that take part in c.
func (d *driver) entrants(c suite.Case) []library.Library {
	return slices.DeleteFunc(slices.Clone(d.Libraries), func(l library.Library) bool {
		return !c.Supports(l) || d.Admit != nil && !d.Admit(c.Name(), l.Name)
	})
}

func (d *driver) measure(c suite.Case) (result.Case, error) {
	libraries := d.entrants(c)
	workers := make([]*process, len(libraries))
	measured := result.Case{Op: c.Op.Name, Set: c.Set, Input: c.Input, Text: c.Text}
	for i, l := range libraries {
		var err error
		if workers[i], err = d.worker(l); err != nil {
			return measured, err
		}
		measured.Cells = append(measured.Cells, result.Cell{
			Library: l.Name, Family: string(l.Family), Subject: l.Subject, Unchecked: c.Unchecked(l),
		})
	}

	rounds := max(d.Rounds, 1)
	turn := d.Time / time.Duration(rounds)
	prepared := make([]reply, len(workers))
	inParallel(len(workers), func(i int) {
		if d.ctx.Err() == nil {
			prepared[i] = workers[i].ask(request{Case: c.Name(), Config: d.config, Procs: max(d.Procs, 1), Untimed: d.Time == 0, Duration: turn / 2}, d.Patience)
		}
	})
	for i, rep := range prepared {
		measured.Cells[i].Failure, measured.Cells[i].Peak = rep.Failure, rep.Peak
		if measured.Size == 0 {
			measured.Size = rep.Size
		}
		if rep.Calls > 0 {
			rounds = rep.Calls
		}
	}
	if c.Huge {
		rounds = min(rounds, hugeRounds)
	}
	if d.Time > 0 {
		d.takeTurns(measured.Cells, workers, rounds, turn)
	}
	return measured, context.Cause(d.ctx)
}

// takeTurns fills in the cells' figures. Each round has a new order, so that nobody always follows the same neighbour.
func (d *driver) takeTurns(cells []result.Cell, workers []*process, rounds int, turn time.Duration) {
	totals := make([]sample, len(cells))
	for round := range rounds {
		for _, i := range rand.Perm(len(cells)) {
			if cells[i].Failure != "" || d.ctx.Err() != nil || round%fewerRounds != 0 && isFarBehind(cells[i], cells) {
				continue
			}
			rep := workers[i].ask(request{Duration: turn}, d.Patience+turn)
			if cells[i].Failure = rep.Failure; rep.Failure != "" {
				cells[i].Samples = nil
				continue
			}
			cells[i].Samples = append(cells[i].Samples, float64(rep.Sample.Elapsed)/float64(rep.Sample.Calls))
			totals[i].Calls += rep.Sample.Calls
			totals[i].Bytes += rep.Sample.Bytes
			totals[i].Allocs += rep.Sample.Allocs
		}
	}
	for i, total := range totals {
		cell := &cells[i]
		if len(cell.Samples) == 0 {
			continue
		}
		cell.Bytes, cell.Allocs = float64(total.Bytes)/float64(total.Calls), float64(total.Allocs)/float64(total.Calls)
		cell.Time = result.MiddleMean(cell.Samples)
	}
}

func isFarBehind(cell result.Cell, all []result.Cell) bool {
	return len(cell.Samples) > 0 && !cell.Subject && slices.ContainsFunc(all, func(other result.Cell) bool {
		return len(other.Samples) > 0 && result.Peers(result.Case{}, cell, other) && slices.Min(cell.Samples) > farBehind*slices.Min(other.Samples)
	})
}

// worker returns l's process, starting one if there is none or it has died.
func (d *driver) worker(l library.Library) (*process, error) {
	if p := d.workers[l.Name]; p != nil && !p.dead {
		return p, nil
	}
	name := l.Name
	if l.Build.As != "" {
		name = l.Build.As
	}
	p, err := startProcess(d.binaries[buildOf(l)], name)
	if err != nil {
		return nil, fmt.Errorf("starting the worker for %s: %w", l.Name, err)
	}
	d.workers[l.Name] = p
	return p, nil
}

func (d *driver) stopWorkers() {
	for _, p := range d.workers {
		p.stop()
	}
	clear(d.workers)
}

// inParallel calls work for 0 to n-1, on as many goroutines as there are cores.
func inParallel(n int, work func(i int)) {
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.NumCPU())
	for i := range n {
		slots <- struct{}{}
		group.Go(func() {
			work(i)
			<-slots
		})
	}
	group.Wait()
}
