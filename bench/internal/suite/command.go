package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// commandFor returns l's command for job, or nil if it has none or it is not installed.
func (c Config) commandFor(l library.Library, job library.Job, args ...string) *exec.Cmd {
	if l.Command == nil || l.Command(job) == nil {
		return nil
	}
	line := slices.Concat(l.Command(job), args)
	if l.Subject {
		line[0] = c.Command
	} else if _, err := exec.LookPath(line[0]); err != nil {
		return nil
	}
	return exec.Command(line[0], line[1:]...)
}

func (c Config) commandOp(job library.Job, prepare func(library.Library, data.Source) (Task, error)) Op {
	return Op{
		Name: "command-" + string(job), Command: true, prepare: prepare,
		Supports: func(l library.Library) bool { return c.commandFor(l, job) != nil },
	}
}

func compactCommand(c Config) Op {
	return c.fileOp(library.CompactFile, func(_ data.Source, text, got []byte) error {
		return sameJSON(bytes.TrimSpace(got), text)
	})
}

func queryCommand(c Config) Op {
	return c.fileOp(library.QueryFile, func(s data.Source, _, got []byte) error {
		values, err := s.Values()
		if err != nil {
			return err
		}
		var want []byte
		for _, row := range *values[0].(*[]data.Row) {
			want = fmt.Appendln(want, row.ID)
		}
		return sameBytes(got, want)
	})
}

// fileOp runs a command on a file of rows, one row on each line and a space after each colon.
// The check is given the rows' compact text.
func (c Config) fileOp(job library.Job, check func(s data.Source, text, got []byte) error) Op {
	return c.commandOp(job, func(l library.Library, s data.Source) (Task, error) {
		texts, err := s.Texts()
		if err != nil {
			return Task{}, err
		}
		spaced := strings.NewReplacer(`":`, `": `, "},", "},\n").Replace(string(texts[0]))
		file, size := filepath.Join(c.Dir, l.Name+".json"), len(spaced)
		return Task{
			Run: func(int) error { return c.commandFor(l, job, file).Run() },
			Check: func() (int, error) {
				got, err := c.commandFor(l, job, file).Output()
				if err != nil {
					return 0, err
				}
				return size, check(s, texts[0], got)
			},
		}, os.WriteFile(file, []byte(spaced), 0o600)
	})
}

// validCommand pipes size bytes of NDJSON into a command, and reads its peak resident memory.
func validCommand(c Config, size int) Op {
	return c.commandOp(library.ValidateLines, func(l library.Library, _ data.Source) (Task, error) {
		block, err := data.RowLines(min(size, 1e6))
		if err != nil {
			return Task{}, err
		}
		blocks := max(size/len(block), 1)
		run := func(blocks int, last string) (peak uint64, err error) {
			cmd := c.commandFor(l, library.ValidateLines)
			in, err := cmd.StdinPipe()
			if err != nil {
				return 0, err
			}
			if err := cmd.Start(); err != nil {
				return 0, err
			}
			for i := 0; i < blocks && err == nil; i++ {
				_, err = in.Write(block)
			}
			peak = peakResident(cmd.Process.Pid)
			_, lastErr := io.WriteString(in, last)
			return peak, errors.Join(err, lastErr, in.Close(), cmd.Wait())
		}
		return Task{
			Run: func(int) error {
				_, err := run(blocks, "")
				return err
			},
			Check: func() (int, error) {
				if _, err := run(1, "{\"id\":}\n"); err == nil {
					return 0, errors.New("accepts a bad line")
				}
				_, err := run(blocks, "")
				return blocks * len(block), err
			},
			PeakMemory: func() (uint64, error) { return run(blocks, "") },
		}, nil
	})
}

// peakResident returns the most memory that a running process has had, or 0 where there is no /proc.
// The figure in a child's exit status would not do: on Linux it starts from the parent's.
func peakResident(pid int) uint64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes uint64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return 0
	}
	return kibibytes << 10
}
