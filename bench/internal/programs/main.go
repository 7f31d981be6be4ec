// Programs holds whole programs that know nothing of jink, for "bench programs"
// to build with and without it.
//
// It runs the program named by its first argument for as long as the second says.
// Then it prints the nanoseconds that one step took, the most memory that it has
// had (0 where there is no /proc), and a checksum of its first step's result.
package main

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"time"
)

// Each function sets a program up, and returns its step.
var programs = map[string]func() (step func() any){
	"api":     api,
	"archive": archive,
	"handler": handler,
	"logs":    logs,
	"metrics": metrics,
	"schema":  schema,
}

func main() {
	if len(os.Args) != 3 || programs[os.Args[1]] == nil {
		fmt.Println(strings.Join(slices.Sorted(maps.Keys(programs)), " "))
		return
	}
	length := must(time.ParseDuration(os.Args[2]))
	step := programs[os.Args[1]]()
	checksum := crc32.ChecksumIEEE(must(json.Marshal(step())))
	steps, start := int64(0), time.Now()
	for ; steps == 0 || time.Since(start) < length; steps++ {
		step()
	}
	fmt.Println(time.Since(start).Nanoseconds()/steps, peakMemory(), checksum)
}

func peakMemory() (size uint64) {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(rest, &size)
	return size << 10
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
