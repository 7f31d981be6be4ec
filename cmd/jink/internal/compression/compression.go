// Package compression reads and writes the compressed files that an extension announces.
package compression

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/bits"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// A Format is a kind of compression that can be read and written.
type Format struct {
	name      string
	newReader func(io.Reader) (io.Reader, error)
	NewWriter func(io.Writer) (io.WriteCloser, error)
}

// maxWindow is that of "zstd --long=31", or 512 MiB on a 32-bit system. The decoder
// holds up to a window of its output.
const maxWindow = min(1<<31, 1<<(bits.UintSize-3))

var byExtension = map[string]*Format{
	".gz": {
		"gzip",
		func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
	},
	".zst": {
		"zstd",
		// With one decoder there is no goroutine to stop, and none that reads ahead.
		func(r io.Reader) (io.Reader, error) {
			return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		},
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
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("the zstd data needs a window over the limit of %d MiB; decompress it first, as with zstd -dc --long=31", maxWindow>>20)
	}
	if errors.Is(err, zstd.ErrUnknownDictionary) {
		return errors.New("the zstd data needs a dictionary; decompress it first, with zstd -dc -D DICTIONARY")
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
