package difftest

import (
	"bytes"
	"fmt"
	"io"
	"testing/iotest"

	"github.com/jink-json/jink/internal/testkit"
)

// Reader returns a function that opens data in the same awkward way on each
// call, and a description of that way.
func (c *Case) Reader(data []byte) (open func() io.Reader, description string) {
	at := c.IntN(len(data) + 1)
	sizes := pick(c, []int{1}, []int{1}, []int{1 + c.IntN(8), 1 + c.IntN(80)}, []int{0, 3})
	switch c.IntN(10) {
	case 0:
		return func() io.Reader { return bytes.NewReader(data) }, "a bytes.Reader"
	case 1:
		return func() io.Reader { return bytes.NewBuffer(bytes.Clone(data)) }, "a bytes.Buffer"
	case 2:
		return func() io.Reader { return iotest.DataErrReader(bytes.NewReader(data)) }, "a reader that gives EOF with its last data"
	case 3, 4:
		return func() io.Reader { return testkit.CutAt(data, at) }, fmt.Sprint("a reader cut at ", at)
	case 5:
		return func() io.Reader { return testkit.FailAfter(data, at) }, fmt.Sprint("a reader that fails at ", at)
	}
	return func() io.Reader { return testkit.Chunked(data, sizes...) }, fmt.Sprint("reads of ", sizes)
}

// Cuts returns the offsets at which to cut data in turn: all of them, or a stretch of them if it is long.
func (c *Case) Cuts(data []byte) []int {
	const most = 250
	first := 0
	if len(data) >= most {
		padding := len(data) - len(bytes.TrimLeft(data, " "))
		first = min(padding+c.IntN(len(data)-padding+1), len(data)+1-most)
	}
	offsets := make([]int, min(most, len(data)+1))
	for i := range offsets {
		offsets[i] = first + i
	}
	return offsets
}
