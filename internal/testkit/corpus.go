// Package testkit holds what the tests of several packages share: real
// documents, conformance suites, generators of JSON text, awkward readers and
// writers, guard pages, and measures of memory and growth.
package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// A Document is a named JSON text.
type Document struct {
	Name string
	Data []byte
}

var documentFiles = []struct{ name, file string }{
	{"CanadaGeometry", "canada_geometry"},
	{"CITMCatalog", "citm_catalog"},
	{"SyntheaFHIR", "synthea_fhir"},
	{"TwitterStatus", "twitter_status"},
	{"GolangSource", "golang_source"},
	{"StringUnicode", "string_unicode"},
}

// Documents returns the six real documents that ship with Go, and fails the
// test if they cannot be read. Callers share the data and must not change it.
func Documents(tb testing.TB) []Document {
	tb.Helper()
	docs, err := loadDocuments()
	if err != nil {
		tb.Fatalf("the toolchain's JSON documents cannot be read: %v", err)
	}
	return docs
}

var loadDocuments = sync.OnceValues(func() ([]Document, error) {
	out, err := Go("", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	goroot := strings.TrimSpace(string(out))
	var docs []Document
	for _, d := range documentFiles {
		// The folder is named testdata on Go 1.26 and _embed on 1.27.
		found, _ := filepath.Glob(filepath.Join(goroot, "src/encoding/json/internal/jsontest/*", d.file+".json.zst"))
		if len(found) == 0 {
			return nil, fmt.Errorf("%s.json.zst is not under %s", d.file, goroot)
		}
		data, err := decompress(found[0])
		if err != nil {
			return nil, err
		}
		docs = append(docs, Document{d.name, data[:len(data):len(data)]})
	}
	return docs, nil
})

func decompress(file string) ([]byte, error) {
	packed, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	dec, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer dec.Close()
	return dec.DecodeAll(packed, nil)
}

// HostEnviron returns the environment in which the go command builds for this machine, even if the test was built for another.
func HostEnviron() []string {
	return append(os.Environ(), "GOOS=", "GOARCH=", "GOFLAGS=", "GOWORK=off")
}

// Go runs the go command in dir, for this machine.
func Go(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = HostEnviron()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w: %s", args[0], err, stderr.String())
	}
	return out, nil
}

// SuiteDir returns the folder of a public conformance suite, such as
// "JSONTestSuite/test_parsing". It skips the test if JINK_SUITES is unset, and
// fails it if the suite is missing.
func SuiteDir(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("JINK_SUITES")
	if root == "" {
		tb.Skip("JINK_SUITES does not name a folder of conformance suites (see CONTRIBUTING.md)")
	}
	dir := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(dir); err != nil {
		tb.Fatalf("JINK_SUITES is set, but: %v", err)
	}
	return dir
}

// ParsingSuite returns the files of JSONTestSuite. A name that starts with
// "y_" must be accepted and one with "n_" rejected; "i_" is left to the parser.
func ParsingSuite(tb testing.TB) []Document {
	tb.Helper()
	dir := SuiteDir(tb, "JSONTestSuite/test_parsing")
	entries, err := os.ReadDir(dir)
	if err != nil {
		tb.Fatal(err)
	}
	const total = 318
	if len(entries) != total {
		tb.Fatalf("%s holds %d files, want %d", dir, len(entries), total)
	}
	var docs []Document
	for _, e := range entries {
		data, err := os.ReadFile(filepath.Join(dir, e.Name()))
		if err != nil {
			tb.Fatal(err)
		}
		docs = append(docs, Document{e.Name(), data})
	}
	return docs
}
