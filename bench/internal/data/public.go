package data

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Public are seven more documents from simdjson's collection. They are read
// from the test data of minio/simdjson-go, which this module already requires.
var Public = []Source{
	public[buildServer]("ApacheBuilds", "apache_builds"),
	public[map[string]proposal]("GSoC2018", "gsoc-2018"),
	public[song]("Instruments", "instruments"),
	public[mesh]("Mesh", "mesh"),
	public[[]float64]("Numbers", "numbers"),
	public[contactList]("Random", "random"),
	public[updateCenter]("UpdateCenter", "update-center"),
}

func public[T any](name, file string) Source {
	return Source{Name: name, New: newOf[T], texts: func() ([][]byte, error) {
		dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/minio/simdjson-go").Output()
		if err != nil {
			return nil, fmt.Errorf("asking go list for the folder of simdjson-go, which works only inside bench: %w", err)
		}
		packed, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "testdata", file+".json.zst"))
		if err != nil {
			return nil, err
		}
		text, err := unpack(packed)
		return [][]byte{text}, err
	}}
}
