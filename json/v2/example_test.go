//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/jink-json/jink/json/v2"
)

type Planet struct {
	Name  string   `json:"name"`
	Moons []string `json:"moons"`
}

func ExampleMarshal() {
	out, err := json.Marshal(Planet{Name: "Venus"}, jsontext.WithIndent("  "))
	fmt.Println(string(out), err)
	// Output:
	// {
	//   "name": "Venus",
	//   "moons": []
	// } <nil>
}

func ExampleMarshalString() {
	fmt.Println(json.MarshalString(map[string]int{"b": 2, "a": 1}, json.Deterministic(true)))
	// Output: {"a":1,"b":2} <nil>
}

func ExampleAppend() {
	line, err := json.Append([]byte("data: "), Planet{Name: "Venus"}, json.FormatNilSliceAsNull(true))
	fmt.Println(string(line), err)
	// Output: data: {"name":"Venus","moons":null} <nil>
}

func ExampleMarshalWrite() {
	if err := json.MarshalWrite(os.Stdout, []int64{1 << 60}, json.StringifyNumbers(true)); err != nil {
		log.Fatal(err)
	}
	// Output: ["1152921504606846976"]
}

func ExampleMarshalEncode() {
	if err := json.MarshalEncode(jsontext.NewEncoder(os.Stdout), Planet{Name: "Venus"}); err != nil {
		log.Fatal(err)
	}
	// Output: {"name":"Venus","moons":[]}
}

func ExampleUnmarshal() {
	var p Planet
	err := json.Unmarshal([]byte(`{"name":"Earth","name":"Mars"}`), &p)
	fmt.Println(errors.Is(err, jsontext.ErrDuplicateName))
	// Output: true
}

func ExampleUnmarshalString() {
	var p Planet
	err := json.UnmarshalString(`{"rings":7}`, &p, json.RejectUnknownMembers(true))
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		fmt.Println(e.JSONPointer, e.Err == json.ErrUnknownName)
	}
	// Output: /rings true
}

func ExampleUnmarshalRead() {
	var planets []Planet
	err := json.UnmarshalRead(strings.NewReader(`[{"name":"Earth","moons":["Moon"]}]`), &planets)
	fmt.Println(planets, err)
	// Output: [{Earth [Moon]}] <nil>
}

func ExampleUnmarshalDecode() {
	dec := jsontext.NewDecoder(strings.NewReader(`1 2`))
	var a, b int
	err := errors.Join(json.UnmarshalDecode(dec, &a), json.UnmarshalDecode(dec, &b))
	fmt.Println(a, b, err)
	// Output: 1 2 <nil>
}

func ExampleMarshalFunc() {
	durations := json.MarshalFunc(func(d time.Duration) ([]byte, error) {
		return strconv.AppendQuote(nil, d.String()), nil
	})
	fmt.Println(json.MarshalString([]time.Duration{90 * time.Second}, json.WithMarshalers(durations)))
	// Output: ["1m30s"] <nil>
}

func ExampleUnmarshalFunc() {
	durations := json.UnmarshalFunc(func(data []byte, d *time.Duration) (err error) {
		*d, err = time.ParseDuration(strings.Trim(string(data), `"`))
		return err
	})
	var d time.Duration
	err := json.UnmarshalString(`"1m30s"`, &d, json.WithUnmarshalers(durations))
	fmt.Println(d.Seconds(), err)
	// Output: 90 <nil>
}

func ExampleMarshalToFunc() {
	errorsAsText := json.MarshalToFunc(func(enc *jsontext.Encoder, err error) error {
		return enc.WriteToken(jsontext.String(err.Error()))
	})
	fmt.Println(json.MarshalString([]error{os.ErrClosed}, json.WithMarshalers(json.JoinMarshalers(errorsAsText))))
	// Output: ["file already closed"] <nil>
}

func ExampleUnmarshalFromFunc() {
	places := json.UnmarshalFromFunc(func(dec *jsontext.Decoder, s *string) error {
		err := dec.SkipValue()
		*s = string(dec.StackPointer())
		return err
	})
	var p Planet
	err := json.UnmarshalString(`{"moons":[0,0]}`, &p, json.WithUnmarshalers(json.JoinUnmarshalers(places)))
	fmt.Println(p.Moons, err)
	// Output: [/moons/0 /moons/1] <nil>
}

func ExampleGetOption() {
	opts := json.JoinOptions(json.DefaultOptionsV2(), json.Deterministic(true))
	fmt.Println(json.GetOption(opts, json.Deterministic))
	// Output: true true
}
