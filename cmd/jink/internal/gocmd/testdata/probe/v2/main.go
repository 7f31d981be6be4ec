// V2 links only encoding/json/v2, and prints who serves each of its entry points.
package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"reflect"
	"strings"

	"example.com/probe/who"
)

func main() {
	one := func() io.Reader { return strings.NewReader("1") }
	who.Served("Marshal", func() { json.Marshal(who.Spy{}, json.Deterministic(true)) })
	who.Served("MarshalWrite", func() { json.MarshalWrite(io.Discard, who.Spy{}) })
	who.Served("MarshalEncode", func() { json.MarshalEncode(jsontext.NewEncoder(io.Discard), who.Spy{}) })
	who.Served("Unmarshal", func() { json.Unmarshal([]byte("1"), new(who.Spy)) })
	who.Served("UnmarshalRead", func() { json.UnmarshalRead(one(), new(who.Spy)) })
	who.Served("UnmarshalDecode", func() { json.UnmarshalDecode(jsontext.NewDecoder(one()), new(who.Spy)) })
	who.Served("MarshalJSONTo", func() { json.Marshal([]coderSpy{{}}) })
	who.Served("UnmarshalJSONFrom", func() { json.Unmarshal([]byte("[1]"), new([]coderSpy)) })
	who.Served("MarshalFunc", func() {
		json.Marshal(1, json.WithMarshalers(json.MarshalFunc(func(int) ([]byte, error) { return who.Spy{}.MarshalJSON() })))
	})

	t := reflect.TypeOf(json.Unmarshal([]byte("1"), new(string))).Elem()
	fmt.Printf("%s.%s\n", t.PkgPath(), t.Name())
}

type coderSpy struct{}

func (coderSpy) MarshalJSONTo(enc *jsontext.Encoder) error {
	who.Note()
	return enc.WriteToken(jsontext.Null)
}

func (*coderSpy) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	who.Note()
	return dec.SkipValue()
}
