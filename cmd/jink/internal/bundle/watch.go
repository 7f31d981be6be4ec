package bundle

import (
	"go/ast"
	"go/types"
	"strconv"
)

const verifyPackage = module + "internal/overlay/verify"

// userMethods are the methods of a program's types that JSON code calls.
var userMethods = map[string]bool{
	"MarshalJSON": true, "MarshalJSONTo": true, "MarshalText": true, "AppendText": true, "IsZero": true,
	"UnmarshalJSON": true, "UnmarshalJSONFrom": true, "UnmarshalText": true,
}

// watchMethods turns x.MarshalJSON and its kin, where x is an interface, into
// verify.Watch(x).MarshalJSON. That is how JINK_MODE=verify runs a method only once.
// f is a file of u, and ends up in the package host.
func (b *bundler) watchMethods(u *unit, f *source, host string) {
	verify := b.units[verifyPackage]
	if verify == nil || u == verify {
		return
	}
	const alias = "jink_verify"
	watch, needsImport := b.names[verify.types.Scope().Lookup("Watch")], b.hostOf[verify] != host
	if needsImport {
		watch = alias + "." + watch
	}
	for node := range ast.Preorder(f.syntax) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok || !userMethods[selector.Sel.Name] || !isInterfaceMethod(u.info.Uses[selector.Sel]) {
			continue
		}
		f.insert(selector.X.Pos(), watch+"(")
		f.insert(selector.X.End(), ")")
		if needsImport {
			f.insert(f.syntax.Name.End(), "; import "+alias+" "+strconv.Quote(b.hostOf[verify]))
			needsImport = false
		}
	}
}

func isInterfaceMethod(obj types.Object) bool {
	method, ok := obj.(*types.Func)
	return ok && method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type())
}
