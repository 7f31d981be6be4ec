package stream

import (
	"errors"
	"io"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/json"
)

// A Format is a way to join records.
type Format uint8

const (
	// NDJSON ends each record with a line feed.
	NDJSON Format = iota
	// Array makes the records the elements of one JSON array.
	Array
)

// open appends what comes before a record that follows count others.
func (f Format) open(dst []byte, count int64) []byte {
	switch {
	case f != Array:
		return dst
	case count == 0:
		return append(dst, '[')
	}
	return append(dst, ',')
}

// close appends what comes after every record.
func (f Format) close(dst []byte) []byte {
	if f == Array {
		return dst
	}
	return append(dst, '\n')
}

// appendRaw appends a record in compact form, which never holds a line feed.
func (f Format) appendRaw(dst, record []byte, c *config) ([]byte, error) {
	if len(record) > c.maxRecord {
		return nil, &RecordError{Err: sizeError(c.maxRecord)}
	}
	depth := scan.MaxDepth
	if f == Array {
		depth-- // so that the whole array can be read back
	}
	dst, ok := scan.AppendCompact(dst, record, c.mode, depth, 0)
	if !ok {
		return nil, &RecordError{Err: c.validate(record, depth)}
	}
	return dst, nil
}

const writeSize = 64 << 10

var errClosed = errors.New("stream: writer is closed")

// A Writer writes records as NDJSON or as one array. It buffers its output, so
// it must be closed. It is not safe for concurrent use.
//
// A record that fails with a [*RecordError] writes nothing, and others may
// follow it. After an error of the underlying writer, every call returns that error.
type Writer struct {
	config *config
	w      io.Writer
	format Format
	buf    []byte
	count  int64
	err    error
}

// NewWriter returns a Writer on w. The options [MaxRecordBytes], [Strict] and
// [AllowInvalidUTF8] apply to [Writer.WriteRaw]; the others have no effect.
func NewWriter(w io.Writer, format Format, opts ...Option) *Writer {
	return &Writer{config: newConfig(opts), w: w, format: format}
}

// Write writes v as json.Marshal encodes it.
func (w *Writer) Write(v any) error {
	if w.err != nil {
		return w.err
	}
	buf, err := json.Append(w.format.open(w.buf, w.count), v)
	if err != nil {
		return &RecordError{Err: err}
	}
	return w.commit(buf)
}

// WriteRaw validates one JSON value and writes it in compact form.
func (w *Writer) WriteRaw(record []byte) error {
	if w.err != nil {
		return w.err
	}
	buf, err := w.format.appendRaw(w.format.open(w.buf, w.count), record, w.config)
	if err != nil {
		return err
	}
	return w.commit(buf)
}

func (w *Writer) commit(buf []byte) error {
	w.buf = w.format.close(buf)
	w.count++
	if len(w.buf) < writeSize {
		return nil
	}
	return w.Flush()
}

// Flush passes the buffered records to the underlying writer.
func (w *Writer) Flush() error {
	if w.err != nil || len(w.buf) == 0 {
		return w.err
	}
	n, err := w.w.Write(w.buf)
	if err == nil && n < len(w.buf) {
		err = io.ErrShortWrite
	}
	if cap(w.buf) > 4*max(len(w.buf), writeSize) { // an earlier record has grown it
		w.buf = nil
	}
	w.buf, w.err = w.buf[:0], err
	return err
}

// Close ends an array, with a line feed after it, and flushes. It does not
// close the underlying writer. Closing twice is harmless.
func (w *Writer) Close() error {
	if w.err == errClosed {
		return nil
	}
	if w.format == Array && w.err == nil {
		if w.count == 0 {
			w.buf = append(w.buf, '[')
		}
		w.buf = append(w.buf, "]\n"...)
	}
	if err := w.Flush(); err != nil {
		return err
	}
	w.buf, w.err = nil, errClosed
	return nil
}
