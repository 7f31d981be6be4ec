package library

import (
	"context"
	"io"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
	"github.com/jink-json/jink/tree"
)

var purego = Build{Tags: "purego"}

func jinks() []Library {
	jink := Library{
		Name: "jink", Import: "github.com/jink-json/jink/json", Family: V1, Subject: true, V2: jinkV2Calls,
		Marshal: json.Marshal, MarshalString: json.MarshalString, Append: json.Append, Write: writeWith(json.NewEncoder),
		Unmarshal: json.Unmarshal, Read: readWith(json.NewDecoder),
		MarshalIndent: json.MarshalIndent, ReadNumber: readNumberWith(json.NewDecoder), ReadStrict: readStrictWith(json.NewDecoder),
		V1:    v1Calls(json.NewDecoder, json.NewEncoder),
		Valid: json.Valid, Compact: compactWith(json.Compact),
	}
	codec := jink
	jink.Query, jink.Tree, jink.Rows, jink.Command = jinkQuery, jinkTree, jinkRows(), jinkCommand
	jink.ReusedTree = jinkReusedTree()
	return []Library{
		jink,
		slicesOf(jink),
		{
			Name: "jink-raw", Import: "github.com/jink-json/jink/rawjson", Family: V1, Subject: true,
			Valid: rawjson.Valid[[]byte], Compact: rawCompact,
			CompactInPlace: func(text []byte) ([]byte, error) { return rawjson.Compact(text) },
			Quote:          func(dst []byte, s string) ([]byte, error) { return rawjson.AppendQuote(dst, s), nil },
		},
		{
			Name: "jink-parallel", About: "stream.Parallel on two cores, with ReadAhead", Import: "github.com/jink-json/jink/stream", Family: V1, Subject: true,
			Rows: jinkRows(stream.Parallel(context.Background(), 2), stream.ReadAhead()), Procs: 2,
		},
		codec.rebuilt("jink-purego", "built with -tags purego", purego),
	}
}

func rawCompact(dst, text []byte) ([]byte, error) { return rawjson.AppendCompact(dst, text) }

func jinkQuery(q data.Query) Selector {
	path := jsonpath.MustParse(q.Path)
	return func(text []byte) (Printer, error) {
		matches, err := path.Select(text)
		return printList(matches, json.RawMessage.MarshalJSON), err
	}
}

func jinkTree(text []byte) (Printer, error) {
	root, err := tree.Parse(text)
	return root.MarshalJSON, err
}

func jinkReusedTree() func([]byte) (Printer, error) {
	var parser tree.Parser
	return func(text []byte) (Printer, error) {
		root, err := parser.Parse(text)
		return root.MarshalJSON, err
	}
}

func jinkRows(opts ...stream.Option) func(io.Reader, func(*data.Row)) error {
	return func(r io.Reader, each func(*data.Row)) error {
		var row data.Row
		for record, err := range stream.Lines[data.Row](r, opts...) {
			if err != nil {
				return err
			}
			row = record.Value
			each(&row)
		}
		return nil
	}
}

func jinkCommand(job Job) []string {
	return map[Job][]string{
		CompactFile:   {"jink", "compact"},
		QueryFile:     {"jink", "query", "$[*].id"},
		ValidateLines: {"jink", "valid", "--ndjson"},
	}[job]
}

// Kernel names the vector code that jink runs in this process.
func Kernel() string { return rawjson.Kernel() }
