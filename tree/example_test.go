package tree_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/tree"
)

func ExampleParse() {
	doc, err := tree.Parse(`{"z": 1.50, "a": "caf\u00e9"}`)
	fmt.Println(doc, err)
	// Output: {"z":1.50,"a":"caf\u00e9"} <nil>
}

func ExampleParseReader() {
	doc, err := tree.ParseReader(strings.NewReader("[1, 2]\n"))
	fmt.Println(doc.Kind(), doc.Len(), err)
	// Output: array 2 <nil>
}

func ExampleFrom() {
	fmt.Println(tree.From(struct{ Tags []string }{[]string{"a"}}))
	// Output: {"Tags":["a"]} <nil>
}

func ExampleNewObject() {
	doc := tree.NewObject()
	err := errors.Join(
		doc.Set("name", tree.NewString("probe")),
		doc.Set("readings", tree.NewArray(tree.NewInt(1), tree.NewFloat(0.5), tree.NewNumber("1.50"), tree.NewNull())),
		doc.Set("active", tree.NewBool(true)),
	)
	fmt.Println(doc, err)
	// Output: {"name":"probe","readings":[1,0.5,1.50,null],"active":true} <nil>
}

func ExampleNode() {
	var event struct {
		Type    string
		Payload tree.Node
	}
	err := json.Unmarshal([]byte(`{"Type": "sale", "Payload": {"total": 9.90}}`), &event)
	fmt.Println(event.Payload.Get("total"), err)
	// Output: 9.90 <nil>
}

func ExampleNode_Get() {
	doc, _ := tree.Parse(`{"users": [{"name": "Ann"}]}`)
	fmt.Println(doc.Get("users").Index(0).Get("name").AsString())

	_, err := doc.Get("users").Index(1).Get("name").AsString()
	fmt.Println(err)
	// Output:
	// Ann <nil>
	// tree: not found: the array at 1:11 has no element 1
}

func ExampleNode_At() {
	doc, _ := tree.Parse(`{"ids": [9007199254740993]}`)
	fmt.Println(doc.At("/ids/0").AsInt64())
	fmt.Println(doc.At("/ids/1").Exists())
	// Output:
	// 9007199254740993 <nil>
	// false
}

func ExampleNode_Members() {
	doc, _ := tree.Parse(`{"b": 1, "a": [true]}`)
	for name, value := range doc.Members() {
		fmt.Println(name, value.Kind())
	}
	// Output:
	// b number
	// a array
}

func ExampleNode_Elements() {
	doc, _ := tree.Parse(`["x", null]`)
	for i, element := range doc.Elements() {
		fmt.Println(i, element)
	}
	// Output:
	// 0 "x"
	// 1 null
}

func ExampleNode_Position() {
	doc, _ := tree.Parse("{\n  \"port\": \"80\"\n}")
	fmt.Println(doc.Get("port").Position())
	// Output: 2 11
}

func ExampleNode_Decode() {
	doc, _ := tree.Parse(`{"size": {"W": 4, "H": 3}}`)
	var size struct{ W, H int }
	err := doc.Get("size").Decode(&size)
	fmt.Println(size, err)
	// Output: {4 3} <nil>
}

func ExampleNode_Set() {
	doc, _ := tree.Parse(`{"port": 80, "debug": true, "ratio": 1.0}`)
	err := errors.Join(doc.Set("port", tree.NewInt(443)), doc.Delete("debug"))
	fmt.Println(doc, err)
	// Output: {"port":443,"ratio":1.0} <nil>
}

func ExampleNode_Insert() {
	list, _ := tree.Parse(`[1, 2, 3]`)
	err := errors.Join(
		list.Insert(1, tree.NewString("a")),
		list.Append(tree.NewString("z")),
		list.SetIndex(0, tree.NewNull()),
		list.DeleteIndex(2),
	)
	fmt.Println(list, err)
	// Output: [null,"a",3,"z"] <nil>
}

func ExampleNode_Clone() {
	doc, _ := tree.Parse(`[1]`)
	twin := doc.Clone()
	err := twin.Append(tree.NewInt(2))
	fmt.Println(doc, twin, err)
	// Output: [1] [1,2] <nil>
}

func ExampleNode_Equal() {
	a, _ := tree.Parse(`{"x": 1.0, "y": "\u0041"}`)
	b, _ := tree.Parse(`{"y": "A", "x": 1}`)
	fmt.Println(a.Equal(b))
	// Output: true
}

func ExampleNode_AppendCompact() {
	doc, _ := tree.Parse(`{ "a": [ 1e3 ] }`)
	out, err := doc.AppendCompact([]byte("data: "))
	fmt.Println(string(out), err)
	// Output: data: {"a":[1e3]} <nil>
}

func ExampleNode_AppendIndent() {
	doc, _ := tree.Parse(`{"a":1}`)
	out, _ := doc.AppendIndent(nil, "", "  ")
	fmt.Println(string(out))
	// Output:
	// {
	//   "a": 1
	// }
}

func ExampleNode_AppendCanonical() {
	doc, _ := tree.Parse(`{"b": 1.50, "a": "\u0041"}`)
	out, err := doc.AppendCanonical(nil)
	fmt.Println(string(out), err)

	_, err = tree.NewInt(int64(9007199254740993)).AppendCanonical(nil)
	fmt.Println(err)
	// Output:
	// {"a":"A","b":1.5} <nil>
	// tree: number out of range: the number would become 9007199254740992 in canonical form
}

func ExamplePatch() {
	doc, _ := tree.Parse(`{"version": 1, "tags": ["a"]}`)
	patch, _ := tree.Parse(`[
		{"op": "test", "path": "/version", "value": 1},
		{"op": "add", "path": "/tags/-", "value": "b"}
	]`)
	fmt.Println(tree.Patch(doc, patch))
	// Output: {"version":1,"tags":["a","b"]} <nil>
}

func ExampleMergePatch() {
	doc, _ := tree.Parse(`{"name": "Ann", "address": {"city": "Oslo", "zip": "0150"}}`)
	patch, _ := tree.Parse(`{"address": {"city": "Bergen", "zip": null}}`)
	fmt.Println(tree.MergePatch(doc, patch))
	// Output: {"name":"Ann","address":{"city":"Bergen"}} <nil>
}

func ExampleDiff() {
	from, _ := tree.Parse(`{"tags": ["a", "c"]}`)
	to, _ := tree.Parse(`{"tags": ["a", "b", "c"]}`)
	fmt.Println(tree.Diff(from, to))
	// Output: [{"op":"add","path":"/tags/1","value":"b"}] <nil>
}

func ExampleParser() {
	var p tree.Parser
	for _, message := range []string{`{"id":1}`, `{"id":2}`} {
		doc, _ := p.Parse([]byte(message)) // good until the next turn
		fmt.Println(doc.Get("id").AsInt())
	}
	// Output:
	// 1 <nil>
	// 2 <nil>
}
