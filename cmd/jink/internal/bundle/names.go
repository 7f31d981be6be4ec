package bundle

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// names holds the new name of every object that gets one.
type names map[types.Object]string

// prefixed returns a name that no host has. It is exported if name is, since
// encoding/json refers to the part that v2 hosts.
func prefixed(owner, name string) string {
	prefix := "jink_"
	if token.IsExported(name) {
		prefix = "Jink_"
	}
	return prefix + strings.ReplaceAll(owner, "/", "_") + "_" + name
}

// chooseNames renames jink's top-level objects, and the standard functions that hooks replace.
func (b *bundler) chooseNames(hosts []string) error {
	b.names = names{}
	for _, u := range b.merged {
		for _, name := range u.types.Scope().Names() {
			b.names[u.types.Scope().Lookup(name)] = prefixed(shortPath(u), name)
		}
	}
	// An embedded field has the name of its type.
	for _, u := range b.merged {
		for ident, obj := range u.info.Defs {
			if field, ok := obj.(*types.Var); ok && field.Embedded() && b.names[u.info.Uses[ident]] != "" {
				b.names[field] = b.names[u.info.Uses[ident]]
			}
		}
	}
	for _, host := range hosts {
		hooks := b.units[hooksFor[host]].types.Scope()
		for _, name := range hooks.Names() {
			if _, isFunc := hooks.Lookup(name).(*types.Func); !isFunc || !token.IsExported(name) {
				continue
			}
			original, ok := b.units[host].types.Scope().Lookup(name).(*types.Func)
			if !ok {
				return fmt.Errorf("%s has no function %s", host, name)
			}
			b.names[original] = prefixed("std", name)
		}
	}
	return nil
}

// rename gives the identifiers in f their new names.
func (b *bundler) rename(u *unit, f *source) {
	declared := topLevelNames(f.syntax)
	for node := range ast.Preorder(f.syntax) {
		ident, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		obj := u.info.ObjectOf(ident)
		if declared[ident] { // go/types does not record a name that another platform's file declares as well
			obj = u.types.Scope().Lookup(ident.Name)
		}
		if field, ok := obj.(*types.Var); ok {
			obj = field.Origin()
		}
		if name := b.names[obj]; name != "" {
			f.replace(ident, name)
		}
	}
}

func topLevelNames(file *ast.File) map[*ast.Ident]bool {
	declared := map[*ast.Ident]bool{}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			declared[decl.Name] = decl.Recv == nil
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					declared[spec.Name] = true
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						declared[name] = true
					}
				}
			}
		}
	}
	return declared
}
