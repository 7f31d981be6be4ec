package gocmd

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/jink-json/jink/cmd/jink/internal/bundle"
)

// testedReleases are those whose JSON tests jink's CI runs. Any other must pass them on the user's machine.
var testedReleases = map[string]bool{
	"go1.26 classic 91131cb74cd5e6896b06": true, // go1.26.8
	"go1.27 v2 1d6b82fdcfb0191f958d":      true, // go1.27.3
}

// releaseOf identifies a toolchain's JSON packages by their content, since a
// patch release may leave them alone and a distributor may change them.
func releaseOf(t *toolchain, target bundle.Target) (string, error) {
	digest, err := digestOfCode(os.DirFS(t.jsonDir()))
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", t.jsonDir(), err)
	}
	dialect := "classic"
	if target.HasV2 {
		dialect = "v2"
	}
	return fmt.Sprintf("go1.%d %s %s", target.Minor, dialect, digest), nil
}

var testsRan = regexp.MustCompile(`(?m)^ok\s+encoding/json\s+[\d.]+s\s*$`)

// tryOnce runs the toolchain's own JSON tests under the overlay in entry, unless they have passed there.
func tryOnce(t *toolchain, entry string, progress io.Writer) error {
	passed := filepath.Join(entry, "passed")
	if exists(passed) {
		return nil
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(entry, "lock")).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if exists(passed) {
		return nil
	}

	fmt.Fprintf(progress, "jink: %s has an encoding/json that jink does not know; running its tests with jink inside, once\n", t.GOVERSION)
	cmd := exec.Command(filepath.Join(t.GOROOT, "bin", "go"), "test", "-overlay="+filepath.Join(entry, overlayName), "-count=1", "-vet=off", "encoding/json/...")
	cmd.Dir = t.jsonDir() // away from the user's go.mod
	// The user's settings could aim at another machine, pick tests, or turn jink off.
	cmd.Env = append(os.Environ(), "GOROOT="+t.GOROOT, "GOTOOLCHAIN=local", "GO111MODULE=on", "GOWORK=off", "CGO_ENABLED=0",
		"GOOS="+t.GOHOSTOS, "GOARCH="+t.GOHOSTARCH, "GOFLAGS=-buildvcs=false", "JINK_MODE=on")
	out, err := cmd.CombinedOutput()
	switch {
	case bytes.Contains(out, []byte("[build failed]")) || bytes.Contains(out, []byte("[setup failed]")):
		return fmt.Errorf("jink's hooks do not apply to %s; use a newer jink, or plain go:\n%s", t.GOVERSION, excerpt(out))
	case err != nil:
		return fmt.Errorf("the JSON tests of %s fail with jink inside (%w); use a newer jink, or plain go:\n%s", t.GOVERSION, err, excerpt(out))
	case !testsRan.Match(out):
		return fmt.Errorf("%s comes without the tests of encoding/json, so jink cannot be tried on it", t.GOVERSION)
	}
	return os.WriteFile(passed, nil, 0o666)
}

// excerpt returns the first lines of a failed run, which name the cause.
func excerpt(out []byte) []byte {
	const most = 30
	lines := bytes.SplitN(bytes.TrimSpace(out), []byte("\n"), most+1)
	if len(lines) > most {
		lines[most] = []byte("...")
	}
	return bytes.Join(lines, []byte("\n"))
}
