package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jink-json/jink/internal/decimal"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
)

// Reasons for a [PatchError], besides those of look-ups and edits.
var (
	ErrInvalidPatch = errors.New("invalid patch")
	ErrTestFailed   = errors.New("test failed")
)

// A PatchError says which operation of a JSON Patch failed, and why.
type PatchError struct {
	Index    int    // of the operation, from 0
	Op, Path string // its "op" and "path", where it has them
	Err      error
}

func (e *PatchError) Error() string {
	return fmt.Sprintf("patch operation %d (%.20s %.200q): %v", e.Index, e.Op, e.Path, e.Err)
}

// Unwrap returns the reason.
func (e *PatchError) Unwrap() error { return e.Err }

// What one patch may do, as an allowance plus a factor times the size of the
// document and the patch. Unchecked, each "copy" could double the document, and
// edits at alternate ends of a long array would take quadratic time. So would
// moving a wide value about near the limit on nesting, which measures it each time.
const (
	copyAllowance, copyFactor   = 1 << 20, 8  // bytes copied
	shiftAllowance, shiftFactor = 1 << 30, 64 // array elements shifted
	shiftsPerMeasure            = 64          // what measuring one value counts as
)

// Patch returns the document that a JSON Patch (RFC 6902) makes of doc. Neither
// argument is changed, so a patch takes effect wholly or not at all. A failed
// operation gives a [*PatchError].
//
// All "copy" operations together may copy 1 MiB plus eight times the size of doc
// and patch, and scattered edits to long arrays may shift 2^30 elements plus 64
// times that size. A value that must be looked at to keep to the limit on nesting
// counts as 64 elements. Past either limit the reason is [rawjson.ErrTooLarge].
func Patch(doc, patch Node) (Node, error) {
	if err := cmp.Or(doc.Err(), patch.Err()); err != nil {
		return failed(err), err
	}
	if patch.Kind() != Array {
		err := patch.fault(ErrInvalidPatch, "is not an array of operations")
		return failed(err), err
	}
	size := doc.v.size() + patch.v.size()
	p := patcher{
		root:      doc.share(),
		copyRoom:  copyAllowance + copyFactor*size,
		shiftRoom: shiftAllowance + shiftFactor*size,
		comparer:  comparer{map[*value]decimal.Number{}},
	}
	for i, operation := range patch.Elements() {
		if err := p.apply(operation); err != nil {
			op, _ := operation.Get("op").AsString()
			path, _ := operation.Get("path").AsString()
			err = &PatchError{i, op, path, err}
			return failed(err), err
		}
	}
	return Node{p.root.v.lean()}, nil
}

type patcher struct {
	root                Node
	copyRoom, shiftRoom int64
	comparer            comparer
}

// share is Clone for results that are made lean at the end, and so may share any lasting source.
func (n Node) share() Node {
	if n.v.src.isLent() {
		return n.Clone()
	}
	return Node{n.v.clone(nil, nil)}
}

func (p *patcher) apply(operation Node) error {
	op, err := stringMember(operation, "op")
	if err != nil {
		return err
	}
	// Readers differ in which of two members counts, so neither does (RFC 6902, A.13).
	if c := operation.v.children(); c.visible+c.deleted < len(c.members) {
		for _, name := range []string{"op", "path", "from", "value"} {
			if i := c.find(name); i >= 0 && c.members[i].shadows > 0 {
				return fmt.Errorf("%w: %q is given twice", ErrInvalidPatch, name)
			}
		}
	}
	path, err := pointerMember(operation, "path")
	if err != nil {
		return err
	}
	switch op {
	case "remove":
		return p.remove(path)
	case "move", "copy":
		from, err := pointerMember(operation, "from")
		if err != nil {
			return err
		}
		if op == "move" {
			return p.move(from, path)
		}
		return p.copy(from, path)
	case "add", "replace", "test":
		if !operation.Has("value") {
			return fmt.Errorf(`%w: "value" is missing`, ErrInvalidPatch)
		}
	default:
		return fmt.Errorf("%w: unknown operation", ErrInvalidPatch)
	}
	value := operation.Get("value")
	if op == "add" {
		return p.add(path, value.share())
	}
	target := p.root.follow(path)
	switch {
	case !target.Exists():
		return target.Err()
	case op == "replace":
		return p.replace(path, value.share())
	case !p.comparer.equal(value.v, target.v):
		return ErrTestFailed
	}
	return nil
}

func stringMember(operation Node, name string) (string, error) {
	s, err := operation.Get(name).AsString()
	if err != nil {
		return "", fmt.Errorf("%w: an operation is an object whose %q is a string", ErrInvalidPatch, name)
	}
	return s, nil
}

