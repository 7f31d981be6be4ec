package tree_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func names(n tree.Node) (all []string) {
	for name := range n.Members() {
		all = append(all, name)
	}
	return all
}

// descendAtRandom returns n or a container inside it.
func descendAtRandom(r *testkit.Rand, n tree.Node) tree.Node {
	for n.Len() > 0 && !r.OneIn(3) {
		i := r.IntN(n.Len())
		child := n.Index(i)
		if n.Kind() == tree.Object {
			child = n.Get(names(n)[i])
		}
		if child.Kind() < tree.Array {
			break
		}
		n = child
	}
	return n
}

func editAtRandom(tb testing.TB, r *testkit.Rand, root tree.Node) {
	n, value := descendAtRandom(r, root), parse(tb, string(r.JSON(1)))
	if r.OneIn(4) {
		value = descendAtRandom(r, root)
	}
	switch remove := n.Len() > 0 && r.OneIn(2); {
	case n.Kind() == tree.Array && remove:
		must(tb, n.DeleteIndex(r.IntN(n.Len())))
	case n.Kind() == tree.Array:
		must(tb, n.Insert(r.IntN(n.Len()+1), value))
	case n.Kind() == tree.Object && remove:
		must(tb, n.Delete(testkit.Pick(r, names(n)...)))
	case n.Kind() == tree.Object:
		must(tb, n.Set(testkit.Pick(r, append(names(n), "a/b", "~", "")...), value))
	}
}

func TestEditsShowInOutputAndSpareClones(t *testing.T) {
	r := testkit.NewRand(2)
	for range rounds(1000) {
		n := parse(t, string(r.JSON(4)))
		for range 6 {
			twin, before := n.Clone(), n.String()
			editAtRandom(t, r, n)
			if !reflect.DeepEqual(visible(n), decoded(t, n.String())) || twin.String() != before {
				t.Fatalf("%s became %v, and its clone %v", before, n, twin)
			}
		}
	}
}

func TestArrayAgainstSlice(t *testing.T) {
	r, n, want := testkit.NewRand(4), parse(t, "[0,1,2]"), []string{"0", "1", "2"}
	for step := range rounds(5000) {
		i := r.IntN(len(want) + 1)
		switch {
		case i == len(want) || r.IntN(100) > len(want):
			must(t, n.Insert(i, tree.NewInt(step), tree.NewNull()))
			want = slices.Insert(want, i, strconv.Itoa(step), "null")
		case r.OneIn(4):
			must(t, n.SetIndex(i, tree.NewInt(-step-1)))
			want[i] = strconv.Itoa(-step - 1)
		default:
			must(t, n.DeleteIndex(i))
			want = slices.Delete(want, i, i+1)
		}
		if n.String() != "["+strings.Join(want, ",")+"]" || i < len(want) && n.Index(i).String() != want[i] {
			t.Fatalf("got %v, want %v", n, want)
		}
	}
}

func TestObjectAgainstList(t *testing.T) {
	r := testkit.NewRand(5)
	for _, size := range []int{3, 40, 200} {
		var want []string // members as text, shadowed ones included
		for i := range size {
			want = append(want, fmt.Sprintf(`"%d":%d`, r.IntN(size), i))
		}
		n := parse(t, "{"+strings.Join(want, ",")+"}")
		for step := range rounds(3000) {
			name := strconv.Itoa(r.IntN(size))
			named := func(m string) bool { return strings.HasPrefix(m, `"`+name+`"`) }
			last := len(want) - 1
			for last >= 0 && !named(want[last]) {
				last--
			}
			if n.Has(name) != (last >= 0) {
				t.Fatalf("Has(%s) in %v", name, n)
			}
			if last >= 0 && r.OneIn(2) {
				must(t, n.Delete(name))
				want = slices.DeleteFunc(want, named)
			} else {
				must(t, n.Set(name, tree.NewInt(step)))
				if last < 0 {
					want, last = append(want, ""), len(want)
				}
				want[last] = fmt.Sprintf(`"%s":%d`, name, step)
				want = slices.Concat(slices.DeleteFunc(want[:last], named), want[last:])
			}
			if r.OneIn(200) {
				n = n.Clone()
			}
			if n.String() != "{"+strings.Join(want, ",")+"}" || n.Len() != len(names(n)) {
				t.Fatalf("got %v, want %v", n, want)
			}
		}
	}
}

