// Workloads runs the named kernel workload once and prints its size in bytes, for .ci/estimate to trace.
package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"strings"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/rawjson"
)

const record = `{"id":505874924095815681,"name":"Ada Lovelace","active":true,"tags":["a","bc"],"score":12.75,"note":"Wrote the first published program.","next":null}`

func list(item string) []byte {
	return []byte("[" + strings.Repeat(item+",", 8000/len(item)) + item + "]")
}

func main() {
	records, floats := list(record), list("[-65.613616999999977,43.420273000000009]")
	indented := list(strings.NewReplacer(`,"`, ",\n    \"", `":`, `": `).Replace(record))
	ascii, japanese := bytes.Repeat([]byte("plain text"), 800), bytes.Repeat([]byte("日本語の文"), 533)
	digits, dst := base64.StdEncoding.AppendEncode(nil, ascii[:6000]), make([]byte, 16000)
	work := map[string]struct {
		input []byte
		run   func([]byte)
	}{
		"validate-records": {records, func(b []byte) { rawjson.Valid(b) }},
		"validate-floats":  {floats, func(b []byte) { rawjson.Valid(b) }},
		"compact":          {indented, func(b []byte) { _, _ = rawjson.AppendCompact(nil, b) }},
		"skip":             {records, func(b []byte) { kernel.Skip(b) }},
		"copy-ascii":       {ascii, func(b []byte) { kernel.CopyPlain(dst, b, kernel.StopBadUTF8) }},
		"copy-utf8":        {japanese, func(b []byte) { kernel.CopyPlain(dst, b, kernel.StopBadUTF8) }},
		"base64-encode":    {ascii[:6000], func(b []byte) { kernel.EncodeBase64(dst[:len(digits)], b) }},
		"base64-decode":    {digits, func(b []byte) { kernel.DecodeBase64(dst, b) }},
	}[os.Args[1]]
	work.run(work.input)
	fmt.Println(len(work.input))
}
