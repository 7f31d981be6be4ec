package bundle

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func tree(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// smallGo returns a standard library with one function in each JSON package.
func smallGo(t *testing.T, hasV2 bool) Target {
	root := t.TempDir()
	if err := os.CopyFS(filepath.Join(root, "src"), tree(map[string]string{
		"errors/errors.go":         "package errors",
		"encoding/json/json.go":    "package json\ntype Number string\nfunc Valid(b []byte) bool {\nreturn len(b) == 0 || Valid(b[1:])\n}",
		"encoding/json/v2/json.go": "package json\nfunc Marshal() {}",
	})); err != nil {
		t.Fatal(err)
	}
	return Target{GOROOT: root, Minor: 27, HasV2: hasV2}
}

// smallJink has names that clash, are shadowed, are embedded, and are declared once for each platform.
var smallJink = map[string]string{
	"internal/overlay/jsonv1/hooks.go": `package jsonv1
import (std "encoding/json"; "` + module + `internal/engine")
type Number struct{ engine.Number }
func Valid(b []byte) bool {
	n := Number{Number: engine.Number{}}
	if engine := n; engine.Number.size > 0 { return std.Valid(b) }
	return engine.Fast
}`,
	"internal/engine/number.go": "package engine\ntype Number struct{ size int }\nconst step = 1",
	"internal/engine/on.go":     "//go:build !purego\n\npackage engine\nconst Fast = true",
	"internal/engine/off.go":    "//go:build purego\n\npackage engine\nconst Fast = false",
	"internal/engine/inside.go": "//go:build jink_inside_v2\n\npackage engine",
	"internal/engine/a_amd64.s": "#include \"go_asm.h\"\nMOVQ Number_size(AX), $const_step\nMOVQ ·Fast(SB), step+8(FP)",
}

type emptyPackages struct{}

func (emptyPackages) Import(path string) (*types.Package, error) {
	pkg := types.NewPackage(path, path)
	pkg.MarkComplete()
	return pkg, nil
}

func TestMergedPackageCompiles(t *testing.T) {
	files, err := Make(tree(smallJink), "v1.2.3", smallGo(t, false))
	if err != nil {
		t.Fatal(err)
	}
	for _, without := range []string{"-on.go", "-off.go"} {
		fset := token.NewFileSet()
		var trees []*ast.File
		for name, text := range files {
			if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, without) {
				file, err := parser.ParseFile(fset, name, text, 0)
				if err != nil {
					t.Fatal(err)
				}
				trees = append(trees, file)
			}
		}
		if _, err := (&types.Config{Importer: emptyPackages{}}).Check(stdV1, fset, trees, nil); err != nil {
			t.Errorf("without %s: %v", without, err)
		}
	}
	for name, want := range map[string]string{
		"json.go":                        "\nreturn len(b) == 0 || Jink_std_Valid(b[1:])\n}",
		"jink01-overlay-jsonv1-hooks.go": "return Jink_std_Valid(b)",
		"jink00-engine-a_amd64.s":        "\"go_asm.h\"\nMOVQ Jink_engine_Number_size(AX), $const_jink_engine_step\nMOVQ ·Jink_engine_Fast(SB), step+8(FP)",
	} {
		if got := string(files[stdV1+"/"+name]); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
	if len(files) != 6 || strings.Count(string(files[stdV1+"/json.go"]), "\n") != 4 {
		t.Errorf("lines have moved, or the files are wrong: %q", slices.Sorted(maps.Keys(files)))
	}
}

func TestWhatCannotBeMergedIsNamed(t *testing.T) {
	for want, hooks := range map[string]string{
		"hooks.go imports encoding/json, but":     `import "encoding/json"; var _ json.Number`,
		"encoding/json/v2 has no function Encode": `func Encode() {}`,
		"reading " + module + "internal/gone":     `import _ "` + module + `internal/gone"`,
	} {
		sources := maps.Clone(smallJink)
		sources["internal/overlay/jsonv2/hooks.go"] = "package jsonv2\n" + hooks
		if _, err := Make(tree(sources), "v1.2.3", smallGo(t, true)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestStampIsToldFromItsSource(t *testing.T) {
	if got := Inside(stampLiteral("v1.2.3")); got != "" {
		t.Errorf("the source text counts as version %s", got)
	}
	if got := Inside([]byte("..\x00jink inside\x01v1.2.3+dirty\x00..")); got != "v1.2.3+dirty" {
		t.Errorf("got version %q", got)
	}
}

func TestLaterReleaseGetsTheBridgeOnlyIfTried(t *testing.T) {
	for _, bridge := range []bool{true, false} {
		l := newLoader(os.DirFS("../../../.."), Target{Minor: 28, HasV2: true, Bridge: bridge})
		u, err := l.readOurs(module + "internal/codec/bridge")
		if err != nil {
			t.Fatal(err)
		}
		if has := slices.ContainsFunc(u.files, func(f *source) bool { return f.name == "tested.go" }); has != bridge {
			t.Errorf("with Bridge %v, tested.go is taken: %v", bridge, has)
		}
	}
}

func TestHooksReplaceOnlyTheNamedCalls(t *testing.T) {
	fset := token.NewFileSet()
	parse := func(text string) *source {
		syntax, err := parser.ParseFile(fset, "", text, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		return &source{text: []byte(text), syntax: syntax}
	}
	f := parse("package p; func (d *T) Read() { d.scan(); d.other() }; func Read() { scan() }")
	err := replaceCalls(parse("package p\n"+replacesDirective+"scan in T.Read\nfunc (*T) fast() {}").syntax, []*source{f})
	if want := "package p; func (d *T) Read() { d.fast(); d.other() }; func Read() { scan() }"; err != nil || string(f.edited()) != want {
		t.Errorf("got %s and %v", f.edited(), err)
	}
	err = replaceCalls(parse("package p\n"+replacesDirective+"other in Read\nfunc fast() {}").syntax, []*source{f})
	if err == nil || err.Error() != "Read does not call other" {
		t.Errorf("a call that is gone gives %v", err)
	}
}
