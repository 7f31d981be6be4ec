//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/internal/testkit"
)

// peakReader notes the peak memory of the command that reads it, just before
// the end. The figure from wait(2) would include this process's own memory.
type peakReader struct {
	io.Reader
	cmd   *exec.Cmd
	ready chan struct{}
	kB    int
}

func (r *peakReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err == io.EOF {
		<-r.ready
		r.kB = peakKB(r.cmd)
	}
	return n, err
}

func peakKB(cmd *exec.Cmd) (kB int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	if m := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); m != nil {
		kB, _ = strconv.Atoi(string(m[1]))
	}
	return kB
}

func TestConstantMemory(t *testing.T) {
	if testing.Short() || testkit.Race {
		t.Skip("reads 48 MB for each command")
	}
	needCommand(t)
	const maxKB, tries = 32_000, 3 // on a busy machine, the collector lags now and then
	record := `{"id":1,"text":"` + strings.Repeat("x", 980) + `"}`
	for _, args := range []string{"valid", "compact", "fmt", "convert -t ndjson", "valid -l", "compact -l", "fmt -l", "query -l $.id", "convert -l",
		"convert -t yaml", "convert -l -t csv", "filter @.id", "filter -l @.id", "set -l /id 2"} {
		kB := math.MaxInt
		for try := 0; try < tries && kB > maxKB; try++ {
			cmd := exec.Command("jink", strings.Fields(args)...)
			in := &peakReader{Reader: testkit.Repeat("[", record+",", 48000, "0]"), cmd: cmd, ready: make(chan struct{})}
			if strings.Contains(args, "-l") {
				in.Reader = testkit.Repeat("", record+"\n", 48000, "")
			}
			cmd.Stdin = in
			err := cmd.Start()
			close(in.ready)
			if err = errors.Join(err, cmd.Wait()); err != nil {
				t.Fatalf("%s: %v", args, err)
			}
			kB = in.kB
		}
		if kB == 0 || kB > maxKB {
			t.Errorf("%s: peak of %d kB", args, kB)
		}
	}
}

// The peak is read while the command waits for its output to be taken.
func TestDiffMemory(t *testing.T) {
	if testing.Short() || testkit.Race {
		t.Skip("compares two files of 11 MB")
	}
	needCommand(t)
	const rows, shift = 100000, 2000
	size := 0
	save := func(first int) string {
		text := []byte("[")
		for i := first; i < first+rows; i++ {
			text = fmt.Appendf(text, `{"id":%d,"customer":{"name":"User %[1]d"},"tags":["a","b"],"note":"left at the front desk of building 7"},`, i)
		}
		size += len(text)
		return writeFile(t, t.TempDir(), string(text)+"0]")
	}
	cmd := exec.Command("jink", "diff", save(0), save(shift))
	stdout, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	patch := bufio.NewReader(stdout)
	_, err = patch.Peek(1)
	kB := peakKB(cmd)
	text, readErr := io.ReadAll(patch)
	operations := strings.Count(string(text), `"op"`)
	if err = errors.Join(err, readErr, cmd.Wait()); err != nil || kB == 0 || kB<<10 > 5*size || operations != 2*shift {
		t.Errorf("%d operations, with a peak of %d kB for %d bytes: %v", operations, kB, size, err)
	}
}

func TestFullDisk(t *testing.T) {
	needCommand(t)
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range []string{"compact", "compact -l", "version"} {
		var stderr strings.Builder
		cmd := exec.Command("jink", strings.Fields(args)...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = testkit.Repeat("[", "1,", 50000, "1]"), full, &stderr
		if err := cmd.Run(); cmd.ProcessState.ExitCode() != int(cli.Trouble) || strings.Count(stderr.String(), "no space") != 1 {
			t.Errorf("%s: %v, %q", args, err, stderr.String())
		}
	}
}

// onTerminal returns what a command shows on a new pseudo-terminal.
func onTerminal(t *testing.T, cmd *exec.Cmd) string {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer screen.Close()
	n, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	if err = errors.Join(err, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)); err != nil {
		t.Skip(err)
	}
	tty, err := os.OpenFile(filepath.Join("/dev/pts", fmt.Sprint(n)), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	cmd.Stdout, cmd.Stderr = tty, tty
	_ = cmd.Run() // some inputs are bad on purpose
	tty.Close()
	shown, _ := io.ReadAll(screen) // it ends in an error, as the terminal is closed
	return string(shown)
}

func TestColorOnTerminal(t *testing.T) {
	needCommand(t)
	for _, text := range []string{`[true]`, `[true x]`} {
		for env, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
			cmd := exec.Command("jink", "compact")
			cmd.Stdin, cmd.Env = strings.NewReader(text), append(os.Environ(), "TERM=xterm", "NO_COLOR=", env)
			if shown := onTerminal(t, cmd); strings.Contains(shown, "\x1b[") != want || !strings.Contains(shown, "true") {
				t.Errorf("%s with %s: %q", text, env, shown)
			}
		}
	}
}
