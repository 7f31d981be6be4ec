package design

import (
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

func TestPointersToIncompleteCStructs(t *testing.T) {
	if enabled, _ := testkit.Go(root, "env", "CGO_ENABLED"); testing.Short() || strings.TrimSpace(string(enabled)) != "1" {
		t.Skip("links a program with cgo")
	}
	const want = `<nil>
true
null <nil>
{"JSON":4,"Text":"5"} <nil>
4 <nil>
[4,"5"] <nil>
{"5":4} <nil>
`
	if out, err := testkit.Go(root, "run", "./internal/design/testdata/opaque"); err != nil || string(out) != want {
		t.Errorf("got %q and %v, want %q", out, err, want)
	}
}
