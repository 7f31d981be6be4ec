package main

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/version"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/jink-json/jink/internal/testkit"
)

const moduleName = "stdsuite"

//go:embed testdata/*_test.go
var standIns embed.FS

// A module is the temporary module. It has the standard library's package P in the folder P.
type module struct {
	dir    string
	copied map[string]bool // internal packages
}

func newModule() (*module, error) {
	out, err := testkit.Go("", "list", "-m", "-f", "{{.Dir}}", jink)
	if err != nil {
		return nil, err
	}
	project := strings.TrimSpace(string(out))
	dir, err := os.MkdirTemp("", moduleName)
	if err != nil {
		return nil, err
	}
	m := &module{dir, map[string]bool{}}
	if err := m.copyFile("go.sum", filepath.Join(project, "go.sum"), strings.NewReplacer()); err != nil {
		return nil, err
	}
	language := strings.TrimPrefix(version.Lang(strings.Fields(runtime.Version())[0]), "go")
	return m, m.write("go.mod", fmt.Sprintf("module %s\ngo %s.0\nrequire %s v0.0.0\nreplace %[3]s => %q\n", moduleName, language, jink, project))
}

func (m *module) write(name, text string) error {
	name = filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o644)
}

func (m *module) copyFile(name, original string, changes *strings.Replacer) error {
	text, err := os.ReadFile(original)
	if err != nil {
		return err
	}
	return m.write(name, changes.Replace(string(text)))
}

// addStandIns adds the files of testdata to a package, and notes the names that they declare. Such a name
// replaces the package's own, and one like pkgName replaces pkg.Name.
func (m *module) addStandIns(s *source) error {
	own := map[string]string{"encoding/json": "v1_test.go", "encoding/json/v2": "v2_test.go"}[s.path]
	for _, name := range []string{"errors_test.go", own} {
		text, err := standIns.ReadFile("testdata/" + name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				s.standIns[decl.Name.Name] = decl.Recv == nil
			case *ast.GenDecl:
				if variable, ok := decl.Specs[0].(*ast.ValueSpec); ok {
					s.standIns[variable.Names[0].Name] = true
				}
			}
		}
		if err := m.write(path.Join(s.path, "standin_"+name), string(text)); err != nil {
			return err
		}
	}
	return nil
}

// addFile adds what the tests need of a file, if anything.
func (m *module) addFile(s *source, file *ast.File, needed map[ast.Node]bool) error {
	r := rewriter{source: s, file: file, imports: map[string]string{}}
	body := r.copyNeeded(needed)
	if body == "" {
		return nil
	}
	head := "package " + file.Name.Name + "\n"
	for name, imported := range r.imports {
		replacement, err := m.resolve(imported)
		if err != nil {
			return err
		}
		head += fmt.Sprintf("import %s %q\n", name, replacement)
	}
	name := filepath.Base(s.fset.Position(file.Pos()).Filename)
	if !s.inTests(file.Pos()) {
		name = strings.TrimSuffix(name, ".go") + "_private_test.go"
	}
	return m.write(path.Join(s.path, name), head+body)
}

func isInternal(importPath string) bool { return strings.Contains("/"+importPath+"/", "/internal/") }

// resolve returns the path that stands for a standard package: a drop-in, a copy if it is internal, or itself.
func (m *module) resolve(importPath string) (string, error) {
	switch {
	case dropIns[importPath] != "":
		return dropIns[importPath], nil
	case !isInternal(importPath):
		return importPath, nil
	}
	return path.Join(moduleName, importPath), m.copyPackage(importPath)
}

func (m *module) copyPackage(importPath string) error {
	if m.copied[importPath] {
		return nil
	}
	m.copied[importPath] = true
	listed, err := list(importPath)
	if err != nil {
		return err
	}
	p := listed[0]
	var imports []string
	for _, imported := range p.Imports {
		replacement, err := m.resolve(imported)
		if err != nil {
			return err
		}
		imports = append(imports, strconv.Quote(imported), strconv.Quote(replacement))
	}
	for changes, names := range map[*strings.Replacer][]string{strings.NewReplacer(imports...): p.GoFiles, strings.NewReplacer(): p.EmbedFiles} {
		for _, name := range names {
			if err := m.copyFile(path.Join(importPath, name), filepath.Join(p.Dir, name), changes); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *module) test(kernel string, flags []string) error {
	args := []string{"test", "-mod=mod", "-vet=off", "-count=1"}
	for importPath := range dropIns {
		if _, err := os.Stat(filepath.Join(m.dir, importPath)); err == nil {
			args = append(args, "./"+importPath)
		}
	}
	cmd := exec.Command("go", append(args, flags...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = m.dir, os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), "GOWORK=off", "JINK_KERNEL="+kernel)
	return cmd.Run()
}
