//go:build jinkchecked

package pool

import "bytes"

// In the checked build an idle buffer starts with idleMark and is otherwise poisonByte. So a
// holder that goes on reading gets no JSON, and one that writes or puts it back again is caught.
const (
	idleMark   = "\xDBjink: this buffer is in the pool\xDB"
	poisonByte = 0xDB
)

func noteReturned(b []byte) {
	if bytes.HasPrefix(b, []byte(idleMark)) {
		panic("pool: a buffer was put back twice")
	}
	rest := b[copy(b, idleMark):]
	rest[0] = poisonByte
	for done := 1; done < len(rest); done *= 2 {
		copy(rest[done:], rest[:done])
	}
}

func noteTaken(b []byte) {
	rest, isMarked := bytes.CutPrefix(b, []byte(idleMark))
	if !isMarked || bytes.Count(rest, []byte{poisonByte}) != len(rest) {
		panic("pool: a buffer was written to after it was put back")
	}
	clear(b[:len(idleMark)])
}
