package alloc

import (
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/mem"
)

var oddBytes []byte

// Where a header has eight bytes, a first block is small enough for the runtime to pack it among others.
func TestBoxedStringsAreAligned(t *testing.T) {
	for n := 1; n <= maxInline; n++ {
		text := []byte(strings.Repeat("x", n))
		oddBytes = make([]byte, 1)
		boxed := new(Block).BoxString(StringTag, text)
		if at := uintptr(mem.Unbox(boxed).Data); at%uintptr(mem.StringHeaderSize/2) != 0 || boxed != string(text) {
			t.Errorf("a string of %d bytes is boxed at %#x as %q", n, at, boxed)
		}
	}
}
