package design

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

// The engine alone is well over leastGrowth, so a program that grows by less does not have it.
const leastGrowth = 256 << 10

// mostGrowth is higher under jink go, which also brings JINK_MODE=verify and the hooks in jsontext.
var mostGrowth = map[string]int{"a changed import": 1536 << 10, "jink go": 1792 << 10}

// link builds a program with the go command and returns its file.
func link(t *testing.T, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("links programs")
	}
	program := filepath.Join(t.TempDir(), "program.exe")
	if _, err := testkit.Go(root, append([]string{"build", "-buildvcs=false", "-o", program}, args...)...); err != nil {
		t.Fatal(err)
	}
	return program
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestRealProgramGrowsLittle(t *testing.T) {
	source := filepath.Join(root, "internal/design/testdata/service/main.go")
	dir := t.TempDir()
	unchanged, changed := filepath.Join(dir, "unchanged.go"), filepath.Join(dir, "changed.go")
	for name, imported := range map[string]string{unchanged: "encoding/json", changed: module + "/json"} {
		text := bytes.Replace(readFile(t, source), []byte(`"encoding/json"`), []byte(`"`+imported+`"`), 1)
		if err := os.WriteFile(name, text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	plain := len(readFile(t, link(t, unchanged)))

	overlaid := filepath.Join(dir, "overlaid.exe")
	cmd := exec.Command(link(t, "./cmd/jink"), "go", "build", "-o", overlaid, unchanged)
	cmd.Dir, cmd.Env = dir, append(testkit.HostEnviron(), "JINK_CACHE="+filepath.Join(dir, "cache"))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("jink go build: %v\n%s", err, out)
	}

	for way, program := range map[string]string{"a changed import": link(t, changed), "jink go": overlaid} {
		growth := len(readFile(t, program)) - plain
		t.Logf("with %s, the program grows by %d KiB", way, growth>>10)
		if growth < leastGrowth || growth > mostGrowth[way] {
			t.Errorf("%s: want a growth of %d to %d KiB", way, leastGrowth>>10, mostGrowth[way]>>10)
		}
	}
}

// If the linker has to keep them, a real program grows by far more than jink's own code.
func TestLinkerDropsUnusedMethods(t *testing.T) {
	hasMethod := func(tags string) bool {
		program := link(t, "-tags="+tags, "./internal/design/testdata/unused")
		return bytes.Contains(readFile(t, program), []byte("has kept an unused method"))
	}
	if hasMethod("") {
		t.Error("the program has the unused method")
	}
	if !hasMethod("reflective") {
		t.Error("the method is not found even where the linker must keep it, so this test proves nothing")
	}
}
