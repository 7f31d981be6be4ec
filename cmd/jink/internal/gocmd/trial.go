package gocmd

import (
	"bytes"
	"fmt"
	"io/fs"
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
	"go1.27 classic 1d6b82fdcfb0191f958d": true, // go1.27.3 with GOEXPERIMENT=nojsonv2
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

// A trial's verdict is kept in the cache as one of these texts.
const (
	passedWithBridge    = "passed with the bridge\n"
	passedWithoutBridge = "passed without the bridge\n"
)

// tryOnce runs the toolchain's own JSON tests with jink inside, unless they have
// passed before, and reports whether they passed with the bridge.
func (g *generator) tryOnce(target bundle.Target) (bridge bool, err error) {
	verdict := g.cache.path("trial", g.identity, target.GOROOT)
	recalled := func() bool {
		return holds(verdict, []byte(passedWithBridge)) || holds(verdict, []byte(passedWithoutBridge))
	}
	if !recalled() {
		unlock, err := lockedfile.MutexAt(verdict + ".lock").Lock()
		if err != nil {
			return false, err
		}
		defer unlock()
	}
	if !recalled() { // another run may have held the lock
		text, err := g.try(target)
		if err != nil {
			return false, err
		}
		if err := g.cache.write(verdict, []byte(text), 0o666); err != nil {
			return false, err
		}
	}
	return holds(verdict, []byte(passedWithBridge)), nil
}

func (g *generator) try(target bundle.Target) (verdict string, err error) {
	const remedy = "install them (Fedora's package is golang-tests), or use a toolchain from go.dev"
	version := g.tools.GOVERSION
	if tests, _ := fs.Glob(os.DirFS(g.tools.jsonDir()), "*_test.go"); tests == nil {
		return "", fmt.Errorf("%s comes without the tests of encoding/json, so jink cannot be tried on it; %s", version, remedy)
	}
	fmt.Fprintf(os.Stderr, "jink: %s has an encoding/json that jink does not know; running its tests with jink inside, once\n", version)
	if target.HasV2 {
		target.Bridge = true
		if g.testWithJink(target) == nil {
			return passedWithBridge, nil
		}
		target.Bridge = false
	}
	if err := g.testWithJink(target); err != nil {
		if out, plainErr := g.tools.testJSON(""); plainErr != nil {
			return "", fmt.Errorf("the JSON tests of %s fail even without jink, so jink cannot be tried on it; "+
				"if it comes without some of the tests' files, %s:\n%s", version, remedy, excerpt(out))
		}
		return "", err
	}
	if target.HasV2 {
		fmt.Fprintf(os.Stderr, "jink: the bridge to jsontext is off on %s, so some calls are no faster than the standard ones\n", version)
	}
	return passedWithoutBridge, nil
}

var testsRan = regexp.MustCompile(`(?m)^ok\s+encoding/json\s+[\d.]+s\s*$`)

func (g *generator) testWithJink(target bundle.Target) error {
	overlay, err := g.overlayFor(target)
	if err != nil {
		return err
	}
	version := g.tools.GOVERSION
	out, err := g.tools.testJSON(overlay)
	switch {
	case bytes.Contains(out, []byte("[build failed]")) || bytes.Contains(out, []byte("[setup failed]")):
		return fmt.Errorf("jink's hooks do not apply to %s; use a newer jink, or plain go:\n%s", version, excerpt(out))
	case err != nil:
		return fmt.Errorf("the JSON tests of %s fail with jink inside (%w); use a newer jink, or plain go:\n%s", version, err, excerpt(out))
	case !testsRan.Match(out):
		return fmt.Errorf("%s comes without the tests of encoding/json, so jink cannot be tried on it", version)
	}
	return nil
}

// testJSON runs the toolchain's JSON tests on this machine, with an overlay file or with "".
func (t *toolchain) testJSON(overlay string) ([]byte, error) {
	cmd := exec.Command(filepath.Join(t.GOROOT, "bin", "go"), "test", "-overlay="+overlay, "-count=1", "-vet=off", "encoding/json/...")
	cmd.Dir = t.jsonDir() // away from the user's go.mod
	// The user's settings could aim at another machine, pick tests, or turn jink off.
	// An empty variable gives way to the file of "go env -w", so that is turned off too.
	cmd.Env = append(os.Environ(), "GOENV=off", "GOEXPERIMENT="+t.GOEXPERIMENT, "GOCACHE="+t.GOCACHE, "GOTMPDIR="+t.GOTMPDIR,
		"GOROOT="+t.GOROOT, "GOTOOLCHAIN=local", "GO111MODULE=on", "GOWORK=off", "CGO_ENABLED=0",
		"GOOS="+t.GOHOSTOS, "GOARCH="+t.GOHOSTARCH, "GOFLAGS=-buildvcs=false", "JINK_MODE=on",
		"GO386=", "GOAMD64=", "GOARM=", "GOARM64=", "GOMIPS=", "GOMIPS64=", "GOPPC64=", "GORISCV64=", "GOWASM=", "GOFIPS140=", "GODEBUG=")
	return cmd.CombinedOutput()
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
