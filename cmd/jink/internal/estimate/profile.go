package estimate

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/google/pprof/profile"
)

const (
	maxProfileBytes = 64 << 20 // once decompressed
	maxFrames       = 1024     // of a stack; Go keeps fewer
	minSamples      = 100      // with fewer, chance moves a share by over ten points
)

const howToProfile = `take one from /debug/pprof/profile?seconds=30, or with "go test -cpuprofile"`

// A sample is a stack, and the seconds of CPU time that were spent in it.
type sample struct {
	stack   stack
	seconds float64
}

// A cpuProfile is a profile that an estimate can rest on.
type cpuProfile struct {
	samples []sample
	count   int64 // of the times that the profiler looked
}

// parse reads a CPU profile, or says what else data is.
func parse(data []byte) (*cpuProfile, error) {
	p, err := parseAnyProfile(data)
	if err != nil {
		return nil, err
	}
	column := func(name string) int {
		return slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == name })
	}
	counts, nanoseconds := column("samples"), column("cpu")
	switch {
	case column("alloc_space") >= 0 || column("inuse_space") >= 0 || column("space") >= 0:
		return nil, errors.New("this is a heap profile, not a CPU profile; " + howToProfile)
	case column("contentions") >= 0:
		return nil, errors.New("this is a block or mutex profile, not a CPU profile; " + howToProfile)
	case len(p.SampleType) == 0:
		return nil, errNoProfile
	case nanoseconds < 0:
		return nil, fmt.Errorf("this is a profile of %q, not a CPU profile; %s", p.SampleType[len(p.SampleType)-1].Type, howToProfile)
	}

	var cpu cpuProfile
	functions := map[*profile.Function]*function{}
	for _, s := range p.Sample {
		if slices.Min(s.Value) < 0 {
			return nil, errors.New("this is the difference of two profiles; give one of them")
		}
		if s.Value[nanoseconds] == 0 {
			continue
		}
		cpu.samples = append(cpu.samples, sample{stackOf(s, functions), float64(s.Value[nanoseconds]) / 1e9})
		if counts >= 0 {
			cpu.count += min(s.Value[counts], 1<<31)
		} else {
			cpu.count += min(s.Value[nanoseconds]/max(p.Period, 1), 1<<31)
		}
	}
	switch {
	case cpu.count == 0:
		return nil, errors.New("the profile is empty: it has no samples; take one while the program is busy")
	case cpu.count < minSamples:
		return nil, fmt.Errorf("too few samples: the profile has %d, and an estimate needs %d; profile for longer, or under more load", cpu.count, minSamples)
	case slices.ContainsFunc(slices.Collect(maps.Values(functions)), (*function).verifies):
		return nil, errors.New("the profile was taken under JINK_MODE=verify, which repeats calls; take one with JINK_MODE=off")
	case len(functions) == 0:
		return nil, errors.New("the profile has no names of functions; " + howToProfile)
	}
	return &cpu, nil
}

var errNoProfile = errors.New("this is not a pprof profile, or it is damaged; " + howToProfile)

func parseAnyProfile(data []byte) (*profile.Profile, error) {
	// The profile package would decompress with no limit.
	if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if data, err = io.ReadAll(io.LimitReader(unzipped, maxProfileBytes+1)); err != nil {
			return nil, fmt.Errorf("the file is cut off or damaged: %w", err)
		}
	}
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty; a program writes its CPU profile only when profiling stops")
	case len(data) > maxProfileBytes:
		return nil, fmt.Errorf("the file holds over %d MiB, which is too large for a CPU profile", maxProfileBytes>>20)
	case bytes.HasPrefix(data, []byte("heap profile:")):
		return nil, errors.New("this is a heap profile as text, not a CPU profile; " + howToProfile)
	case bytes.HasPrefix(data, []byte("go 1.")) && bytes.Contains(data[:min(len(data), 16)], []byte(" trace")):
		return nil, errors.New("this is an execution trace, not a CPU profile; " + howToProfile)
	}
	p, err := profile.ParseUncompressed(data)
	if err != nil || p.CheckValid() != nil {
		return nil, errNoProfile
	}
	return p, nil
}

// stackOf lists a sample's functions, inlined ones included. known holds those met so far.
func stackOf(s *profile.Sample, known map[*profile.Function]*function) (frames stack) {
	for _, location := range s.Location {
		for _, line := range location.Line {
			if len(frames) == maxFrames {
				return frames
			}
			if line.Function == nil || line.Function.Name == "" {
				continue
			}
			if known[line.Function] == nil {
				known[line.Function] = parseFunction(line.Function.Name)
			}
			frames = append(frames, known[line.Function])
		}
	}
	return frames
}
