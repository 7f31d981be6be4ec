package main

import (
	"go/ast"
	"go/types"
	"maps"
	"regexp"
)

// A choice is the tests to run, and the declarations that they need. Those include the
// package's private constants, sentinels and helpers, with which tests spell what they expect.
type choice struct {
	tests, leftOut []string
	needed         map[ast.Node]bool
}

var testName = regexp.MustCompile(`^(Test|Example|Fuzz)`)

func choose(s *source) choice {
	declarations, roots := index(s)
	c := choice{needed: map[ast.Node]bool{}}
	for _, root := range roots {
		r := reach{source: s, declarations: declarations, found: map[ast.Node]bool{}}
		r.add(root)
		if r.callsPrivate && !r.callsAPI {
			c.leftOut = append(c.leftOut, root.Name.Name)
			continue
		}
		if maps.Copy(c.needed, r.found); root.Name.Name != "init" {
			c.tests = append(c.tests, root.Name.Name)
		}
	}
	return c
}

// index finds the code that each name brings with it, and the functions that go test calls.
func index(s *source) (declarations map[types.Object][]ast.Node, roots []*ast.FuncDecl) {
	declarations = map[types.Object][]ast.Node{}
	add := func(obj types.Object, n ast.Node) { declarations[obj] = append(declarations[obj], n) }
	for _, file := range s.files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				obj := s.Defs[decl.Name]
				if owner := receiver(obj); owner != nil && !s.isAPI(owner) {
					add(owner, decl)
				} else if owner == nil && s.inTests(decl.Pos()) && (testName.MatchString(obj.Name()) || obj.Name() == "init") {
					roots = append(roots, decl)
				} else if owner == nil || s.inTests(decl.Pos()) {
					add(obj, decl)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						add(s.Defs[spec.Name], spec)
					case *ast.ValueSpec:
						for _, name := range spec.Names {
							if _, isConstant := s.Defs[name].(*types.Const); isConstant {
								add(s.Defs[name], decl) // the whole group, for iota
							} else {
								add(s.Defs[name], spec)
							}
						}
					}
				}
			}
		}
	}
	return declarations, roots
}

// A reach is all that one test mentions, directly or not, short of the API.
type reach struct {
	*source
	declarations map[types.Object][]ast.Node
	found        map[ast.Node]bool
	// Whether code in the test files calls an exported function of the package, and a private one.
	callsAPI, callsPrivate bool
}

func (r *reach) add(declaration ast.Node) {
	if r.found[declaration] {
		return
	}
	r.found[declaration] = true
	for n := range ast.Preorder(declaration) {
		name, ok := n.(*ast.Ident)
		obj := r.Uses[name]
		if !ok || obj == nil || r.isTopLevel(obj) && r.standIns[obj.Name()] {
			continue
		}
		if _, isFunc := obj.(*types.Func); isFunc && obj.Pkg() == r.pkg && r.inTests(name.Pos()) && !r.inTests(obj.Pos()) {
			r.callsAPI = r.callsAPI || r.isAPI(obj)
			r.callsPrivate = r.callsPrivate || !obj.Exported()
		}
		if !r.isAPI(obj) {
			for _, next := range r.declarations[obj] {
				r.add(next)
			}
		}
	}
}
