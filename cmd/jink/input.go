package main

import (
	"bytes"
	"context"
	"io"
	"math"
	"os"
	"runtime"

	"github.com/jink-json/jink/cmd/jink/internal/charset"
	"github.com/jink-json/jink/cmd/jink/internal/terminal"
	"github.com/jink-json/jink/stream"
)

const stdinPath = "-"

// An input is an open file, read as UTF-8.
type input struct {
	io.Reader
	path   string
	format format // NDJSON or JSON; only convert reads YAML
	size   int64  // in bytes on disk, or zero if unknown
}

// withInput opens a file for the duration of use.
func (a *app) withInput(path string, use func(*input) error) error {
	file := os.Stdin
	if path != stdinPath {
		var err error
		if file, err = os.Open(path); err != nil {
			return err
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	in := &input{path: path, format: formatJSON}
	if a.ndjson || !a.ndjsonSet && formatOf(path) == formatNDJSON {
		in.format = formatNDJSON
	}
	if info.Mode().IsRegular() {
		in.size = info.Size()
	}
	a.progress.Start(displayName(path), in.size)
	if in.Reader, err = charset.NewReader(&watchedFile{a, in, file, terminal.Is(file)}); err != nil {
		return err
	}
	return use(in)
}

// parallel decodes on several cores. Beyond a few, reading and printing set the
// pace and only memory grows.
func (in *input) parallel() []stream.Option {
	opts := []stream.Option{stream.Parallel(context.Background(), min(runtime.GOMAXPROCS(0), 8))}
	if in.size > 0 {
		opts = append(opts, stream.ReadAhead())
	}
	return opts
}

// A watchedFile keeps the screen up to date while a file is read.
type watchedFile struct {
	app   *app
	in    *input
	file  *os.File
	typed bool // a person is typing it
}

func (w *watchedFile) Read(p []byte) (int, error) {
	// The next record of a pipe may be long in coming, so pass on the last one's result.
	if w.in.size == 0 && w.in.format == formatNDJSON {
		if err := w.app.stdout.Flush(); err != nil {
			return 0, err
		}
	}
	n, err := w.file.Read(p)
	if !w.typed {
		w.app.progress.Add(n)
	}
	return n, err
}

// readAll returns the rest of the input.
func (in *input) readAll() ([]byte, error) {
	if in.size == 0 || in.size > math.MaxInt/2 {
		return io.ReadAll(in)
	}
	buf := bytes.NewBuffer(make([]byte, 0, in.size+bytes.MinRead))
	_, err := buf.ReadFrom(in)
	return buf.Bytes(), err
}

func displayName(path string) string {
	if path == stdinPath {
		return "<stdin>"
	}
	return path
}
