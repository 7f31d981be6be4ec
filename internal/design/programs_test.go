package design

import (
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

func TestNilPointerToIncompleteCStructIsNull(t *testing.T) {
	if enabled, _ := testkit.Go(root, "env", "CGO_ENABLED"); testing.Short() || strings.TrimSpace(string(enabled)) != "1" {
		t.Skip("links a program with cgo")
	}
	if out, err := testkit.Go(root, "run", "./internal/design/testdata/opaque"); err != nil || string(out) != "null <nil>\n" {
		t.Errorf("got %q and %v, want null", out, err)
	}
}
