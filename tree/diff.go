package tree

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/internal/wire"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
)

// Diff returns a JSON Patch that turns from into a document equal to to. The
// patch is made of "add", "remove" and "replace", and is short but not always the
// shortest. An array or object is replaced whole where listing its changes would
// take much more text.
//
// Diff fails if an argument is [Missing], and with [rawjson.ErrTooLarge] if an
// argument or the patch would reach 2 GiB, or the patch 1 MiB plus eight times
// the arguments' size. Only a document at the limit on nesting can cause the last.
func Diff(from, to Node) (Node, error) {
	if err := cmp.Or(from.Err(), to.Err()); err != nil {
		return failed(err), err
	}
	a, errA := flatten(from.v)
	b, errB := flatten(to.v)
	if err := cmp.Or(errA, errB); err != nil {
		return failed(err), err
	}
	var d differ
	d.compare(route{}, a, b)
	w := patchWriter{limit: min(copyAllowance+copyFactor*(a.size()+b.size()), walk.MaxIndexed)}
	w.text = append(make([]byte, 0, min(d.cost+2, w.limit)), '[')
	for _, c := range d.changes {
		w.write(c.op, c.path, part{b.flatDocument, c.entry})
	}
	if w.full() {
		return failed(errLongDiff), errLongDiff
	}
	return load(closeWith(w.text, ']'), nil), nil
}

var errLongDiff = fmt.Errorf("tree: the patch would be too long: %w", rawjson.ErrTooLarge)

// A route is a path as a linked list, which is spelled out only for the changes
// that are kept. The zero route is the root.
type route struct {
	parent *route
	token  string
	length int64 // of the pointer
}

func (r *route) member(name string) route { return route{r, name, r.length + 1 + int64(len(name))} }

func (r *route) element(i int) route { return r.member(strconv.Itoa(i)) }

func (r *route) appendPointer(dst []byte) []byte {
	if r.parent == nil {
		return dst
	}
	return append(r.parent.appendPointer(dst), jsonptr.Join(r.token)...)
}

type editKind uint8

const (
	replace editKind = iota // in an alignment: the elements are paired, and may be equal
	remove
	add
)

var editNames = [...]string{"replace", "remove", "add"}

type change struct {
	path  route
	entry uint32 // of the new value
	op    editKind
}

type differ struct {
	changes []change
	cost    int64 // about the length of changes as text
	depth   int
}

const (
	operationCost = int64(len(`{"op":"replace","path":"","value":},`))

	// A list of changes says more than a replacement of their container, so it may
	// be longer: by listAllowance, and by changeAllowance for each change up to
	// the size of the old and new text. Without a bound, many changes under one
	// long path would make the patch quadratic.
	listAllowance, changeAllowance = 4 << 10, 128

	// Equal text is passed over at once, but only this far down, since every
	// level that fails the test reads the same bytes again.
	textDepth = 8
)

func (d *differ) emit(op editKind, path route, now part) {
	d.changes = append(d.changes, change{path, now.entry, op})
	if d.cost += operationCost + path.length; op != remove {
		d.cost += now.size()
	}
}

// same is a quick test that may miss equal values.
func (d *differ) same(a, b part) bool {
	return (d.depth < textDepth || a.kind() < Array) && bytes.Equal(a.text(), b.text())
}

func (d *differ) compare(path route, a, b part) {
	switch kind := a.kind(); {
	case kind != b.kind() || kind < Array && !equalScalars(a.text(), b.text()):
		d.emit(replace, path, b)
	case kind >= Array && !d.same(a, b):
		d.compareContainers(path, a, b)
	}
}

func (d *differ) compareContainers(path route, a, b part) {
	mark, before := len(d.changes), d.cost
	limit := before + listAllowance + path.length + b.size()
	list := d.compareArrays
	if a.kind() == Object {
		list = d.compareObjects
	}
	d.depth++
	if !list(&path, a, b, limit+a.size()+b.size()) || d.cost > limit+changeAllowance*int64(len(d.changes)-mark) {
		d.changes, d.cost = d.changes[:mark], before
		d.emit(replace, path, b)
	}
	d.depth--
}

// compareObjects reports false if d.cost passes limit, or if a change lies under
// a name that no pointer can spell.
func (d *differ) compareObjects(path *route, a, b part, limit int64) bool {
	x, y := a.members(), b.members()
	for name, old := range x.visible {
		before := d.cost
		switch now, ok := y.find(name); {
		case !ok:
			d.emit(remove, path.member(name), now)
		case !equalStrings(old.nameToken(), now.nameToken()):
			return false
		default:
			d.compare(path.member(name), old, now)
		}
		if d.cost > limit || d.cost > before && !isUnicode(old.nameToken()) {
			return false
		}
	}
	for name, now := range y.visible {
		if _, ok := x.find(name); !ok {
			if d.emit(add, path.member(name), now); d.cost > limit || !isUnicode(now.nameToken()) {
				return false
			}
		}
	}
	return true
}

// compareArrays reports false if d.cost passes limit.
func (d *differ) compareArrays(path *route, a, b part, limit int64) bool {
	old, now, i := a.firstChild(), b.firstChild(), 0
	// Hashes only choose the pairs; compare decides whether a pair is equal.
	for op := range align(a.elementHashes(), b.elementHashes()).edits {
		if op != replace {
			d.emit(op, path.element(i), now)
		} else if !d.same(old, now) {
			d.compare(path.element(i), old, now)
		}
		if op != add {
			old = old.next()
		}
		if op != remove {
			now, i = now.next(), i+1
		}
		if d.cost > limit {
			return false
		}
	}
	return true
}

// A patchWriter writes operations as text, so that a patch is small and keeps
// neither document alive.
type patchWriter struct {
	text, pointer []byte
	limit         int64
}

func (w *patchWriter) full() bool { return int64(len(w.text)) >= w.limit }

// valueRoom is the nesting that a patch's own two levels leave for a value.
const valueRoom = scan.MaxDepth - 2

func (w *patchWriter) write(op editKind, path route, value part) {
	if w.full() {
		return
	}
	w.pointer = path.appendPointer(w.pointer[:0])
	w.text = append(append(append(w.text, `{"op":"`...), editNames[op]...), `","path":`...)
	w.text, _ = wire.AppendQuote(w.text, string(w.pointer), 0)
	switch {
	case op == remove:
		w.text = append(w.text, "},"...)
	case value.fits(valueRoom):
		w.text = append(appendCompactText(append(w.text, `,"value":`...), value.text()), "},"...)
	default:
		w.writeInSteps(path, value)
	}
}

// writeInSteps ends an operation whose value is too deep for a patch. The
// children that make it so are written as null, and replaced afterwards.
func (w *patchWriter) writeInSteps(path route, value part) {
	var later []change
	writeChild := func(path route, child part) {
		if child.fits(valueRoom - 1) {
			w.text = append(appendCompactText(w.text, child.text()), ',')
		} else {
			w.text, later = append(w.text, "null,"...), append(later, change{path, child.entry, replace})
		}
	}
	opening := value.text()[0]
	w.text = append(append(w.text, `,"value":`...), opening)
	if value.kind() == Object {
		for name, member := range value.members().visible {
			w.text = append(append(w.text, member.nameToken()...), ':')
			writeChild(path.member(name), member)
		}
	} else {
		for i, element := range value.children {
			writeChild(path.element(i), element)
		}
	}
	w.text = append(closeWith(w.text, opening+2), "},"...)
	for _, c := range later {
		w.write(c.op, c.path, part{value.flatDocument, c.entry})
	}
}
