package jsonptr_test

import (
	"errors"
	"fmt"

	"github.com/jink-json/jink/jsonptr"
)

func ExampleGet() {
	doc := []byte(`{"user": {"id": 9007199254740993, "email": null}}`)

	id, err := jsonptr.Get[int64](doc, "/user/id")
	fmt.Println(id, err)

	_, err = jsonptr.Get[int32](doc, "/user/id")
	fmt.Println(errors.Is(err, jsonptr.ErrOverflow))

	_, err = jsonptr.Get[string](doc, "/user/email")
	fmt.Println(errors.Is(err, jsonptr.ErrNull))

	_, err = jsonptr.Get[string](doc, "/user/name")
	fmt.Println(err)
	// Output:
	// 9007199254740993 <nil>
	// true
	// true
	// jsonptr: "/user/name": not found: the object at "/user" has no member "name"
}

func ExampleRaw() {
	raw, err := jsonptr.Raw([]byte(`{"prices": [1.50, 2e3]}`), "/prices")
	fmt.Println(string(raw), err)
	// Output: [1.50, 2e3] <nil>
}

func ExampleReplace() {
	doc := []byte(`{"port": 80,  "ratio": 1.0}`)

	out, err := jsonptr.Replace(doc, "/port", []byte(`8080`))
	fmt.Println(string(out), err)

	_, err = jsonptr.Replace(doc, "/port", []byte(`1,"admin":true`))
	fmt.Println(err != nil)
	// Output:
	// {"port": 8080,  "ratio": 1.0} <nil>
	// true
}

func ExampleAdd() {
	out, err := jsonptr.Add([]byte(`{"tags": ["a", "b"]}`), "/tags/-", []byte(`"c"`))
	fmt.Println(string(out), err)
	// Output: {"tags": ["a", "b", "c"]} <nil>
}

func ExampleRemove() {
	out, err := jsonptr.Remove([]byte(`{"user": "ann", "token": "x", "token": "y"}`), "/token")
	fmt.Println(string(out), err)
	// Output: {"user": "ann"} <nil>
}

func ExampleJoin() {
	fmt.Println(jsonptr.Join("paths", "/users", "get"))
	// Output: /paths/~1users/get
}

func ExampleSplit() {
	fmt.Println(jsonptr.Split("/paths/~1users/get"))
	// Output: [paths /users get] <nil>
}
