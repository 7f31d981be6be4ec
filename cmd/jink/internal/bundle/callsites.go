package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A hook that needs a package's private state is written as part of that package,
// and takes the place of single calls there. A directive above it says which:
//
//	//jink:replaces CALLEE in CALLER...
//
// A caller is a function, or TYPE.METHOD. Other calls still reach the original, as the hook's own do.
const replacesDirective = "//jink:replaces "

// replaceCalls obeys the directives in hooks, on the files of the package that they join.
func replaceCalls(hooks *ast.File, files []*source) error {
	for _, decl := range hooks.Decls {
		hook, ok := decl.(*ast.FuncDecl)
		if !ok || hook.Doc == nil {
			continue
		}
		for _, comment := range hook.Doc.List {
			directive, ok := strings.CutPrefix(comment.Text, replacesDirective)
			if !ok {
				continue
			}
			callee, callers, _ := strings.Cut(directive, " in ")
			for caller := range strings.FieldsSeq(callers) {
				found := slices.ContainsFunc(files, func(f *source) bool { return f.replaceCallsIn(caller, callee, hook.Name.Name) })
				if !found {
					return fmt.Errorf("%s does not call %s", caller, callee)
				}
			}
		}
	}
	return nil
}

// replaceCallsIn reports whether f declares caller, and that has a call of callee.
func (f *source) replaceCallsIn(caller, callee, hook string) (found bool) {
	for _, decl := range f.syntax.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok || fullName(function) != caller {
			continue
		}
		for node := range ast.Preorder(function) {
			if name := calledName(node); name != nil && name.Name == callee {
				f.replace(name, hook)
				found = true
			}
		}
	}
	return found
}

func fullName(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return function.Name.Name
	}
	return strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*") + "." + function.Name.Name
}

// calledName returns the name of the function or method that node calls, or nil.
func calledName(node ast.Node) *ast.Ident {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := call.Fun.(*ast.Ident)
	return name
}
