package jsonptr_test

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func errOf[T any](_ T, err error) error { return err }

func TestGetErrors(t *testing.T) {
	doc := []byte(`{"null":null,"n":300,"neg":-1,"frac":1.5,"huge":1e999,"s":"x","list":[1,256],"a":{"b":1},"a":{}}`)
	for i, c := range []struct{ got, want error }{
		{errOf(jsonptr.Get[int](doc, "/n")), nil},
		{errOf(jsonptr.Get[*int](doc, "/null")), nil},
		{errOf(jsonptr.Get[any](doc, "/null")), nil},
		{errOf(jsonptr.Get[int](doc, "/null")), jsonptr.ErrNull},
		{errOf(jsonptr.Get[time.Time](doc, "/null")), jsonptr.ErrNull},
		{errOf(jsonptr.Get[any](doc, "/no")), jsonptr.ErrNotFound},
		{errOf(jsonptr.Get[any](doc, "/a/b")), jsonptr.ErrNotFound},
		{errOf(jsonptr.Get[any](doc, "/s/0")), jsonptr.ErrNotFound},
		{errOf(jsonptr.Get[any](doc, "/list/-")), jsonptr.ErrNotFound},
		{errOf(jsonptr.Get[any](doc, "/list/01")), jsonptr.ErrNotFound},
		{errOf(jsonptr.Get[any](doc, "/list/+1")), jsonptr.ErrNotFound},
		{errOf(jsonptr.Get[any](doc, "/list/18446744073709551616")), jsonptr.ErrNotFound},
		{errOf(jsonptr.Get[int](doc, "/s")), jsonptr.ErrType},
		{errOf(jsonptr.Get[string](doc, "/n")), jsonptr.ErrType},
		{errOf(jsonptr.Get[int](doc, "/frac")), jsonptr.ErrType},
		{errOf(jsonptr.Get[int8](doc, "/n")), jsonptr.ErrOverflow},
		{errOf(jsonptr.Get[uint](doc, "/neg")), jsonptr.ErrOverflow},
		{errOf(jsonptr.Get[[]int8](doc, "/list")), jsonptr.ErrOverflow},
		{errOf(jsonptr.Get[float64](doc, "/huge")), jsonptr.ErrOverflow},
		{errOf(jsonptr.Get[any](doc, "/huge")), jsonptr.ErrOverflow},
		{errOf(jsonptr.Get[any](doc, "n")), jsonptr.ErrSyntax},
		{errOf(jsonptr.Get[any](doc, "/~2")), jsonptr.ErrSyntax},
		{errOf(jsonptr.Get[any](doc, "/~")), jsonptr.ErrSyntax},
		{errOf(jsonptr.Get[any](doc, "/n", rawjson.Strict())), rawjson.ErrDuplicateName},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func edit(op string, doc []byte, pointer string, value []byte) ([]byte, error) {
	switch op {
	case "add":
		return jsonptr.Add(doc, pointer, value)
	case "replace":
		return jsonptr.Replace(doc, pointer, value)
	}
	return jsonptr.Remove(doc, pointer)
}

func TestEditsLeaveOtherBytes(t *testing.T) {
	for _, c := range []struct{ op, doc, pointer, value, want string }{
		{"replace", ` { "a" : 1.0 , "b":"\u0061" } `, "/a", " [ 2 ]\n", ` { "a" : [ 2 ] , "b":"\u0061" } `},
		{"replace", `{"a":1,"a":2}`, "/a", "3", `{"a":3}`},
		{"add", `{"a":1, "b":2, "\u0061":3, "b":4}`, "/a", "5", `{"b":2, "\u0061":5, "b":4}`},
		{"replace", `[{"u":{"t":1,"t":2}, "u":{"t":3, "t":4}}]`, "/0/u/t", "5", `[{"u":{"t":5}}]`},
		{"remove", `{"u":{"t":1},"u":7,"u":{"t":2}}`, "/u/t", "", `{"u":{}}`},
		{"add", `{"u":[1],"u":[2]}`, "/u/-", "3", `{"u":[2,3]}`},
		{"replace", " 1\n", "", "2", " 2\n"},
		{"add", "{\n  \"a\": 1\n}", "/b~1\"", "2", "{\n  \"a\": 1,\n  \"b/\\\"\": 2\n}"},
		{"add", "{ }", "/", "2", `{"":2 }`},
		{"add", "[1, 2]", "/1", "9", "[1, 9, 2]"},
		{"add", "[1, 2]", "/2", "9", "[1, 2, 9]"},
		{"add", "[]", "/-", "9", "[9]"},
		{"remove", "[ 1, 2 ]", "/0", "", "[ 2 ]"},
		{"remove", "[ 1, 2 ]", "/1", "", "[ 1 ]"},
		{"remove", "[ 1 ]", "/0", "", "[  ]"},
		{"remove", `{"a":1, "\u0061":2, "b":3, "a":4, "c":5, "a":6}`, "/a", "", `{"b":3, "c":5}`},
		{"remove", `{"a":1,"a":2}`, "/a", "", `{}`},
		{"replace", `{"a":1}`, "/a", `1,"admin":true`, ""},
		{"add", `{"a":1}`, "/b", "", ""},
		{"replace", `{"a":1}`, "/b", "1", ""},
		{"add", `{"a":1}`, "/b/c", "1", ""},
		{"add", `{"a":1}`, "/a/c", "1", ""},
		{"add", `[1]`, "/2", "1", ""},
		{"add", `[1]`, "/\xff", "1", ""},
		{"remove", `[1]`, "", "", ""},
		{"remove", `[1,2] x`, "/0", "", ""},
	} {
		got, err := edit(c.op, testkit.Guarded(t, []byte(c.doc)), c.pointer, []byte(c.value))
		if string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s %s in %q: got %q, %v; want %q", c.op, c.pointer, c.doc, got, err, c.want)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	doc, pointer := []byte(strings.Repeat("[", 10000)+strings.Repeat("]", 10000)), strings.Repeat("/0", 9999)
	if raw, err := jsonptr.Raw(doc, pointer); string(raw) != "[]" {
		t.Errorf("got %s, %v", raw, err)
	}
	if _, err := jsonptr.Add(doc, pointer+"/0", []byte("1")); err != nil {
		t.Error(err)
	}
	if _, err := jsonptr.Add(doc, pointer+"/0", []byte("[]")); !errors.Is(err, rawjson.ErrTooDeep) {
		t.Errorf("an edit to 10,001: %v", err)
	}
	if _, err := jsonptr.Raw(testkit.Nested(10001, true), ""); !errors.Is(err, rawjson.ErrTooDeep) {
		t.Errorf("10,001: %v", err)
	}
}

// checkAgainstTree compares reading and every edit with the same on a tree.
func checkAgainstTree(t *testing.T, doc []byte, pointer string, value []byte) {
	if tokens, err := jsonptr.Split(pointer); err == nil && jsonptr.Join(tokens...) != pointer {
		t.Fatalf("%q splits into %q", pointer, tokens)
	}
	original := bytes.Clone(doc)
	root, _ := tree.Parse(doc)
	raw, err := jsonptr.Raw(doc, pointer)
	if got, _ := tree.Parse(raw); got.String() != root.At(pointer).String() || (err == nil) != got.Exists() || cap(raw) != len(raw) {
		t.Fatalf("%q in %q: got %q, %v; want %v", pointer, doc, raw, err, root.At(pointer))
	}
	for _, op := range []string{"add", "replace", "remove"} {
		operation := tree.NewObject()
		parsed, _ := tree.Parse(value)
		// A part that is invalid is left out, which makes the patch invalid.
		_ = errors.Join(operation.Set("op", tree.NewString(op)), operation.Set("path", tree.NewString(pointer)), operation.Set("value", parsed))
		want, wantErr := tree.Patch(root, tree.NewArray(operation))
		out, err := edit(op, doc, pointer, value)
		if got, _ := tree.Parse(out); got.String() != want.String() || (err == nil) != (wantErr == nil) {
			t.Fatalf("%s %q %q in %q: got %q, %v; want %v, %v", op, pointer, value, doc, out, err, want, wantErr)
		}
	}
	if !bytes.Equal(doc, original) {
		t.Fatal("the document changed")
	}
}

func TestAgainstTree(t *testing.T) {
	r := testkit.NewRand(1)
	for i := range 3000 {
		r.Flawed = i%2 == 0
		doc := r.JSON(4)
		n, _ := tree.Parse(doc)
		var tokens []string
		for n.Exists() && !r.OneIn(4) {
			choices := []string{testkit.Pick(r, "-", "x", strconv.Itoa(n.Len()))}
			for i := range n.Elements() {
				choices = append(choices, strconv.Itoa(i))
			}
			for name := range n.Members() {
				choices = append(choices, name)
			}
			token := testkit.Pick(r, choices...)
			tokens, n = append(tokens, token), n.At(jsonptr.Join(token))
		}
		checkAgainstTree(t, slices.Clip(doc), jsonptr.Join(tokens...), r.JSON(1))
	}
}

func FuzzPointer(f *testing.F) {
	f.Add([]byte(`{"a/b":[1, {"~":null}],"c":0, "c" : "\u0063"}`), "/a~1b/1/~0", []byte(`{"x":[]}`))
	f.Add([]byte(` [[ ],-1.5e+3,{"c":1,"\u0063":2}] `), "/2/c", []byte(` 1`))
	f.Add([]byte(`[[]]`), "/0/-", []byte(`1,2`))
	f.Fuzz(checkAgainstTree)
}

func TestRemoveLeavesLittleSpareMemory(t *testing.T) {
	got, err := jsonptr.Remove([]byte(`{"a":1,"big":"`+strings.Repeat("x", 1<<20)+`"}`), "/big")
	if string(got) != `{"a":1}` || cap(got) > 100 {
		t.Errorf("got %.20s in %d bytes, %v", got, cap(got), err)
	}
}
