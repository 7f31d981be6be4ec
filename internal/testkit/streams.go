package testkit

import (
	"bytes"
	"errors"
	"io"
	"testing/iotest"
)

// ErrInjected is the error of the failing readers and writers.
var ErrInjected = errors.New("injected fault")

// A ChunkReader limits the size of each read from R, and counts the reads.
type ChunkReader struct {
	R     io.Reader
	Sizes []int // used in turn, again and again; none means no limit
	Reads int
}

func (r *ChunkReader) Read(p []byte) (int, error) {
	if len(r.Sizes) > 0 {
		p = p[:min(len(p), r.Sizes[r.Reads%len(r.Sizes)])]
	}
	r.Reads++
	return r.R.Read(p)
}

// Chunked returns a reader that gives data in pieces of the given sizes.
func Chunked(data []byte, sizes ...int) *ChunkReader {
	return &ChunkReader{R: bytes.NewReader(data), Sizes: sizes}
}

// CutAt returns a reader that gives data in two pieces, the first n bytes long.
func CutAt(data []byte, n int) io.Reader {
	return io.MultiReader(bytes.NewReader(data[:n]), bytes.NewReader(data[n:]))
}

// FailAfter returns a reader that gives the first n bytes of data and then [ErrInjected].
func FailAfter(data []byte, n int) io.Reader {
	return io.MultiReader(bytes.NewReader(data[:n]), iotest.ErrReader(ErrInjected))
}

// Repeat returns a reader of head, n times body, and tail, in constant memory.
func Repeat(head, body string, n int64, tail string) io.Reader {
	block := bytes.Repeat([]byte(body), 4096/len(body)+1)
	bodies := io.LimitReader(&loopReader{block: block}, n*int64(len(body)))
	return io.MultiReader(bytes.NewReader([]byte(head)), bodies, bytes.NewReader([]byte(tail)))
}

type loopReader struct {
	block []byte
	at    int
}

func (r *loopReader) Read(p []byte) (int, error) {
	n := copy(p, r.block[r.at:])
	r.at = (r.at + n) % len(r.block)
	return n, nil
}

// A FailingWriter keeps the first Limit bytes and then returns [ErrInjected].
type FailingWriter struct {
	Limit int
	Data  []byte
}

func (w *FailingWriter) Write(p []byte) (int, error) {
	n := min(len(p), w.Limit-len(w.Data))
	w.Data = append(w.Data, p[:n]...)
	if n < len(p) {
		return n, ErrInjected
	}
	return n, nil
}

// A CountingWriter measures what is written and discards it.
type CountingWriter struct {
	Bytes   int64
	Writes  int
	Largest int
}

func (w *CountingWriter) Write(p []byte) (int, error) {
	w.Bytes += int64(len(p))
	w.Writes++
	w.Largest = max(w.Largest, len(p))
	return len(p), nil
}
