package design

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module = "github.com/jink-json/jink"
	root   = "../.."
)

// layers lists the library from the top down. A package may import the layers
// below its own. An entry covers its subpackages, which may import each other.
var layers = [][]string{
	{"web"},
	{"stream"},
	{"jsonpath"},
	{"tree"},
	{"jsonptr"},
	{"internal/overlay"},
	{"json", "arena"},
	{"rawjson"},
	{"internal/codec/decode", "internal/codec/encode"},
	{"internal/codec/input", "internal/codec/names"},
	{"internal/codec/bridge"},
	{"internal/codec/fields"},
	{"internal/codec/option"},
	{"internal/codec/gotype"},
	{"internal/codec/trail", "internal/codec/stdjson"},
	{"internal/alloc"},
	{"internal/walk", "internal/decimal", "internal/iregexp"},
	{"internal/scan"},
	{"internal/cursor", "internal/nameset"},
	{"internal/wire"},
	{"internal/kernel"},
	{"internal/pool", "internal/promoted"},
	{"internal/mem"},
	{"internal/handover"},
	{"."}, // the embedded sources
}

var (
	programs  = []string{"cmd", "bench", "examples"}
	testsOnly = []string{"internal/testkit", "internal/design", "internal/reliability"}
)

func under(dir string, parents ...string) bool {
	return slices.ContainsFunc(parents, func(p string) bool { return dir == p || strings.HasPrefix(dir, p+"/") })
}

// entryOf returns the entry of layers that covers dir, or "".
func entryOf(dir string) string {
	for _, entry := range slices.Concat(layers...) {
		if under(dir, entry) {
			return entry
		}
	}
	return ""
}

func layerOf(dir string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return under(dir, layer...) })
}

// objection says which rule forbids a file to import a package, or returns "".
func objection(file, imported string) string {
	dir := path.Dir(file)
	target, ours := strings.CutPrefix(imported, module+"/")
	first, _, _ := strings.Cut(imported, "/")
	switch {
	case imported == "C":
		return "cgo is not used"
	case imported == "unsafe" && dir != "internal/mem" && !strings.HasSuffix(file, "_test.go"):
		return "only internal/mem imports unsafe"
	case strings.HasSuffix(file, "_test.go") || under(dir, testsOnly...) || strings.Contains(file, "/_"):
		return ""
	case under(dir, programs...):
		if ours && under(target, "internal") {
			return "programs use the public packages only"
		}
	case dir == "internal/codec": // it has only the overview
	case layerOf(dir) < 0:
		return "the package has no place in the list of layers"
	case ours && layerOf(target) <= layerOf(dir) && entryOf(target) != entryOf(dir):
		return "imports point down the list of layers"
	case ours && under(dir, "internal/handover", "internal/mem"):
		return "the package is a leaf"
	case under(dir, "internal") && !under(dir, "internal/codec/stdjson", "internal/overlay") && (imported == "encoding/json" || imported == "encoding/json/v2"):
		return "the engine reaches the standard library's JSON packages through stdjson"
	case !ours && strings.Contains(first, ".") && imported != "golang.org/x/sys/cpu":
		return "the library imports only the standard library and golang.org/x/sys/cpu"
	}
	return ""
}

// Every file is read, whatever its build constraints.
func TestImportRules(t *testing.T) {
	tree, files := os.DirFS(root), 0
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "internal/design/testdata/opaque" { // it stands for a user's program with cgo
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || path.Ext(name) != ".go" {
			return err
		}
		files++
		source, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		if strings.Contains(string(source), "\n//go:linkname") {
			t.Errorf("%s uses go:linkname", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rule := objection(name, imported); rule != "" {
				t.Errorf("%s imports %s, but %s", name, imported, rule)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportRulesCatchBreaches(t *testing.T) {
	for _, breach := range [][2]string{
		{"json/a.go", "unsafe"},
		{"internal/mem/a.go", "C"},
		{"rawjson/a.go", module + "/json"},
		{"internal/codec/fields/a.go", module + "/rawjson"},
		{"internal/mem/a.go", module + "/internal/handover"},
		{"internal/codec/input/a.go", module + "/internal/codec/decode"},
		{"internal/codec/encode/a.go", module + "/internal/codec/decode"},
		{"internal/codec/unlisted/a.go", "fmt"},
		{"json/a.go", module + "/internal/testkit"},
		{"web/a.go", "example.com/framework"},
		{"cmd/jink/a.go", module + "/internal/scan"},
		{"unlisted/a.go", "fmt"},
		{"internal/codec/decode/a.go", "encoding/json"},
	} {
		if objection(breach[0], breach[1]) == "" {
			t.Errorf("%s may import %s", breach[0], breach[1])
		}
	}
}

// A replace line would stop go install.
func TestModuleHasNoReplacements(t *testing.T) {
	text, err := os.ReadFile(root + "/go.mod")
	if err != nil || strings.Contains(string(text), "\nreplace") {
		t.Errorf("go.mod has a replace line, or cannot be read: %v", err)
	}
}
