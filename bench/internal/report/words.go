package report

import (
	"cmp"

	"github.com/jink-json/jink/bench/internal/probe"
)

// A set is the inputs that share the middle part of their cases' names.
type set struct{ name, title, about string }

const aboutTypes = "Seeded messages in the types of aws/aws-lambda-go and opencontainers/image-spec, with their own methods, pointers, times and maps. " +
	"A body gives 16 KiB at a time and has no `Len`. Their methods go on calling encoding/json, whichever library calls them."

var sets = []set{
	{"types", "Other projects' types", aboutTypes},
	{"errors", "Calls that fail", "Short texts with a type error or a syntax error. The message and what is left in the target must be the standard library's."},
	{"patterns", "Ways of calling", "[The patterns](usage.md) are described beside their ratios. Methods call back into the library that is timed."},
	{"coders", "Methods that take a coder", "Types with `MarshalJSONTo` and `UnmarshalJSONFrom`, which call back into the library that is timed. PlainRows has none, and Marshalers has functions made by the standard constructors."},
	{"docs", "Six real documents", "The documents that Go ships for its own JSON benchmarks, from 18 KB to 2 MB. The structs cover every member."},
	{"public", "Seven more public documents", "From simdjson's collection, as minio/simdjson-go ships it, from 127 KB to 3.3 MB. The structs cover every member."},
	{"tuning", "Five documents to tune on", "From the test data of Go modules: GitHub's events, Terraform's schemas, CommonMark's examples, Go's build dashboard, and parking citations with one call for each line. The structs cover every member."},
	{"heldout", "Five documents held out", "From the test data of Go modules, and not used for tuning: a forum's front page, the SPDX licences, a table of colours, a Jupyter notebook and a gazetteer. The structs cover every member."},
	{"shapes", "Hard shapes", "Generated: a struct of two fields among forty names, short lists of small integers, wide structs that are mostly absent or null, structs of pointers, a struct that embeds `time.Time`, and long text with many escapes."},
	{"web", "Small web structs", "256 seeded random values of each type, used in rotation."},
	{"rows", "Tables of rows", "One array of flat structs with nine fields. On 100 MB only jink, the standard library, goccy/go-json and sonic are timed."},
	{"sizes", "Three sizes of document", "Generated objects, decoded into `any`."},
	{"tiny", "Short messages", "256 objects of each size, with a space after each colon and comma."},
	{"layouts", "Layouts", "One value, with the white space of five common printers."},
	{"other", "Other kinds of data", "Each input changes one thing about ordinary data: the members, the layout, the strings or the Go types."},
	{"cores", "All cores at once", "One goroutine on each core. MB/s is their total, and the time per call is wall time divided by all their calls."},
	{"cold", "The first call for a new type", "Three structs with twenty fields in all, in a process that has already used the library on another type."},
	{"strings", "Escaping strings", "A Go string is appended to a buffer as a JSON string, without HTML escaping."},
	{"paths", "JSONPath queries", "From bytes to matches, with the query compiled beforehand. Wildcard and Filter run on TwitterStatus, Numbers on CITMCatalog, StringFilter on SyntheaFHIR."},
	{"lines", "NDJSON", "Rows are read from a reader into a struct, one after another, and not kept."},
	{"files", "The command line", "Whole commands, from start to exit, with their output discarded. Bytes and allocations are those of starting them, not their own."},
}

var opTitles = map[string]string{
	"decode-struct": "Decode into structs", "decode-any": "Decode into any", "decode-raw": "Decode into raw values",
	"encode-struct": "Encode structs", "encode-any": "Encode any", "encode-raw": "Encode raw values",
	"read-struct": "Read into structs", "read-any": "Read into any", "read-raw": "Read into raw values",
	"write-struct": "Write structs", "write-any": "Write any", "write-raw": "Write raw values",
	"encode-string": "Encode to a string", "append-struct": "Append to a buffer", "roundtrip": "Encode, then decode",
	"valid": "Validate", "compact": "Compact", "compact-in-place": "Compact in place", "escape": "Escape",
	"tree": "Parse into a tree or any", "query": "Query", "ndjson": "Decode lines",
	"decode-used": "Decode into a used target", "read-number": "Read with UseNumber", "read-strict": "Read, refusing unknown members",
	"encode-indent": "Encode with indentation", "decode-failing": "Fail to decode", "tree-reused": "Parse with a reused parser",
	"read-coder": "UnmarshalDecode", "write-coder": "MarshalEncode",
	"use": "Patterns of calls", "first-decode": "First decode", "first-encode": "First encode",
	"command-compact": "Compact a file", "command-query": "Query a file", "command-valid": "Validate NDJSON",
}

func opTitle(op string) string { return cmp.Or(opTitles[op], op) }

var programTitles = map[string]string{
	"api": "An HTTP server and its client", "logs": "log/slog, written and read back",
	"handler": "An HTTP handler with small bodies", "archive": "Events written through gzip",
	"metrics": "Time series, with a method for each point", "schema": "A schema loader that tries one type and then another",
}

func programTitle(name string) string { return cmp.Or(programTitles[name], name) }

var topics = []struct{ name, about string }{
	{probe.Streaming, "One array of a million `{}` (3 MB of text) is read from a reader and written to a writer. In brackets is what the call allocated."},
	{probe.Kept, "One 16-byte ID is kept from each of 1,000 messages of 4.5 KB, decoded into structs or into `any`. A figure is the heap that dropping the IDs frees, for each ID."},
	{probe.BadInput, "Decoding into a struct. The last two columns decode `{\"A\":1,\"B\":2,\"C\":}` and `{\"A\":1,\"B\":\"two\",\"C\":3}` into three filled integers."},
	{probe.Encoding, "The duplicate names come from two map keys with the same `MarshalText` result."},
	{probe.RFC8259, "Files of Nicolas Seriot's JSONTestSuite on which decoding into `any` (or `Valid`, for a library without it) accepts an `n_` file, refuses a `y_` file, or panics."},
	{probe.RFC7493, "The same, where duplicate names, invalid UTF-8 and lone surrogates must be refused too, and noncharacters may go either way. Only the v2 libraries aim at this."},
	{probe.Source, "The files compiled on this machine for the package and its dependencies outside the standard library. The binary calls `Unmarshal` and `Marshal` once."},
}
