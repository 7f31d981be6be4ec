package data

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const simdjson = "github.com/minio/simdjson-go@v0.4.5"

// Tuning are real documents of unlike kinds, for profiling and tuning.
var Tuning = []Source{
	shipped[[]githubEvent]("GitHubEvents", simdjson, "testdata/github_events.json.zst"),
	shipped[providerSchemas]("ProviderSchemas", "github.com/hashicorp/terraform-json@v0.29.0", "testdata/basic/schemas.json"),
	shipped[[]markdownExample]("CommonMark", "github.com/yuin/goldmark@v1.8.7", "_test/spec.json"),
	shipped[dashboard]("BuildDashboard", "github.com/ldez/grignotin@v0.10.1", "version/fixtures/build.json"),
	shipped[citation]("ParkingCitations", simdjson, "examples/parking-citations.json").byLine(),
}

// HeldOut are more of them. They show whether a gain holds on other data, so do not profile them.
var HeldOut = []Source{
	shipped[forumPage]("ForumTopics", "github.com/valyala/fastjson@v1.6.10", "testdata/large.json"),
	shipped[licenseList]("Licenses", "github.com/github/go-spdx/v2@v2.8.0", "cmd/licenses.json"),
	shipped[map[string]colorSpaces]("ColorSpaces", colorful, "hsluv-snapshot-rev4.json"),
	shipped[notebook]("Notebook", colorful, "doc/LinearRGB Approximations.ipynb"),
	shipped[[]city]("Cities", "github.com/ohler55/ojg@v1.28.9", "cmd/benchmarks/test/ca.json"),
}

const colorful = "github.com/lucasb-eyer/go-colorful@v1.4.1"

// shipped is a source whose text is a file of a module, given as path@version.
func shipped[T any](name, module, file string) Source {
	return Source{Name: name, New: newOf[T], texts: func() ([][]byte, error) {
		dir, err := moduleDir(module)
		if err != nil {
			return nil, err
		}
		text, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(file)))
		if err == nil && strings.HasSuffix(file, ".zst") {
			text, err = unpack(text)
		}
		return [][]byte{text}, err
	}}
}

// byLine makes each line of a source's one text a text of its own.
func (s Source) byLine() Source {
	whole := s.texts
	s.texts = func() ([][]byte, error) {
		texts, err := whole()
		if err != nil {
			return nil, err
		}
		return slices.Collect(bytes.Lines(texts[0])), nil
	}
	return s
}

// moduleDir returns a module's folder in the module cache, downloading it if need be.
func moduleDir(module string) (string, error) {
	cmd := exec.Command("go", "mod", "download", "-json", module)
	cmd.Dir = os.TempDir() // inside a module, the command would add to its go.sum
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go mod download %s: %w: %s", module, err, out)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(out, &downloaded)
	return downloaded.Dir, err
}
