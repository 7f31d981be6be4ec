package runner

import (
	"context"
	"slices"

	"github.com/jink-json/jink/bench/internal/probe"
	"github.com/jink-json/jink/bench/internal/result"
)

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
			rep := worker.ask(request{Probe: p.Name, Suites: d.Suites}, d.Patience)
			if rep.Failure != "" {
				rep.Findings = p.Failed(l, rep.Failure)
			}
			for _, f := range rep.Findings {
				f.Library = l.Name // another binary may know it by another name
				findings = append(findings, f)
			}
		}
		d.stopWorkers()
		built, err := probe.Build(d.ctx, l, d.config.Dir)
		if err != nil {
			return nil, err
		}
		findings = slices.Concat(findings, built)
	}
	return findings, context.Cause(d.ctx)
}
