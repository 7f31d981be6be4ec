package library

import (
	"bytes"
	stdjson "encoding/json"
	"errors"

	"github.com/minio/simdjson-go"
	"github.com/ohler55/ojg/jp"
	"github.com/ohler55/ojg/oj"
	theory "github.com/theory/jsonpath"
	"github.com/tidwall/gjson"
	"github.com/valyala/fastjson"

	"github.com/jink-json/jink/bench/internal/data"
)

// printList is a Printer of the array that holds each match's text.
func printList[T any](matches []T, text func(T) ([]byte, error)) Printer {
	return func() ([]byte, error) {
		texts := make([][]byte, len(matches))
		for i, match := range matches {
			var err error
			if texts[i], err = text(match); err != nil {
				return nil, err
			}
		}
		return []byte("[" + string(bytes.Join(texts, []byte(","))) + "]"), nil
	}
}

func gjsonQuery(q data.Query) Selector {
	return func(text []byte) (Printer, error) {
		raw := gjson.GetBytes(text, q.GJSON).Raw
		return func() ([]byte, error) { return []byte(raw), nil }, nil
	}
}

func ojgQuery(q data.Query) Selector {
	path := jp.MustParseString(q.Path)
	return func(text []byte) (Printer, error) {
		document, err := oj.Parse(text)
		return printList(path.Get(document), stdjson.Marshal), err
	}
}

func theoryQuery(q data.Query) Selector {
	path := theory.MustParse(q.Path)
	return func(text []byte) (Printer, error) {
		var document any
		err := stdjson.Unmarshal(text, &document)
		return printList(path.Select(document), stdjson.Marshal), err
	}
}

func fastjsonText(v *fastjson.Value) ([]byte, error) { return v.MarshalTo(nil), nil }

func fastjsonTree(text []byte) (Printer, error) {
	root, err := fastjson.ParseBytes(text)
	return func() ([]byte, error) { return fastjsonText(root) }, err
}

func fastjsonReusedTree() func([]byte) (Printer, error) {
	var parser fastjson.Parser
	return func(text []byte) (Printer, error) {
		root, err := parser.ParseBytes(text)
		return func() ([]byte, error) { return fastjsonText(root) }, err
	}
}

func fastjsonQuery(q data.Query) Selector {
	if q.Steps == nil {
		return nil
	}
	var parser fastjson.Parser
	return func(text []byte) (Printer, error) {
		root, err := parser.ParseBytes(text)
		return printList(fastjsonWalk(nil, root, q.Steps), fastjsonText), err
	}
}

func fastjsonWalk(matches []*fastjson.Value, v *fastjson.Value, steps []string) []*fastjson.Value {
	switch {
	case v == nil:
		return matches
	case len(steps) == 0:
		return append(matches, v)
	case steps[0] != "*":
		return fastjsonWalk(matches, v.Get(steps[0]), steps[1:])
	}
	for _, element := range v.GetArray() {
		matches = fastjsonWalk(matches, element, steps[1:])
	}
	return matches
}

// simdjsonParser returns a parser that keeps its tape between calls, as its authors advise.
func simdjsonParser() func(text []byte) (*simdjson.ParsedJson, error) {
	var tape *simdjson.ParsedJson
	return func(text []byte) (_ *simdjson.ParsedJson, err error) {
		tape, err = simdjson.Parse(text, tape, simdjson.WithCopyStrings(false))
		return tape, err
	}
}

func simdjsonValid() func([]byte) bool {
	parse := simdjsonParser()
	return func(text []byte) bool {
		_, err := parse(text)
		return err == nil
	}
}

func simdjsonTree(text []byte) (Printer, error) {
	tape, err := simdjson.Parse(text, nil)
	return simdjsonPrinter(tape), err
}

func simdjsonReusedTree() func([]byte) (Printer, error) {
	parse := simdjsonParser()
	return func(text []byte) (Printer, error) {
		tape, err := parse(text)
		return simdjsonPrinter(tape), err
	}
}

func simdjsonPrinter(tape *simdjson.ParsedJson) Printer {
	return func() ([]byte, error) {
		root := tape.Iter()
		return root.MarshalJSON()
	}
}

func simdjsonQuery(q data.Query) Selector {
	if q.Steps == nil {
		return nil
	}
	parse := simdjsonParser()
	return func(text []byte) (Printer, error) {
		tape, err := parse(text)
		if err != nil {
			return nil, err
		}
		var matches []simdjson.Iter
		err = tape.ForEach(func(root simdjson.Iter) error { return simdjsonWalk(&matches, root, q.Steps) })
		return printList(matches, func(match simdjson.Iter) ([]byte, error) {
			v, err := match.Interface()
			if err != nil {
				return nil, err
			}
			return stdjson.Marshal(v)
		}), err
	}
}

func simdjsonWalk(matches *[]simdjson.Iter, at simdjson.Iter, steps []string) error {
	if len(steps) == 0 {
		*matches = append(*matches, at)
		return nil
	}
	if steps[0] != "*" {
		var member simdjson.Element
		if _, err := at.FindElement(&member, steps[0]); err != nil {
			return err
		}
		return simdjsonWalk(matches, member.Iter, steps[1:])
	}
	array, err := at.Array(nil)
	if err != nil {
		return err
	}
	array.ForEach(func(element simdjson.Iter) { err = errors.Join(err, simdjsonWalk(matches, element, steps[1:])) })
	return err
}