func pointerMember(operation Node, name string) ([]string, error) {
	pointer, err := stringMember(operation, name)
	if err != nil {
		return nil, err
	}
	tokens, err := jsonptr.Split(pointer)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalidPatch, err)
	}
	return tokens, nil
}

// parent returns the container of a non-empty path, and the last token.
func (p *patcher) parent(path []string) (Node, string) {
	return p.root.follow(path[:len(path)-1]), path[len(path)-1]
}

func (p *patcher) add(path []string, value Node) error {
	if len(path) == 0 {
		p.root = value
		return nil
	}
	parent, token := p.parent(path)
	if visited := value.v.tighten(max(scan.MaxDepth-len(path), 0)); visited > 1 {
		if p.shiftRoom -= shiftsPerMeasure * visited; p.shiftRoom < 0 {
			return fmt.Errorf("the patch moves too much near the limit on nesting: %w", rawjson.ErrTooLarge)
		}
	}
	switch i := walk.ArrayIndex(token); {
	case parent.Kind() == Object:
		return parent.Set(token, value)
	case parent.Kind() == Array && token == "-":
		return cmp.Or(p.shift(parent, parent.Len()), parent.Append(value))
	case parent.Kind() == Array && i >= 0:
		return cmp.Or(p.shift(parent, i), parent.Insert(i, value))
	}
	return parent.Get(token).Err()
}

// shift accounts for the elements that an edit at index i of an array will move.
func (p *patcher) shift(array Node, i int) error {
	c := array.v.children()
	i = min(i, c.length())
	if p.shiftRoom -= int64(max(i-c.gap, c.gap-i)); p.shiftRoom < 0 {
		return fmt.Errorf("the patch shifts too many array elements: %w", rawjson.ErrTooLarge)
	}
	return nil
}

// replace requires that path exists.
func (p *patcher) replace(path []string, value Node) error {
	if len(path) > 0 {
		if parent, token := p.parent(path); parent.Kind() == Array {
			return parent.SetIndex(walk.ArrayIndex(token), value)
		}
	}
	return p.add(path, value)
}

func (p *patcher) remove(path []string) error {
	if len(path) == 0 {
		return fmt.Errorf("%w: the whole document cannot be removed", ErrInvalidPatch)
	}
	parent, token := p.parent(path)
	switch i := walk.ArrayIndex(token); {
	case parent.Kind() == Object:
		return parent.Delete(token)
	case parent.Kind() == Array && i >= 0:
		return cmp.Or(p.shift(parent, i), parent.DeleteIndex(i))
	}
	return parent.Get(token).Err()
}

func (p *patcher) move(from, path []string) error {
	value := p.root.follow(from)
	switch {
	case !value.Exists() || slices.Equal(from, path):
		return value.Err()
	case len(from) < len(path) && slices.Equal(from, path[:len(from)]):
		return fmt.Errorf("%w: a value cannot be moved into itself", ErrInvalidPatch)
	}
	if err := p.remove(from); err != nil {
		return err
	}
	return p.add(path, value)
}

func (p *patcher) copy(from, path []string) error {
	value := p.root.follow(from)
	if !value.Exists() {
		return value.Err()
	}
	if p.copyRoom -= value.v.size(); p.copyRoom < 0 {
		return fmt.Errorf("the patch copies too much: %w", rawjson.ErrTooLarge)
	}
	return p.add(path, value.share())
}

// MergePatch returns the document that a JSON Merge Patch (RFC 7396) makes of
// doc. Neither argument is changed. It fails only if one of them is [Missing].
func MergePatch(doc, patch Node) (Node, error) {
	if err := cmp.Or(doc.Err(), patch.Err()); err != nil {
		return failed(err), err
	}
	return Node{merge(doc.share().v, patch.v).lean()}, nil
}

// merge edits target, which may be nil, and returns it or its replacement. The
// result nests no deeper than target or patch, so there is no limit to check.
func merge(target, patch *value) *value {
	if patch.kind != Object {
		return patch.clone(nil, nil)
	}
	if target == nil || target.kind != Object {
		target = NewObject().v
	}
	c := target.children()
	target.edited = true
	for _, m := range patch.children().members {
		switch {
		case !m.isVisible():
		case m.value.kind == Null:
			c.remove(m.name)
		default:
			old := c.get(m.name)
			if old == nil {
				m.ownName()
			}
			if m.value = merge(old, m.value); m.value.isContainer() {
				m.value.parent.Store(target)
				target.height = max(target.height, min(m.value.height+1, scan.MaxDepth))
			}
			c.set(m)
		}
	}
	return target
}
