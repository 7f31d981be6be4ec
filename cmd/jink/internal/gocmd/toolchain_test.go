package gocmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTarget(t *testing.T) {
	for _, c := range []struct {
		version, experiment string
		hasV2               bool
		refusal             string
	}{
		{version: "go1.26.8"},
		{version: "go1.27.3", hasV2: true},
		{version: "go1.27.3-X:nojsonv2", experiment: "arenas,nojsonv2"},
		{version: "devel go1.28-0123abc Mon Jan 4", hasV2: true},
		{version: "go1.26.8", experiment: "jsonv2", refusal: "GOEXPERIMENT=jsonv2"},
		{version: "go1.28", experiment: "none", refusal: "GOEXPERIMENT=none"},
		{version: "go1.25.1", refusal: "needs Go 1.26"},
		{refusal: "needs Go 1.26"},
	} {
		target, err := (&toolchain{GOVERSION: c.version, GOEXPERIMENT: c.experiment}).target()
		if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) || err == nil && target.HasV2 != c.hasV2 {
			t.Errorf("%s with %q gives %+v, %v", c.version, c.experiment, target, err)
		}
	}
}

func TestUserMayNotOverlayJSON(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, overlayName), []byte(`{"Replace": {"go/src/encoding/json/v2/fold.go": "mine.go"}}`), 0o666); err != nil {
		t.Fatal(err)
	}
	line := parseCommandLine([]string{"-C", dir, "build", "-overlay", overlayName})
	_, err := combineOverlays(filepath.Join(dir, overlayName), line, &toolchain{GOROOT: filepath.Join(dir, "go")}, cache(dir))
	if err == nil || !strings.Contains(err.Error(), "fold.go, and so does jink") {
		t.Errorf("got %v", err)
	}
}

// When CI moves to another toolchain, this prints the line for testedReleases.
func TestReleaseIsListed(t *testing.T) {
	if *installed == "" {
		t.Skip("only CI's toolchains are listed")
	}
	tools, err := findToolchain("go", new(commandLine), cache(t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	target, err := tools.target()
	if err != nil {
		t.Fatal(err)
	}
	if release, err := releaseOf(tools, target); !testedReleases[release] {
		t.Errorf("testedReleases lacks %q for %s: %v", release, tools.GOVERSION, err)
	}
}
