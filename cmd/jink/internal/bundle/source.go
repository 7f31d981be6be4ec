package bundle

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// A source is a Go file with the changes to make to it. They are made to the text
// and not to the tree, since printing a tree would move lines.
type source struct {
	name   string
	text   []byte
	syntax *ast.File
	edits  []edit
}

type edit struct {
	from, to token.Pos
	text     string
}

func (f *source) replace(node ast.Node, text string) {
	f.edits = append(f.edits, edit{node.Pos(), node.End(), text})
}

func (f *source) insert(at token.Pos, text string) { f.edits = append(f.edits, edit{at, at, text}) }

func (f *source) between(from, to token.Pos) string {
	return string(f.text[from-f.syntax.FileStart : to-f.syntax.FileStart])
}

// edited returns the text with its edits, which must not overlap.
func (f *source) edited() (text []byte) {
	slices.SortStableFunc(f.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	done := f.syntax.FileStart
	for _, e := range f.edits {
		text = append(append(text, f.between(done, e.from)...), e.text...)
		done = e.to
	}
	return append(text, f.between(done, f.syntax.FileEnd)...)
}
