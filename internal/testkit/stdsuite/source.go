package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/testkit"
)

// A listing is what go list says of a package.
type listing struct {
	ImportPath, Dir, Export                        string
	GoFiles, TestGoFiles, XTestGoFiles, EmbedFiles []string
	Imports, TestImports, XTestImports             []string
}

func list(patterns ...string) (all []listing, err error) {
	out, err := testkit.Go("", append([]string{"list", "-export", "-json"}, patterns...)...)
	for dec := json.NewDecoder(bytes.NewReader(out)); err == nil && dec.More(); {
		all = append(all, listing{})
		err = dec.Decode(&all[len(all)-1])
	}
	return all, err
}

// A source is a type-checked package of the standard library with its tests, or its external tests.
type source struct {
	*types.Info
	path     string // of the package under test
	pkg      *types.Package
	fset     *token.FileSet
	files    []*ast.File
	text     map[*ast.File]string
	standIns map[string]bool // the names that testdata declares for it
}

func load(p listing) (inside, outside *source, err error) {
	imported, err := list(slices.Concat(p.Imports, p.TestImports, p.XTestImports)...)
	if err != nil {
		return nil, nil, err
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		if i := slices.IndexFunc(imported, func(p listing) bool { return p.ImportPath == path }); i >= 0 {
			return os.Open(imported[i].Export)
		}
		return nil, fmt.Errorf("%s is not listed", path)
	})
	if inside, err = check(p, p.ImportPath, slices.Concat(p.GoFiles, p.TestGoFiles), from); err == nil {
		outside, err = check(p, p.ImportPath+"_test", p.XTestGoFiles, from)
	}
	return inside, outside, err
}

func check(p listing, path string, names []string, from types.Importer) (s *source, err error) {
	s = &source{path: p.ImportPath, fset: token.NewFileSet(), text: map[*ast.File]string{}, standIns: map[string]bool{}}
	s.Info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	for _, name := range names {
		name = filepath.Join(p.Dir, name)
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(s.fset, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s.files, s.text[file] = append(s.files, file), string(text)
	}
	s.pkg, err = (&types.Config{Importer: from}).Check(path, s.fset, s.files, s.Info)
	return s, err
}

func (s *source) inTests(pos token.Pos) bool {
	return strings.HasSuffix(s.fset.Position(pos).Filename, "_test.go")
}

// isTopLevel reports whether obj is declared outside any function of this package.
func (s *source) isTopLevel(obj types.Object) bool {
	return obj != nil && obj.Parent() == s.pkg.Scope()
}

// isAPI reports whether obj is among the names that a drop-in replaces.
func (s *source) isAPI(obj types.Object) bool {
	return s.isTopLevel(obj) && obj.Exported() && !s.inTests(obj.Pos())
}

// receiver returns the type that has the method obj, or nil if obj is no method.
func receiver(obj types.Object) types.Object {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return nil
	}
	return namedType(fn.Signature().Recv().Type())
}

// namedType returns the declaration of t, or of what t points to, or nil.
func namedType(t types.Type) types.Object {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}
