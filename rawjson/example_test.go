package rawjson_test

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

func ExampleValid() {
	fmt.Println(rawjson.Valid(`{"a": [1, 2]}`), rawjson.Valid([]byte("\"\xff\"")))
	// Output: true false
}

func ExampleValidate() {
	fmt.Println(rawjson.Validate(`{"tags": ['new']}`))
	// Output: line 1, column 11, in /tags/0: found "'", expected a value or ']': strings take double quotes, not single quotes
}

func ExampleValidateReader() {
	fmt.Println(rawjson.ValidateReader(strings.NewReader("{}\n{}")))
	// Output: line 2, column 1: found '{', expected the end of the input: a second top-level value
}

func ExampleAllowInvalidUTF8() {
	fmt.Println(rawjson.Validate("\"caf\xe9\"", rawjson.AllowInvalidUTF8()))
	// Output: <nil>
}

func ExampleStrict() {
	err := rawjson.Validate(`{"admin": false, "admin": true}`, rawjson.Strict())
	fmt.Println(errors.Is(err, rawjson.ErrDuplicateName))
	// Output: true
}

func ExampleMaxDepth() {
	fmt.Println(rawjson.Validate(`[[[1]]]`, rawjson.MaxDepth(2)))
	// Output: line 1, column 3, in /0/0: found '[', expected at most 2 levels of nesting: nesting is too deep
}

func ExampleMaxBytes() {
	err := rawjson.ValidateReader(strings.NewReader(`[1, 2, 3]`), rawjson.MaxBytes(4))
	fmt.Println(errors.Is(err, rawjson.ErrTooLarge))
	// Output: true
}

func ExampleAppendCompact() {
	out, err := rawjson.AppendCompact([]byte("data: "), `{ "a": [1, 2] }`)
	fmt.Println(string(out), err)
	// Output: data: {"a":[1,2]} <nil>
}

func ExampleAppendCompactJSONP() {
	out, err := rawjson.AppendCompactJSONP([]byte("show("), "[ \"a\u2028b\" ]")
	fmt.Println(string(out)+")", err)
	// Output: show(["a\u2028b"]) <nil>
}

func ExampleCompact() {
	b, err := rawjson.Compact([]byte(`[ 1, "a b" ]`))
	fmt.Println(string(b), err)
	// Output: [1,"a b"] <nil>
}

func ExampleAppendIndent() {
	out, _ := rawjson.AppendIndent(nil, `{"a":[1],"b":{}}`, "", "  ")
	fmt.Println(string(out))
	// Output:
	// {
	//   "a": [
	//     1
	//   ],
	//   "b": {}
	// }
}

func ExampleCompactTo() {
	if err := rawjson.CompactTo(os.Stdout, strings.NewReader("[\n  1,\n  2\n]\n")); err != nil {
		fmt.Println(err)
	}
	// Output: [1,2]
}

func ExampleIndentTo() {
	if err := rawjson.IndentTo(os.Stdout, strings.NewReader("[1,2]"), "", "  "); err != nil {
		fmt.Println(err)
	}
	// Output:
	// [
	//   1,
	//   2
	// ]
}

func ExampleAppendQuote() {
	fmt.Println(string(rawjson.AppendQuote(nil, "<b>\n")))
	fmt.Println(string(rawjson.AppendQuote(nil, "<b>\n", rawjson.EscapeHTML)))
	// Output:
	// "<b>\n"
	// "\u003cb\u003e\n"
}

func ExampleAppendEscape() {
	out := rawjson.AppendEscape([]byte(`"C:\\`), `Users\me`)
	fmt.Println(string(out) + `"`)
	// Output: "C:\\Users\\me"
}

func ExampleAppendUnquote() {
	out, err := rawjson.AppendUnquote(nil, `"caf\u00e9 \ud83d\ude00"`)
	fmt.Println(string(out), err)
	// Output: café 😀 <nil>
}

func ExampleError_Excerpt() {
	err := rawjson.Validate("{\n  \"ports\": [80, 443,]\n}")
	if e, ok := errors.AsType[*rawjson.Error](err); ok {
		fmt.Println(e)
		fmt.Println(e.Excerpt())
	}
	// Output:
	// line 2, column 21, in /ports/2: found ']', expected a value: trailing comma
	//   "ports": [80, 443,]
	//                     ^
}

func ExampleExplain() {
	src := []byte(`{"ports": [80, "443"]}`)
	var config struct{ Ports []int }
	err := json.Unmarshal(src, &config)
	if e := rawjson.Explain(err, src); e != nil {
		fmt.Println(e)
		fmt.Println(e.Excerpt())
	}
	// Output:
	// line 1, column 16, in /ports/1: found the string "443", expected a value for Go type int
	// {"ports": [80, "443"]}
	//                ^
}

func ExampleKernel() {
	fmt.Println("validating with", rawjson.Kernel())
}

func ExampleIndex() {
	src := []byte(`{"a": [1, 2], "\u0061": true}`)
	root, err := rawjson.Index(src)
	if err != nil {
		panic(err)
	}
	for member := range root.Children() {
		from, to := member.NameBounds()
		start, end := member.Bounds()
		fmt.Printf("%s, written %s, is %s at %d:%d\n", member.Name(), src[from:to], member.Text(), start, end)
	}
	// Output:
	// a, written "a", is [1, 2] at 6:12
	// a, written "\u0061", is true at 24:28
}
