package compression

import (
	"io"
	"math/bits"
	"strings"
	"testing"
)

func TestLongWindows(t *testing.T) {
	format, _ := Of("a.zst")
	// The byte after the frame's header gives a window of 2^(10 + its top five bits).
	for window, want := range map[uint64]string{maxWindow: "1", 1 << 33: "over the limit"} {
		descriptor := byte(bits.TrailingZeros64(window)-10) << 3
		r, err := format.NewReader(strings.NewReader("\x28\xb5\x2f\xfd\x00" + string([]byte{descriptor}) + "\x09\x00\x001"))
		if err != nil {
			t.Fatal(err)
		}
		if text, err := io.ReadAll(r); string(text) != want && (err == nil || want == "1" || !strings.Contains(err.Error(), want)) {
			t.Errorf("a window of %d: %q, %v", window, text, err)
		}
	}
}
