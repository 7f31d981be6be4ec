// Package library describes each JSON library to the benchmarks.
package library

import (
	"encoding/json"
	"io"

	"github.com/jink-json/jink/bench/internal/data"
)

// A Family is the standard library package whose results a library promises.
type Family string

// The families.
const (
	V1 Family = "v1" // encoding/json
	V2 Family = "v2" // encoding/json/v2
)

// A Build says how to compile a library that the running binary cannot hold.
type Build struct {
	Tags       string // for go build -tags
	Experiment string // for GOEXPERIMENT
	As         string // the library's name in the binary built that way
}

// A Library is one library in one configuration.
// It takes part in the cases whose functions it sets.
type Library struct {
	Name    string // short, for filters and tables
	About   string // the configuration, in a few words
	Import  string // the package, from which version, source and binary size are found
	Family  Family
	Subject bool // one of jink's own, which is compared with the others
	Build   Build

	// Unchecked names what the configuration leaves out that its family's
	// standard package does. Such a library is shown, but is nobody's peer.
	Unchecked string
	// UncheckedText is the same for Valid, Compact, CompactInPlace and Quote alone.
	UncheckedText string
	// UncheckedRaw is the same for encoding raw values alone.
	UncheckedRaw string
	// UncheckedQuery is the same for Query, Tree and ReusedTree alone.
	UncheckedQuery string

	Marshal       func(v any) ([]byte, error)
	MarshalIndent func(v any, prefix, indent string) ([]byte, error)
	MarshalString func(v any) (string, error) // nil: Marshal and a conversion
	Append        func(dst []byte, v any) ([]byte, error)
	Write         func(w io.Writer, v any) error
	Unmarshal     func(text []byte, v any) error
	Read          func(r io.Reader, v any) error
	ReadNumber    func(r io.Reader, v any) error // with UseNumber
	ReadStrict    func(r io.Reader, v any) error // refusing unknown members
	NewRaw        func() any                     // a pointer to the library's own raw value type; nil: json.RawMessage

	// V1 is set for the libraries that have encoding/json's whole API.
	V1 *V1Calls
	// V2 is the project's json/v2, which methods that take a coder call back into.
	V2 *V2Calls
	// Generated stands in for Marshal and Unmarshal in a library that needs code for each type.
	Generated *Generated
	// Standard, if set, replaces the family's standard package as the source of right answers.
	Standard *Library

	Valid          func(text []byte) bool
	Compact        func(dst, text []byte) ([]byte, error)
	CompactInPlace func(text []byte) ([]byte, error)
	Quote          func(dst []byte, s string) ([]byte, error)

	// Query compiles q, or returns nil if the library cannot express it.
	Query func(q data.Query) Selector
	// Tree parses text into the library's own document type.
	Tree func(text []byte) (Printer, error)
	// ReusedTree is Tree with a parser that keeps its memory, so that a tree lasts until the next call.
	ReusedTree func(text []byte) (Printer, error)
	// Rows decodes one row from each line of r and hands them to each in order.
	Rows func(r io.Reader, each func(*data.Row)) error
	// Procs is the number of cores that the library may use, if more than one.
	Procs int

	// Command returns the command line that does job, or nil if there is none.
	// For a jink library, its first word is replaced by the freshly built command.
	Command func(job Job) []string
}

// V1Calls make the coders of encoding/json.
type V1Calls struct {
	NewDecoder func(io.Reader) Decoder
	NewEncoder func(io.Writer) Encoder
}

// A Decoder is like that of encoding/json.
type Decoder interface {
	optionDecoder
	Token() (json.Token, error)
	More() bool
}

// An Encoder is like that of encoding/json.
type Encoder interface {
	encoder
	SetEscapeHTML(on bool)
	SetIndent(prefix, indent string)
}

// A Selector answers a query on a document.
type Selector func(text []byte) (Printer, error)

// A Printer writes a result as JSON. It is called outside the timing.
type Printer func() ([]byte, error)

// A Job is work for a command-line tool. The input file is added to its command line.
type Job string

// The jobs.
const (
	CompactFile   Job = "compact" // print the file without white space
	QueryFile     Job = "query"   // print the id of every row, one on each line
	ValidateLines Job = "valid"   // check the NDJSON on standard input
)

// Generated is the code that a library's generator wrote.
type Generated struct {
	Covers    func(v any) bool
	Marshal   func(v any) ([]byte, error)
	Unmarshal func(text []byte, v any) error
}

// Reference returns the library that l's results are checked against.
func (l Library) Reference() Library {
	if l.Standard != nil {
		return *l.Standard
	}
	return references[l.Family]
}

// Find returns the library with the given name.
func Find(libraries []Library, name string) (Library, bool) {
	for _, l := range libraries {
		if l.Name == name {
			return l, true
		}
	}
	return Library{}, false
}

// rebuilt returns l as it is in a binary that is built another way.
func (l Library) rebuilt(name, about string, build Build) Library {
	build.As = l.Name
	l.Name, l.About, l.Build = name, about, build
	l.Command = nil
	return l
}
