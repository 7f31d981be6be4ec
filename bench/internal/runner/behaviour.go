package runner

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/result"
)

// probePatience is short because a probe takes a second at most, and one library hangs in JSONTestSuite.
const probePatience = 10 * time.Second

// probe asks every library every question. Those that run its code are asked in its worker.
func (d *driver) probe() ([]result.Finding, error) {
	var findings []result.Finding
	for i, l := range d.Libraries {
		d.Progress("probing "+l.Name, i, len(d.Libraries))
		for _, p := range probe.For(l, d.Suites) {
			worker, err := d.worker(l)
			if err != nil {
				return nil, err
			}
			rep := worker.ask(request{Probe: p.Name, Suites: d.Suites}, probePatience)
			if rep.Failure != "" {
				rep.Findings = p.Failed(l, rep.Failure)
			}
			for _, f := range rep.Findings {
				f.Library = l.Name // another binary may know it by another name
				findings = append(findings, f)
			}
		}
		d.stopWorkers()
		if strings.HasSuffix(l.Name, "-slices") {
			continue // it has the source of the library that it is made from
		}
		built, err := probe.Build(d.ctx, l, d.config.Dir)
		if err != nil {
			return nil, err
		}
		findings = slices.Concat(findings, built)
	}
	return findings, context.Cause(d.ctx)
}
