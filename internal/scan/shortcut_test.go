package scan

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/wire"
)

// checkSmall holds the short path to the general one, and reports whether it took src.
func checkSmall(t *testing.T, src []byte) bool {
	t.Helper()
	got, ok := AppendSmall(make([]byte, 0, MaxSmall+SmallRoom), src)
	if want, valid := AppendCompact(nil, src, Strict, MaxDepth, wire.EscapeHTML|wire.EscapeJS); ok && (!valid || !bytes.Equal(got, want)) {
		t.Fatalf("AppendSmall(%q) = %q; the general path gives %q, %t", src, got, want, valid)
	}
	return ok
}

// checkExtend gives a Scanner step more bytes of src at a time, in a new array each time.
func checkExtend(t *testing.T, src []byte, mode Mode, step int) {
	t.Helper()
	var s Scanner
	s.Reset(mode, MaxDepth)
	n, st := 0, More
	for st == More && n < len(src) {
		n, st = s.Extend(bytes.Clone(src[:min(n+step, len(src))]), n)
	}
	if want, ok := Skip(src, mode, MaxDepth); ok != (st == Done) || ok && n != want {
		t.Fatalf("Extend on %q by %d gave %d, %v; Skip gives %d, %t", src, step, n, st, want, ok)
	}
}

func TestShortcuts(t *testing.T) {
	r := testkit.NewRand(7)
	taken := 0
	for range rounds(20000) {
		text := r.JSON(r.IntN(4))
		if r.OneIn(3) {
			text = r.Damage(text)
		}
		checkExtend(t, fmt.Appendf(nil, "[%s]", text), Mode(r.IntN(8)), 1+r.IntN(400))
		if compact, ok := AppendCompact(nil, text, 0, MaxDepth, 0); ok {
			text = compact
		}
		if checkSmall(t, text) {
			taken++
		}
	}
	if taken == 0 || checkSmall(t, []byte(`{"a":1,"a":2}`)) || !checkSmall(t, []byte(`{"a":[1,{}],"b":true}`)) {
		t.Errorf("the short path took %d random texts, or misjudged a fixed one", taken)
	}
}
