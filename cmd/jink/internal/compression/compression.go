// Package compression reads and writes the compressed files that an extension
// announces, and names compressed data that comes unannounced.
package compression

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/jink-json/jink/cmd/jink/internal/signature"
)

// A Format is a kind of compression that can be read and written.
type Format struct {
	name      string
	newReader func(io.Reader) (io.Reader, error)
	NewWriter func(io.Writer) (io.WriteCloser, error)
}

var byExtension = map[string]*Format{
	".gz": {
		"gzip",
		func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
	},
	".zst": {
		"zstd",
		// With one decoder there is no goroutine to stop, and none that reads ahead.
		func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
		func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w) },
	},
}

// Of returns the format that a path's extension names, or nil, and the path
// without that extension.
func Of(path string) (_ *Format, inner string) {
	extension := filepath.Ext(path)
	if f := byExtension[strings.ToLower(extension)]; f != nil {
		return f, strings.TrimSuffix(path, extension)
	}
	return nil, path
}

// NewReader decompresses r.
func (f *Format) NewReader(r io.Reader) (io.Reader, error) {
	r, err := f.newReader(r)
	if err != nil {
		return nil, f.explain(err)
	}
	return &reader{r, f}, nil
}

// explain says that an error is the data's, unless it is the file system's.
func (f *Format) explain(err error) error {
	if _, ok := err.(*fs.PathError); ok {
		return err
	}
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return fmt.Errorf("the %s data is cut short", f.name)
	}
	return fmt.Errorf("the file is damaged, or is not the %s that its name says: %w", f.name, err)
}

type reader struct {
	io.Reader
	format *Format
}

func (r *reader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && err != io.EOF {
		err = r.format.explain(err)
	}
	return n, err
}

var signatures = []struct{ pattern, name, advice string }{
	{"\x1f\x8b", "gzip", "zcat, or end the file's name in .gz"},
	{"\x28\xb5\x2f\xfd", "zstd", "zstdcat, or end the file's name in .zst"},
	{"?\x2a\x4d\x18", "zstd", "zstdcat, or end the file's name in .zst"},
	{"BZh?1AY&SY", "bzip2", "bzcat"},
	{"\xfd7zXZ", "xz", "xzcat"},
	{"\x04\x22\x4d\x18", "lz4", "lz4cat"},
	{"PK\x03\x04", "zip", "unzip -p"},
}

// Refuse returns an error that names the compression if r starts with
// compressed data. It consumes nothing.
func Refuse(r *bufio.Reader) error {
	for _, s := range signatures {
		if signature.Starts(r, s.pattern) {
			return fmt.Errorf("the input is compressed with %s; read it through %s", s.name, s.advice)
		}
	}
	return nil
}
