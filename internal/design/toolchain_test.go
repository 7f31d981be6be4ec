package design

import (
	"encoding/json"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

const experiment = "goexperiment.jsonv2"

func needRelease(t *testing.T, release string) {
	if testing.Short() {
		t.Skip("compiles the module")
	}
	if tags := build.Default.ReleaseTags; tags[len(tags)-1] != release {
		t.Skipf("needs %s", release)
	}
}

// Go will drop the experiment and its tag. This builds on Go 1.27's library with the files that such a release would choose.
func TestNextReleaseGetsTheModernEngine(t *testing.T) {
	needRelease(t, "go1.27")
	if !slices.Contains(build.Default.ToolTags, experiment) {
		t.Skip("needs encoding/json/v2")
	}
	buildLine := regexp.MustCompile(`(?m)^//go:build .*`)
	asNextRelease := strings.NewReplacer("go1.28", "go1.27", experiment, "neverset")
	top, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	dir, replaced := t.TempDir(), map[string]string{}
	err = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".go" {
			return err
		}
		source, err := os.ReadFile(name)
		changed := buildLine.ReplaceAllStringFunc(string(source), asNextRelease.Replace)
		if err != nil || changed == string(source) {
			return err
		}
		replaced[name] = filepath.Join(dir, fmt.Sprint(len(replaced), ".go"))
		return os.WriteFile(replaced[name], []byte(changed), 0o644)
	})
	if err != nil || len(replaced) == 0 {
		t.Fatalf("changed %d files: %v", len(replaced), err)
	}
	overlay := filepath.Join(dir, "overlay.json")
	text, _ := json.Marshal(map[string]map[string]string{"Replace": replaced})
	if err := os.WriteFile(overlay, text, 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := testkit.Go(root, "run", "-overlay", overlay, "./internal/design/testdata/redact")
	if want := "null <nil>\nnull <nil>\n"; err != nil || string(out) != want {
		t.Errorf("got %q and %v, want %q", out, err, want)
	}
}

// The tag chooses the same files as GOEXPERIMENT does, without a rebuild of the runtime.
func TestExperimentOnOldReleaseDoesNotCompile(t *testing.T) {
	needRelease(t, "go1.26")
	_, err := testkit.Go(root, "build", "-tags", experiment, "./json")
	if want := "jink_does_not_support_GOEXPERIMENT_jsonv2"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error that says %s", err, want)
	}
}
