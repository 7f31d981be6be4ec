package cursor

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

// Whatever is dropped, reserved or released, Buf is the text from Base on.
func TestWindowFollowsText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		text := make([]byte, r.IntN(300_000))
		for i := range text {
			text[i] = byte(r.Uint32())
		}
		c := Cursor{Source: iotest.DataErrReader(bytes.NewReader(text))}
		for pos, ok := 0, true; ok; {
			var dropped int
			dropped, ok = c.Fill(pos)
			if pos -= dropped; pos < 0 || !bytes.Equal(c.Buf, text[c.Base:][:len(c.Buf)]) {
				t.Fatalf("position %d, %d bytes from %d: not the text", pos, len(c.Buf), c.Base)
			}
			switch r.IntN(20) {
			case 0:
				c.Release(pos)
				pos = 0
			case 1, 2:
				pos += r.IntN(len(c.Buf) - pos + 1)
			}
		}
		if c.Err != io.EOF || c.Base+int64(len(c.Buf)) != int64(len(text)) {
			t.Fatalf("stopped at %d of %d with %v", c.Base+int64(len(c.Buf)), len(text), c.Err)
		}
	}
}

func TestBufferStaysSmallWhenTextIsDropped(t *testing.T) {
	c := Cursor{Source: bytes.NewReader(make([]byte, 4<<20))}
	for ok := true; ok; {
		if _, ok = c.Fill(max(len(c.Buf)-100, 0)); cap(c.Buf) > windowSize {
			t.Fatalf("the buffer has grown to %d bytes", cap(c.Buf))
		}
	}
}
