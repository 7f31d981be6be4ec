// Package edit applies patches to the text of a JSON document, which may have
// comments and trailing commas, and keeps every byte outside the edits.
//
// Package tree decides whether a patch applies. The edits are then repeated on
// a second tree, whose nodes hold the white space and comments around them.
// Only the arrays and objects on the way to an edit are taken apart.
package edit

import (
	"slices"

	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

// Patch applies a JSON Patch to text, of which doc is the parsed form. The
// error is that of [tree.Patch].
func Patch(text []byte, doc, patch tree.Node) ([]byte, error) {
	if _, err := tree.Patch(doc, patch); err != nil {
		return nil, err
	}
	d := newDocument(text)
	for _, operation := range patch.Elements() {
		d.apply(operation)
	}
	return d.text(), nil
}

// MergePatch applies a JSON Merge Patch to text, which must be valid.
func MergePatch(text []byte, patch tree.Node) []byte {
	d := newDocument(text)
	d.merge(d.root, patch)
	return d.text()
}

type document struct {
	root *item // its lead and trail are all that lies around the value
	style
}

func newDocument(text []byte) *document {
	n := parse(text)
	return &document{&item{lead: text[:n.start], value: n, trail: text[n.end:]}, styleOf(n)}
}

func (d *document) text() []byte {
	return append(d.root.value.appendTo(slices.Clone(d.root.lead)), d.root.trail...)
}

// find returns the item at a path, which must exist.
func (d *document) find(path []string) *item {
	it := d.root
	for _, token := range path {
		it = it.value.open().get(token)
	}
	return it
}

// claim is find for an item that is about to change, or to have something inside it changed.
func (d *document) claim(path []string) *item {
	it := d.root
	for _, token := range path {
		it = it.value.open().claim(token)
	}
	return it
}

// apply carries out an operation that is known to succeed.
func (d *document) apply(operation tree.Node) {
	pointer := func(name string) []string {
		text, _ := operation.Get(name).AsString()
		tokens, _ := jsonptr.Split(text)
		return tokens
	}
	path := pointer("path")
	switch op, _ := operation.Get("op").AsString(); op {
	case "add":
		d.set(d.place(path), operation.Get("value"))
	case "replace":
		d.set(d.claim(path), operation.Get("value"))
	case "remove":
		d.remove(path)
	case "copy":
		from := d.find(pointer("from"))
		value := parse(from.value.appendTo(nil))
		d.place(path).adopt(value, from.indentation())
	case "move":
		if source := pointer("from"); !slices.Equal(source, path) {
			from := d.claim(source)
			indentation := slices.Clone(from.indentation()) // removing reuses the memory
			d.remove(source)
			d.place(path).adopt(from.value, indentation)
		}
	}
}

// place returns the item that "add" at a path fills. A new one has no value yet.
func (d *document) place(path []string) *item {
	if len(path) == 0 {
		return d.root
	}
	return d.claim(path[:len(path)-1]).value.open().place(path[len(path)-1], d.style)
}

func (d *document) remove(path []string) {
	d.claim(path[:len(path)-1]).value.open().remove(path[len(path)-1])
}

func (d *document) merge(target *item, patch tree.Node) {
	if patch.Kind() != tree.Object || target.value == nil || target.value.first() != '{' {
		value, _ := tree.MergePatch(tree.NewNull(), patch) // drops the nulls in an object
		d.set(target, value)
		return
	}
	object := target.value.open()
	for name, value := range patch.Members() {
		if value.Kind() == tree.Null {
			object.remove(name)
		} else {
			d.merge(object.place(name, d.style), value)
		}
	}
}

// parse returns the value in text, which is valid once its comments are blanked.
func parse(text []byte) *node {
	span, err := rawjson.Index(text)
	if err != nil {
		blank := slices.Clone(text)
		_ = rawjson.BlankComments(blank)
		span, _ = rawjson.Index(blank)
	}
	return newNode(text, span)
}
