package tree

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/rawjson"
)

var errTooDeep = fmt.Errorf("tree: the edit would nest more than %d containers: %w", scan.MaxDepth, rawjson.ErrTooDeep)

// Set gives an object's member a new value, in its place, or adds it at the end.
//
// Like every edit, it takes the node itself if that is in no container, so that
// later edits to it show in n. A node that is in a container already, or that
// holds n, is copied: no edit makes a cycle or changes another document. A
// [Missing] node gives its error, and a failed edit changes nothing.
func (n Node) Set(name string, value Node) error {
	if err := n.want(Object); err != nil {
		return err
	}
	if !utf8.ValidString(name) {
		return errNotUTF8
	}
	return n.v.setMember(member{name: name, value: value.v})
}

func (v *value) setMember(m member) (err error) {
	if m.value, err = v.adopt(Node{m.value}); err == nil {
		release(v.children().set(m))
	}
	return err
}

// Delete removes every member of an object with this name. If there is none the
// error is [ErrNotFound].
func (n Node) Delete(name string) error {
	if err := n.want(Object); err != nil {
		return err
	}
	old := n.v.children().remove(name)
	if old == nil {
		return n.noMember(name)
	}
	release(old)
	n.v.touch(0)
	return nil
}

// SetIndex replaces element i of an array.
func (n Node) SetIndex(i int, value Node) error {
	if err := n.wantIndex(i, n.Len()-1); err != nil {
		return err
	}
	v, err := n.v.adopt(value)
	if err != nil {
		return err
	}
	place := n.v.children().at(i)
	release(*place)
	*place = v
	return nil
}

// Insert puts values into an array before element i, which may be its length.
func (n Node) Insert(i int, values ...Node) error {
	if err := n.wantIndex(i, n.Len()); err != nil {
		return err
	}
	for _, value := range values {
		if err := n.v.admits(value); err != nil {
			return err
		}
	}
	// All are taken before any goes in, since one of them may hold n.
	taken := make([]*value, 0, 8)
	for _, value := range values {
		taken = append(taken, n.v.take(value.v))
	}
	for j, v := range taken {
		n.v.touch(v.height)
		n.v.children().insert(i+j, v)
	}
	return nil
}

// Append adds values to the end of an array.
func (n Node) Append(values ...Node) error { return n.Insert(n.Len(), values...) }

// DeleteIndex removes element i of an array.
func (n Node) DeleteIndex(i int) error {
	if err := n.wantIndex(i, n.Len()-1); err != nil {
		return err
	}
	release(n.v.children().removeAt(i))
	n.v.touch(0)
	return nil
}

func (n Node) wantIndex(i, last int) error {
	if err := n.want(Array); err != nil {
		return err
	}
	if i < 0 || i > last {
		return n.noElement(strconv.Itoa(i))
	}
	return nil
}

// adopt prepares the container v for a new child and returns the value to store.
func (v *value) adopt(child Node) (*value, error) {
	if err := v.admits(child); err != nil {
		return nil, err
	}
	taken := v.take(child.v)
	v.touch(taken.height)
	return taken, nil
}

// admits checks that child is a value, and that v can hold it within the limit on nesting.
func (v *value) admits(child Node) error {
	if err := child.Err(); err != nil || !child.v.isContainer() {
		return err
	}
	if _, room := v.ancestry(); !child.v.fits(room) {
		return errTooDeep
	}
	return nil
}

// ancestry returns the root of v's document, and the nesting still allowed inside v.
func (v *value) ancestry() (root *value, room int) {
	for room = scan.MaxDepth; v != nil; v = v.parent.Load() {
		root = v
		room--
	}
	return root, room
}

// fits reports whether v nests at most room containers. It looks inside only
// where the recorded height, an upper bound, leaves doubt.
func (v *value) fits(room int) bool {
	if int(v.height) <= room {
		return true
	}
	if room <= 0 {
		return false
	}
	for child := range v.children().all {
		if !child.fits(room - 1) {
			return false
		}
	}
	return true
}

// take makes v the parent of child or, if child is not free for that, of a copy.
func (v *value) take(child *value) *value {
	if !child.isContainer() {
		return child.cloneForEdit(v)
	}
	root, room := v.ancestry()
	if child == root || child.src.isLent() && child.src != v.src || !child.parent.CompareAndSwap(nil, v) {
		child = child.cloneForEdit(v)
	}
	if v.src.isLent() {
		v.src.parser.adopted = append(v.src.parser.adopted, child)
	}
	child.tighten(room)
	return child
}

// tighten lowers the heights that fits had to look past, so that it need not
// again. It returns the number of values that it looked at.
func (v *value) tighten(room int) (visited int64) {
	if int(v.height) <= room {
		return 1
	}
	tallest := uint16(0)
	for child := range v.children().all {
		visited += child.tighten(room / 2)
		tallest = max(tallest, child.height)
	}
	v.height = tallest + 1
	return visited + 1
}

// touch records that v was edited and now has a child of this height.
func (v *value) touch(height uint16) {
	v.children() // while v.height still describes the parsed text
	for ; v != nil; v = v.parent.Load() {
		height = min(height+1, scan.MaxDepth)
		if v.edited && v.height >= height {
			return
		}
		v.edited, v.height = true, max(v.height, height)
		if parent := v.parent.Load(); parent != nil {
			parent.children().dropShadowedBy(v) // they would keep what v held before
		}
	}
}

// release frees a value that has left its container to join another.
func release(v *value) {
	if v != nil && v.isContainer() {
		v.parent.Store(nil)
	}
}