func TestEditWhileIterating(t *testing.T) {
	n := tree.NewObject()
	for i := range 100 {
		must(t, n.Set(strconv.Itoa(i), tree.NewInt(i)))
	}
	seen := 0
	for name := range n.Members() {
		seen++
		next, _ := strconv.Atoi(name)
		must(t, errors.Join(n.Delete(name), n.Delete(strconv.Itoa(next+1)), n.Set("new"+name, tree.NewNull())))
	}
	if seen != 50 || n.Len() != 50 {
		t.Errorf("saw %d members and left %d", seen, n.Len())
	}
}

func TestEditsMakeNoCycleAndShareNothing(t *testing.T) {
	root, list := tree.NewObject(), tree.NewArray()
	must(t, errors.Join(root.Set("a", list), root.Set("b", list), list.Append(root, list), list.Append(tree.NewInt(1))))
	if want := `{"a":[{"a":[],"b":[]},[],1],"b":[]}`; root.String() != want {
		t.Errorf("got %v, want %s", root, want)
	}
	if err := list.Append(tree.NewInt(2), root.Get("no")); err == nil || list.Len() != 3 {
		t.Errorf("a failed edit left %v, %v", list, err)
	}
}

func TestEditsKeepToTheNestingLimit(t *testing.T) {
	doc := parse(t, `[`+nested(9999)+`,[[]],[]]`)
	if err := doc.Index(2).Append(doc.Index(0)); !errors.Is(err, rawjson.ErrTooDeep) {
		t.Errorf("10,001: %v", err)
	}
	// A shallow sibling of a deep value still fits anywhere.
	innermost := doc.At(strings.Repeat("/0", 9997))
	must(t, innermost.Append(doc.Index(1)))
	if err := innermost.Index(1).Index(0).Append(tree.NewObject()); !errors.Is(err, rawjson.ErrTooDeep) {
		t.Errorf("10,001: %v", err)
	}
	if !rawjson.Valid(doc.String()) || tree.NewArray(doc).Exists() {
		t.Error("the document is not 10,000 deep")
	}
	must(t, doc.DeleteIndex(0))
	must(t, tree.NewArray(doc).Err())

	n := tree.NewArray()
	for range 9999 {
		n = tree.NewArray(n)
	}
	if n.String() != nested(10000) || !errors.Is(tree.NewArray(n).Err(), rawjson.ErrTooDeep) {
		t.Error("building from the inside does not stop at 10,000")
	}
}

func TestEditsLeaveNoOldValueUnderADuplicateName(t *testing.T) {
	const doc = `{"//":1,"u":{"l":[{"t":"old"}]},"//":2,"u":{"l":["old"],"l":[{"t":"old","t":"old"}]}}`
	const want = `{"//":1,"//":2,"u":{"l":[{"t":null}]}}`
	set, cloned := parse(t, doc), parse(t, doc)
	must(t, cloned.Set("new", tree.NewNull()))
	must(t, cloned.Delete("new"))
	cloned = cloned.Clone()
	must(t, set.At("/u/l/0").Set("t", tree.NewNull()))
	must(t, cloned.At("/u/l").SetIndex(0, parse(t, `{"t":null}`)))
	patched, err := tree.Patch(parse(t, doc), parse(t, `[{"op":"remove","path":"/u/l/0/t"},{"op":"add","path":"/u/l/0/t","value":null}]`))
	must(t, err)
	merged, err := tree.MergePatch(parse(t, doc), parse(t, `{"u":{"l":[{"t":null}]}}`))
	must(t, err)
	for i, got := range []tree.Node{set, cloned, patched, merged} {
		if got.String() != want {
			t.Errorf("edit %d gives %v", i, got)
		}
	}
}
