package design

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

// If the linker has to keep them, a real program grows by far more than jink's own code.
func TestLinkerDropsUnusedMethods(t *testing.T) {
	if testing.Short() {
		t.Skip("links a program")
	}
	program := filepath.Join(t.TempDir(), "unused.exe")
	if _, err := testkit.Go(root, "build", "-o", program, "./internal/design/testdata/unused"); err != nil {
		t.Fatal(err)
	}
	binary, err := os.ReadFile(program)
	if err != nil || bytes.Contains(binary, []byte("has kept an unused method")) {
		t.Errorf("the program has the unused method, or cannot be read: %v", err)
	}
}

func TestNilPointerToIncompleteCStructIsNull(t *testing.T) {
	if enabled, _ := testkit.Go(root, "env", "CGO_ENABLED"); testing.Short() || strings.TrimSpace(string(enabled)) != "1" {
		t.Skip("links a program with cgo")
	}
	if out, err := testkit.Go(root, "run", "./internal/design/testdata/opaque"); err != nil || string(out) != "null <nil>\n" {
		t.Errorf("got %q and %v, want null", out, err)
	}
}
