package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"strconv"
	"strings"
)

// merge makes f, a file of one of jink's packages, a file of that package's host.
func (b *bundler) merge(u *unit, f *source) error {
	host := b.hostOf[u]
	f.replace(f.syntax.Name, b.units[host].types.Name())
	if line, _ := buildLine(f.syntax); line != nil {
		text := line.Text
		for _, tag := range b.target.tags() {
			text = strings.ReplaceAll(text, tag, "gc") // which is always set, and unlike a release tag leaves the language version alone
		}
		f.replace(line, text)
	}
	for _, spec := range f.syntax.Imports {
		name := u.info.PkgNameOf(spec)
		if name == nil {
			continue
		}
		switch home := b.home(name.Imported()); {
		case home == host:
			f.replace(spec, `_ "errors"`) // no import at all would need a look at the brackets around it
		case home == stdV1 || home == stdV2 && host == stdText:
			return fmt.Errorf("%s/%s imports %s, but is needed by %s, which cannot import that", u.types.Path(), f.name, home, host)
		case home != name.Imported().Path():
			f.replace(spec, name.Name()+" "+strconv.Quote(home))
		}
	}
	for node := range ast.Preorder(f.syntax) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			qualifier, _ := selector.X.(*ast.Ident)
			if name, ok := u.info.Uses[qualifier].(*types.PkgName); ok && b.home(name.Imported()) == host {
				f.edits = append(f.edits, edit{selector.Pos(), selector.Sel.Pos(), ""})
			}
		}
	}
	b.rename(u, f)
	return nil
}

// home returns the import path under which a package's objects end up.
func (b *bundler) home(pkg *types.Package) string {
	if isOurs(pkg.Path()) {
		return b.hostOf[b.units[pkg.Path()]]
	}
	return pkg.Path()
}

// Assembly names Go's objects as ·symbol, and through go_asm.h as const_name and type_field.
var assemblyName = regexp.MustCompile(`(·|\bconst_)(\w+)|\b([[:alnum:]]+)(_\w+)`)

func (b *bundler) mergeAssembly(u *unit, text []byte) []byte {
	return assemblyName.ReplaceAllFunc(text, func(word []byte) []byte {
		part := assemblyName.FindStringSubmatch(string(word))
		if name := b.names[u.types.Scope().Lookup(part[2]+part[3])]; name != "" {
			return []byte(part[1] + name + part[4])
		}
		return word
	})
}
