package datacmd

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"math"
	"os"
	"runtime"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/charset"
	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/cmd/jink/internal/compression"
	"github.com/jink-json/jink/cmd/jink/internal/csvjson"
	"github.com/jink-json/jink/cmd/jink/internal/terminal"
	"github.com/jink-json/jink/cmd/jink/internal/yamljson"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

const stdinPath = "-"

// An input is an open file, read as JSON in UTF-8. A YAML file reads as its one
// document, as an array of its several, or as null. A table reads as NDJSON.
type input struct {
	io.Reader
	path      string
	format    format        // JSON, NDJSON, a sequence or YAML
	size      int64         // in bytes on disk, or zero if unknown
	text      *charset.Text // which an edit writes back as it came
	converted bool          // from YAML or a table, so positions in the JSON mean nothing to the user
	// mayHaveComments is set if comments are allowed, and only the start is known to have none.
	mayHaveComments bool

	original  []byte          // of JSONC: the text before it was blanked
	documents [][]byte        // of YAML
	table     *csvjson.Reader // of CSV and TSV
	loses     error           // why a rewrite of what was read would spoil the file; may be nil
}

// formatFor returns the format that the flags, or else a file's extension, choose.
func (a *app) formatFor(path string) format {
	named := formatOf(path)
	switch {
	case a.from == formatJSONC:
		return formatJSON
	case a.from != "":
		return a.from
	case a.seq:
		return formatSequence
	case a.ndjson:
		return formatNDJSON
	case !a.ndjsonSet && (named == formatNDJSON || named.isConverted() && a.converts):
		return named
	}
	return formatJSON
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
	in := &input{path: path, format: a.formatFor(path)}
	if info.Mode().IsRegular() {
		in.size = info.Size()
	}
	a.progress.Start(displayName(path), in.size)
	err = in.decode(&watchedFile{app: a, in: in, file: file, typed: terminal.Is(file)})
	if err != nil {
		return err
	}
	err = a.makeJSON(in)
	if err == nil {
		err = use(in)
	}
	if err == nil && in.table != nil {
		a.warnOfDoubt(in)
	}
	if in.text.MayBeDamaged && a.validates {
		a.fail(cli.BadInput, displayName(path), damageCause, "")
	} else if in.text.MayBeDamaged && err != errMayBeDamaged {
		a.warn(path, damageCause)
	}
	return in.showOriginal(err)
}

// decode sets the input's reader to the text of a file.
func (in *input) decode(r io.Reader) (err error) {
	if format, _ := compression.Of(in.path); format != nil {
		if r, err = format.NewReader(r); err != nil {
			return err
		}
	}
	in.text = charset.NewText(r)
	in.Reader = in.text
	return nil
}

// makeJSON sets the input's reader to plain JSON, whatever its text is.
func (a *app) makeJSON(in *input) error {
	in.converted = in.format.isConverted()
	if in.converted {
		if err := in.checkIsText(); err != nil {
			return err
		}
	}
	switch {
	case in.format == formatYAML:
		return in.convertYAML()
	case in.format.isTable():
		a.readTable(in)
	case a.declaresComments(in.path):
		return in.blankComments()
	case in.format == formatJSON && a.toleratesComments():
		return in.blankEarlyComments()
	}
	return nil
}

// checkIsText gives YAML and CSV the causes that rawjson names for compressed data
// and other encodings. It consumes nothing.
func (in *input) checkIsText() error {
	r := bufio.NewReader(in.Reader)
	in.Reader = r
	head, err := r.Peek(8)
	if e, ok := rawjson.Validate(head).(*rawjson.Error); ok && isNotText(e) {
		return e
	}
	if err == io.EOF {
		return nil
	}
	return err
}

func (in *input) convertYAML() error {
	text, err := in.readAll()
	if err != nil {
		return err
	}
	if in.documents, err = yamljson.ToJSON(text); err != nil {
		return err
	}
	switch len(in.documents) {
	case 0:
		text = []byte("null")
	case 1:
		text = in.documents[0]
	default:
		text = append(append([]byte("["), bytes.Join(in.documents, []byte(","))...), ']')
	}
	in.Reader, in.size = bytes.NewReader(text), int64(len(text))
	return nil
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
	typed bool  // a person is typing it
	err   error // is kept, since a terminal would wait again after the end
}

func (w *watchedFile) Read(p []byte) (n int, _ error) {
	// The next record of a pipe may be long in coming, so pass on the last one's result.
	if w.err == nil && w.in.size == 0 && (w.in.format.hasRecords() || w.in.format.isTable()) {
		w.err = w.app.stdout.Flush()
	}
	if w.err != nil {
		return 0, w.err
	}
	if n, w.err = w.file.Read(p); !w.typed {
		w.app.progress.Add(n)
	}
	return n, w.err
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

// peek returns the first byte that is not white space, or zero, and consumes nothing.
func (in *input) peek() (byte, error) {
	var seen bytes.Buffer
	r := bufio.NewReader(io.TeeReader(in.Reader, &seen))
	for {
		c, err := r.ReadByte()
		if err == io.EOF {
			in.Reader = &seen
			return 0, nil
		}
		if err != nil || strings.IndexByte(" \t\r\n", c) < 0 {
			in.Reader = io.MultiReader(&seen, in.Reader)
			return c, err
		}
	}
}

func displayName(path string) string {
	if path == stdinPath {
		return "<stdin>"
	}
	return path
}
