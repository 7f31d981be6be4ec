package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A rewriter copies declarations of one file, changed so that they compile outside the standard library.
type rewriter struct {
	*source
	file    *ast.File
	imports map[string]string // the paths that the copy needs, by name
	edits   []edit            // of the declaration at hand
}

type edit struct {
	from, to token.Pos
	text     string
}

// copyNeeded returns the file's needed declarations, each marked with its place in the original.
func (r *rewriter) copyNeeded(needed map[ast.Node]bool) string {
	var out strings.Builder
	write := func(keyword string, n ast.Node) {
		if needed[n] {
			at := r.fset.Position(n.Pos())
			fmt.Fprintf(&out, "\n//line %s:%d\n%s%s\n", at.Filename, at.Line, keyword, r.rewrite(n))
		}
	}
	for _, decl := range r.file.Decls {
		write("", decl)
		if group, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				write(group.Tok.String()+" ", spec)
			}
		}
	}
	return out.String()
}

func (r *rewriter) rewrite(n ast.Node) string {
	r.edits = nil
	ast.Inspect(n, r.visit)
	// Among insertions at one place, the outer expression's was made first and stays first.
	slices.SortStableFunc(r.edits, func(a, b edit) int { return int(a.from - b.from) })
	var out strings.Builder
	at := n.Pos()
	for _, e := range r.edits {
		out.WriteString(r.between(at, e.from) + e.text + strings.Repeat("\n", strings.Count(r.between(e.from, e.to), "\n")))
		at = e.to
	}
	return out.String() + r.between(at, n.End())
}

func (r *rewriter) between(from, to token.Pos) string {
	return r.text[r.file][from-r.file.FileStart : to-r.file.FileStart]
}

func (r *rewriter) replace(from, to token.Pos, text string) {
	r.edits = append(r.edits, edit{from, to, text})
}

// visit makes the edits for n, and reports whether its parts need a visit too.
func (r *rewriter) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Ident:
		if name, ok := r.Uses[n].(*types.PkgName); ok {
			r.imports[n.Name] = name.Imported().Path()
		} else if r.isAPI(r.Uses[n]) {
			r.replace(n.Pos(), n.Pos(), r.qualifier(r.pkg)+".")
		}
	case *ast.SelectorExpr:
		if pkg, ok := n.X.(*ast.Ident); ok && r.standIns[pkg.Name+n.Sel.Name] {
			r.replace(n.Pos(), n.End(), pkg.Name+n.Sel.Name)
			return false
		}
	case *ast.BinaryExpr: // an option with no public constructor
		if t := r.Types[n]; t.Value != nil && t.Type.String() == "encoding/json/internal/jsonflags.Bools" {
			r.replace(n.Pos(), n.End(), "optionOfFlags("+t.Value.String()+")")
			return false
		}
	case *ast.UnaryExpr:
		if literal, ok := n.X.(*ast.CompositeLit); ok && r.setsPrivateFields(literal) {
			t := r.TypeOf(literal)
			r.replace(n.Pos(), literal.Lbrace, fmt.Sprintf("withFields[%s](%s", types.TypeString(t, r.qualifier), types.TypeString(withoutEmbedded(t), r.qualifier)))
			r.inspect(literal.Elts)
			r.replace(n.End(), n.End(), ")")
			return false
		}
	case *ast.FuncDecl: // a method that the tests add to the API becomes a function
		if r.isAddedMethod(r.Defs[n.Name]) {
			r.replace(n.Recv.Opening, n.Recv.Opening, n.Name.Name)
			r.replace(n.Recv.Closing, n.Type.Params.Opening+1, ", ")
		}
	case *ast.CallExpr:
		callee, ok := n.Fun.(*ast.SelectorExpr)
		if ok && r.isAddedMethod(r.Uses[callee.Sel]) {
			r.replace(n.Pos(), n.Pos(), callee.Sel.Name+"(")
			ast.Inspect(callee.X, r.visit)
			r.replace(callee.X.End(), n.Lparen+1, ", ")
			r.inspect(n.Args)
			return false
		}
		if ok && types.ExprString(callee) == "errors.Is" && r.isPrivate(n.Args[1]) {
			r.replace(callee.Pos(), callee.End(), "wrapsCopyOf")
			r.inspect(n.Args)
			return false
		}
	}
	return true
}

func (r *rewriter) inspect(list []ast.Expr) {
	for _, e := range list {
		ast.Inspect(e, r.visit)
	}
}

// qualifier imports pkg under a name that no test uses.
func (r *rewriter) qualifier(pkg *types.Package) string {
	name := "imported_" + pkg.Name()
	r.imports[name] = pkg.Path()
	return name
}

func (r *rewriter) isAddedMethod(obj types.Object) bool {
	return r.isAPI(receiver(obj)) && r.inTests(obj.Pos())
}

func (r *rewriter) setsPrivateFields(literal *ast.CompositeLit) bool {
	fields, ok := r.TypeOf(literal).Underlying().(*types.Struct)
	if !ok || !r.isAPI(namedType(r.TypeOf(literal))) {
		return false
	}
	for i, element := range literal.Elts {
		name := fields.Field(i).Name()
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			name = types.ExprString(keyed.Key)
		}
		if !token.IsExported(name) {
			return true
		}
	}
	return false
}

// withoutEmbedded returns the fields of a struct, less the empty markers that it embeds, whose types are private.
func withoutEmbedded(t types.Type) *types.Struct {
	return types.NewStruct(slices.DeleteFunc(slices.Collect(t.Underlying().(*types.Struct).Fields()), (*types.Var).Embedded), nil)
}

// isPrivate reports whether e names a variable of the standard library that only it can name.
func (r *rewriter) isPrivate(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident:
		return r.isTopLevel(r.Uses[e]) && !e.IsExported() && !r.inTests(r.Uses[e].Pos())
	case *ast.SelectorExpr:
		return isInternal(r.Uses[e.Sel].Pkg().Path())
	}
	return false
}
