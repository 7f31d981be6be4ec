// V1 prints who serves each entry point of encoding/json, and what its types are called.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"strings"
	"syscall"

	"example.com/probe/who"
)

func init() { who.Served("init", func() { json.Marshal(who.Spy{}) }) }

func main() {
	unreadable, err := syscall.Mmap(-1, 0, 8, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		panic(err)
	}
	who.Served("Marshal", func() { json.Marshal(who.Spy{}) })
	who.Served("MarshalIndent", func() { json.MarshalIndent(who.Spy{}, "", " ") })
	who.Served("Unmarshal", func() { json.Unmarshal([]byte("1"), new(who.Spy)) })
	who.Served("Valid", func() { json.Valid(unreadable) })
	who.Served("Compact", func() { json.Compact(new(bytes.Buffer), unreadable) })
	who.Served("Indent", func() { json.Indent(new(bytes.Buffer), unreadable, "", " ") })
	who.Served("HTMLEscape", func() { json.HTMLEscape(new(bytes.Buffer), unreadable) })
	who.Served("Encode", func() { json.NewEncoder(io.Discard).Encode(who.Spy{}) })
	who.Served("Decode", func() { json.NewDecoder(strings.NewReader("1")).Decode(new(who.Spy)) })
	who.Served("Token", func() { json.NewDecoder(who.Spy{}).Token() })
	who.Served("More", func() { json.NewDecoder(who.Spy{}).More() })
	who.Served("slog", func() { slog.New(slog.NewJSONHandler(io.Discard, nil)).Info("", "spy", who.Spy{}) })

	dec := json.NewDecoder(strings.NewReader("1"))
	dec.UseNumber()
	var number any
	dec.Decode(&number)
	for _, v := range []any{dec, json.NewEncoder(nil), &number, json.Unmarshal([]byte("1"), new(string)), json.Unmarshal(nil, &number)} {
		t := reflect.Indirect(reflect.ValueOf(reflect.ValueOf(v).Elem().Interface())).Type()
		fmt.Printf("%s.%s\n", t.PkgPath(), t.Name())
	}
}
