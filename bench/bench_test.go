package main

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/runner"
	"github.com/jink-json/jink/bench/internal/suite"
)

// Benchmark runs the cases as Benchmark/op/set/input/library. Only the chosen ones load their input.
// The first-call cases are missing, since a process has few unseen types, and so are the
// libraries that need another build: pass -tags purego or set GOEXPERIMENT instead.
func Benchmark(b *testing.B) {
	dir := b.TempDir()
	config := suite.Config{Dir: dir, Command: filepath.Join(dir, "jink.exe")}
	for _, c := range suite.Cases(config) {
		for _, l := range linked() {
			if c.Cold || !c.Supports(l) {
				continue
			}
			b.Run(c.Name()+"/"+l.Name, func(b *testing.B) {
				if _, err := os.Stat(config.Command); err != nil && c.Command && l.Subject {
					if err := runner.BuildCommand(b.Context(), config.Command); err != nil {
						b.Fatal(err)
					}
				}
				benchmark(b, c, l)
			})
		}
	}
}

// linked returns the libraries that are in the test binary.
func linked() []library.Library {
	return slices.DeleteFunc(library.All(), func(l library.Library) bool { return l.Build != library.Build{} })
}

func benchmark(b *testing.B, c suite.Case, l library.Library) {
	task, err := c.Prepare(l)
	if err != nil {
		b.Fatal(err)
	}
	size, err := task.Check()
	if err != nil && l.Subject {
		b.Fatal("wrong:", err)
	} else if err != nil {
		b.Skip("wrong:", err)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	runtime.GC()
	if c.Parallel {
		var threads atomic.Int64
		b.ResetTimer()
		b.RunParallel(func(pb *testing.PB) {
			for i := int(threads.Add(61)); pb.Next(); i++ {
				if err := task.Run(i); err != nil {
					b.Error(err)
				}
			}
		})
		return
	}
	for i := 0; b.Loop(); i++ {
		if err := task.Run(i); err != nil {
			b.Fatal(err)
		}
	}
}
