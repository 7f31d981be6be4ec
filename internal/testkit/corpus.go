// Package testkit holds what the tests of several packages share: real
// documents, conformance suites, generators of JSON text, awkward readers and
// writers, guard pages, and measures of memory and growth.
package testkit

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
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

// Documents returns the six real documents that ship with Go, and skips the
// test if the toolchain is not at hand. Callers share the data and must not
// change it.
func Documents(tb testing.TB) []Document {
	tb.Helper()
	docs, err := loadDocuments()
	if err != nil {
		tb.Skipf("the toolchain's JSON documents cannot be read: %v", err)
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
		data, err := decompressCached(goroot, found[0])
		if err != nil {
			return nil, err
		}
		docs = append(docs, Document{d.name, data[:len(data):len(data)]})
	}
	return docs, nil
})

func decompressCached(goroot, path string) ([]byte, error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return decompress(goroot, path)
	}
	cached := filepath.Join(dir, "jink-testkit", fmt.Sprintf("%x.json", sha256.Sum256(packed)))
	if data, err := os.ReadFile(cached); err == nil {
		return data, nil
	}
	data, err := decompress(goroot, path)
	if err != nil {
		return nil, err
	}
	// Test binaries run side by side, so the file must appear whole. A cache that cannot be written only costs time.
	partial := fmt.Sprint(cached, ".", os.Getpid())
	if os.MkdirAll(filepath.Dir(cached), 0o755) == nil && os.WriteFile(partial, data, 0o644) == nil {
		_ = os.Rename(partial, cached)
	}
	return data, nil
}

const unzstdMain = `package main

import (
	"io"
	"log"
	"os"

	"unzstd/zstd"
)

func main() {
	f, err := os.Open(os.Args[1])
	if err == nil {
		_, err = io.Copy(os.Stdout, zstd.NewReader(f))
	}
	if err != nil {
		log.Fatal(err)
	}
}
`

// decompress runs the toolchain's internal zstd decoder from a temporary
// module, which spares this module a dependency.
func decompress(goroot, path string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "unzstd")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(filepath.Join(dir, "zstd"), os.DirFS(filepath.Join(goroot, "src/internal/zstd"))); err != nil {
		return nil, err
	}
	for name, text := range map[string]string{"go.mod": "module unzstd\n\ngo 1.26\n", "main.go": unzstdMain} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			return nil, err
		}
	}
	return Go(dir, "run", "-trimpath", ".", path)
}

// Go runs the go command in dir, for this machine, even if the test was built for another.
func Go(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GOOS=", "GOARCH=", "GOFLAGS=", "GOWORK=off")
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
