package datacmd

import (
	"bytes"
	"io"
)

const outputSize = 64 << 10

// An output is a buffered writer that can take back an unfinished line. After
// an error, every call returns that error.
type output struct {
	w           io.Writer
	buf         []byte
	midLine     bool // what w has does not end in a line feed
	err         error
	reported    bool   // the user has been told of err
	beforeWrite func() // may be nil
}

func newOutput(w io.Writer) *output { return &output{w: w} }

func (o *output) Write(p []byte) (int, error) {
	if len(o.buf)+len(p) > outputSize && o.Flush() == nil && len(p) >= outputSize/4 {
		o.write(p)
	} else if o.err == nil {
		o.buf = append(o.buf, p...)
	}
	if o.err != nil {
		return 0, o.err
	}
	return len(p), nil
}

func (o *output) endLine() error {
	o.buf = append(o.buf, '\n')
	return o.err
}

func (o *output) writeLine(text []byte) error {
	if _, err := o.Write(text); err != nil {
		return err
	}
	return o.endLine()
}

// Flush writes what is buffered.
func (o *output) Flush() error {
	o.write(o.buf)
	o.buf = o.buf[:0]
	return o.err
}

func (o *output) write(p []byte) {
	if o.err != nil || len(p) == 0 {
		return
	}
	if o.beforeWrite != nil {
		o.beforeWrite()
	}
	_, o.err = o.w.Write(p)
	o.midLine = p[len(p)-1] != '\n'
}

// abandonLine takes back a line that will not be finished, or ends it if it is too late for that.
func (o *output) abandonLine() {
	o.buf = o.buf[:bytes.LastIndexByte(o.buf, '\n')+1]
	if len(o.buf) == 0 && o.midLine {
		o.buf = append(o.buf, '\n')
	}
}

// whole runs write, which prints one document. If that fails, as much of the
// document as is still buffered is taken back, which for a small one is all.
func (o *output) whole(write func() error) error {
	if err := o.Flush(); err != nil {
		return err
	}
	if err := write(); err != nil {
		o.buf = o.buf[:0]
		return err
	}
	return o.endLine()
}
