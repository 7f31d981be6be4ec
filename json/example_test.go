package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/jink-json/jink/json"
)

type Planet struct {
	Name  string   `json:"name"`
	Moons []string `json:"moons,omitempty"`
}

func ExampleMarshal() {
	out, err := json.Marshal([]Planet{{Name: "Venus"}, {"Mars", []string{"Phobos", "Deimos"}}})
	fmt.Println(string(out), err)
	// Output: [{"name":"Venus"},{"name":"Mars","moons":["Phobos","Deimos"]}] <nil>
}

func ExampleMarshalString() {
	fmt.Println(json.MarshalString(map[string]int{"b": 2, "a": 1}))
	// Output: {"a":1,"b":2} <nil>
}

func ExampleMarshalIndent() {
	out, err := json.MarshalIndent(Planet{Name: "Venus"}, "", "  ")
	fmt.Println(string(out), err)
	// Output:
	// {
	//   "name": "Venus"
	// } <nil>
}

func ExampleAppend() {
	line, err := json.Append([]byte("data: "), Planet{Name: "Venus"})
	fmt.Println(string(line), err)
	// Output: data: {"name":"Venus"} <nil>
}

func ExampleUnmarshal() {
	var p Planet
	err := json.Unmarshal([]byte(`{"name":"Earth","moons":1}`), &p)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		fmt.Printf("%s: %s is a %s\n", p.Name, mismatch.Field, mismatch.Value)
	}
	// Output: Earth: moons is a number
}

func ExampleUnmarshalString() {
	var p Planet
	err := json.UnmarshalString(`{"name":"Earth","moons":["Moon"]}`, &p)
	fmt.Println(p, err)
	// Output: {Earth [Moon]} <nil>
}

func ExampleValid() {
	fmt.Println(json.Valid([]byte(`[1, 2]`)), json.Valid([]byte(`[1, 2,]`)))
	// Output: true false
}

func ExampleCompact() {
	var out bytes.Buffer
	err := json.Compact(&out, []byte(`{ "a b" : [ 1 ] }`))
	fmt.Println(&out, err)
	// Output: {"a b":[1]} <nil>
}

func ExampleIndent() {
	var out bytes.Buffer
	err := json.Indent(&out, []byte(`[1,{}]`), "", "  ")
	fmt.Println(&out, err)
	// Output:
	// [
	//   1,
	//   {}
	// ] <nil>
}

func ExampleHTMLEscape() {
	var out bytes.Buffer
	json.HTMLEscape(&out, []byte(`"</script>"`))
	fmt.Println(&out)
	// Output: "\u003c/script\u003e"
}

func ExampleEncoder() {
	enc := json.NewEncoder(os.Stdout)
	enc.SetEscapeHTML(false)
	for _, v := range []string{"a<b", "b>a"} {
		if err := enc.Encode(v); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// "a<b"
	// "b>a"
}

func ExampleDecoder() {
	dec := json.NewDecoder(strings.NewReader(`{"name":"Venus"} {"name":"Earth"}`))
	for dec.More() {
		var p Planet
		if err := dec.Decode(&p); err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Name, dec.InputOffset())
	}
	// Output:
	// Venus 16
	// Earth 33
}

func ExampleDecoder_Token() {
	dec := json.NewDecoder(strings.NewReader(`{"id":9007199254740993}`))
	dec.UseNumber()
	for {
		token, err := dec.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%T %v\n", token, token)
	}
	// Output:
	// json.Delim {
	// string id
	// json.Number 9007199254740993
	// json.Delim }
}
