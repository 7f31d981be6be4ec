package bundle

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A unit is a parsed and type-checked package.
type unit struct {
	files    []*source
	assembly map[string][]byte
	types    *types.Package
	info     *types.Info
}

// A loader reads jink and the standard library from source.
//
// It needs types only to learn what each name refers to, so it ignores type errors
// and leaves them to the compiler. Some are expected: a package's files for all
// platforms are checked together, and the toolchain may be newer than go/types here.
type loader struct {
	sources fs.FS
	target  Target
	context build.Context
	fset    *token.FileSet
	units   map[string]*unit
	err     error // the first failure to load one of jink's packages
}

const v2Tag = "goexperiment.jsonv2"

func newLoader(sources fs.FS, target Target) *loader {
	// The standard library's exported types have the same shape on every platform.
	context := build.Context{GOROOT: target.GOROOT, GOOS: "linux", GOARCH: "amd64", Compiler: "gc"}
	for minor := 1; minor <= target.Minor; minor++ {
		context.ReleaseTags = append(context.ReleaseTags, fmt.Sprint("go1.", minor))
	}
	if target.HasV2 {
		context.ToolTags = []string{v2Tag}
	}
	return &loader{sources: sources, target: target, context: context, fset: token.NewFileSet(), units: map[string]*unit{}}
}

// Import implements [types.Importer].
func (l *loader) Import(importPath string) (*types.Package, error) {
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	u, err := l.load(importPath)
	if err != nil {
		if l.err == nil && (isOurs(importPath) || hooksFor[importPath] != "") {
			l.err = err
		}
		return nil, err
	}
	return u.types, nil
}

func (l *loader) load(importPath string) (*unit, error) {
	if u := l.units[importPath]; u != nil {
		if u.types == nil {
			return nil, fmt.Errorf("%s imports itself", importPath)
		}
		return u, nil
	}
	read, isRewritten := l.readStandard, isOurs(importPath) || hooksFor[importPath] != ""
	if isOurs(importPath) {
		read = l.readOurs
	}
	u, err := read(importPath)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", importPath, err)
	}
	l.units[importPath] = u
	if isRewritten {
		u.info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}}
	}
	var trees []*ast.File
	for _, f := range u.files {
		trees = append(trees, f.syntax)
	}
	config := types.Config{Importer: l, IgnoreFuncBodies: !isRewritten, Error: func(error) {}}
	u.types, _ = config.Check(importPath, l.fset, trees, u.info)
	if isRewritten {
		return u, l.err
	}
	return u, nil
}

func (l *loader) readStandard(importPath string) (*unit, error) {
	dir := filepath.Join(l.context.GOROOT, "src", importPath)
	if strings.HasPrefix(importPath, "golang.org/") {
		dir = filepath.Join(l.context.GOROOT, "src", "vendor", importPath)
	}
	listing, err := l.context.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	u := new(unit)
	for _, name := range listing.GoFiles {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		syntax, _ := parser.ParseFile(l.fset, name, text, parser.SkipObjectResolution) // newer syntax leaves a partial tree
		u.files = append(u.files, &source{name: name, text: text, syntax: syntax})
	}
	return u, nil
}

func (l *loader) readOurs(importPath string) (*unit, error) {
	dir := strings.TrimPrefix(importPath, module)
	entries, err := fs.ReadDir(l.sources, dir)
	if err != nil {
		return nil, err
	}
	u := &unit{assembly: map[string][]byte{}}
	for _, entry := range entries {
		name := entry.Name()
		if ext := path.Ext(name); ext != ".go" && ext != ".s" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(l.sources, path.Join(dir, name))
		if err != nil {
			return nil, err
		}
		if path.Ext(name) == ".s" {
			u.assembly[name] = text
			continue
		}
		syntax, err := parser.ParseFile(l.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if line, expr := buildLine(syntax); line == nil || l.canBe(true, expr) {
			u.files = append(u.files, &source{name: name, text: text, syntax: syntax})
		}
	}
	return u, nil
}

// buildLine returns a file's build constraint, or nil.
func buildLine(file *ast.File) (*ast.Comment, constraint.Expr) {
	for _, group := range file.Comments {
		for _, line := range group.List {
			if line.Pos() < file.Package && constraint.IsGoBuild(line.Text) {
				if expr, err := constraint.Parse(line.Text); err == nil {
					return line, expr
				}
			}
		}
	}
	return nil, nil
}

// canBe reports whether expr has the wanted value in some build for the target.
func (l *loader) canBe(want bool, expr constraint.Expr) bool {
	either := func(x, y constraint.Expr) bool { return l.canBe(want, x) || l.canBe(want, y) }
	both := func(x, y constraint.Expr) bool { return l.canBe(want, x) && l.canBe(want, y) }
	if !want {
		either, both = both, either
	}
	switch e := expr.(type) {
	case *constraint.NotExpr:
		return l.canBe(!want, e.X)
	case *constraint.AndExpr:
		return both(e.X, e.Y)
	case *constraint.OrExpr:
		return either(e.X, e.Y)
	}
	tag := expr.String()
	if slices.Contains(l.target.tags(), tag) {
		return want
	}
	if tag == insideV2Tag || tag == triedBridgeTag || tag == insideForkTag || tag == v2Tag || tag == "ignore" || strings.HasPrefix(tag, "go1.") {
		return want == (slices.Contains(l.context.ToolTags, tag) || slices.Contains(l.context.ReleaseTags, tag))
	}
	return true
}
