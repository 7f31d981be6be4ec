// Package suite defines the benchmark cases: what is timed, on which input,
// and how its result is checked against the standard library.
package suite

import (
	"slices"
	"strings"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/patterns"
	"github.com/jink-json/jink/bench/internal/thirdparty"
)

// A Case is one kind of work on one input. Its name is Op/Set/Input,
// and the cases that share Op/Set are a group.
type Case struct {
	Op
	Set, Input string
	Huge       bool // one call takes a good part of a second
	source     data.Source
}

// Name returns the name that filters match.
func (c Case) Name() string { return c.Op.Name + "/" + c.Set + "/" + c.Input }

// Prepare loads the case's input and returns the work for l, for which Supports must be true.
func (c Case) Prepare(l library.Library) (Task, error) {
	return c.prepare(c.withGenerated(l), c.source)
}

// Supports reports whether l takes part in the case.
func (c Case) Supports(l library.Library) bool {
	return c.Op.Supports(c.withGenerated(l)) && c.isWorthTiming(l)
}

// hugeTableLibraries are the few that are timed on 100 MB, where each takes several seconds.
var hugeTableLibraries = []string{"jink", "jink-v2", "std", "std-v2", "goccy", "goccy-v2", "sonic"}

// isWorthTiming keeps a full run short: a library's other builds and settings run only on the main sets.
func (c Case) isWorthTiming(l library.Library) bool {
	streams := strings.HasPrefix(c.Op.Name, "read-") || strings.HasPrefix(c.Op.Name, "write-")
	switch {
	case c.Set == "rows" && c.Input == "100MB":
		return slices.Contains(hugeTableLibraries, l.Name)
	case strings.HasSuffix(l.Name, "-slices"):
		return c.Set == "docs"
	case l.Build.Tags != "":
		return c.Set == "docs" && !streams
	case l.Name == "std-old" || l.Name == "sonic-fastest":
		return slices.Contains([]string{"docs", "types", "web"}, c.Set) && !streams
	}
	return true
}

// withGenerated gives l its generated code, if it has some for the case's structs.
func (c Case) withGenerated(l library.Library) library.Library {
	if g := l.Generated; g != nil && slices.Contains([]string{"decode-struct", "encode-struct", "roundtrip"}, c.Op.Name) && g.Covers(c.source.New()) {
		l.Marshal, l.Unmarshal = g.Marshal, g.Unmarshal
	}
	return l
}

// Unchecked says what l leaves out in this case that its peers do, if anything.
func (c Case) Unchecked(l library.Library) string {
	switch {
	case l.Unchecked == "" && c.Text:
		return l.UncheckedText
	case l.Unchecked == "" && (c.Op.Name == "encode-raw" || c.Op.Name == "write-raw"):
		return l.UncheckedRaw
	case l.Unchecked == "" && (c.Op.Name == "query" || strings.HasPrefix(c.Op.Name, "tree")):
		return l.UncheckedQuery
	}
	return l.Unchecked
}

// An Op is a kind of work.
type Op struct {
	Name     string
	Supports func(library.Library) bool
	Text     bool // works on text alone, so a v2 library is a peer of a v1 library too
	Parallel bool // runs on every core at once
	Cold     bool // each call uses up a type, so a sample is one call
	Command  bool // runs other programs
	prepare  func(library.Library, data.Source) (Task, error)
}

// A Task is a case made ready for one library.
type Task struct {
	// Run does the work once. Successive values of i rotate through the inputs.
	Run func(i int) error
	// Check does the work on every input, compares the results with the standard
	// library's, and returns the mean size of the JSON text. What it needs it makes
	// and drops, so that the heap holds only the input while Run is timed.
	Check func() (size int, err error)
	// Calls limits how often Run may be called, if it is not zero.
	Calls int
	// PeakMemory, if set, replaces the peak heap as the measure of memory.
	PeakMemory func() (uint64, error)
}

// Config is what the cases need from their surroundings.
type Config struct {
	Shrink  int    // divides the inputs of a megabyte and more, for trying things out; 0 means 1
	Dir     string // for the input files of commands
	Command string // the path of the jink command
}

func (c Config) size(bytes int) int { return bytes / max(c.Shrink, 1) }

// Cases returns every case. Those of one input are adjacent.
func Cases(config Config) []Case {
	var cases []Case
	add := func(set string, sources []data.Source, ops ...Op) {
		for _, s := range sources {
			for _, op := range ops {
				cases = append(cases, Case{Op: op, Set: set, Input: s.Name, Huge: s.Huge, source: s})
			}
		}
	}
	rows := func(name string, bytes int) data.Source { return data.Rows(name, config.size(bytes)) }
	decodeStruct, decodeAny := decode(asStruct), decode(asAny)
	encodeStruct, encodeAny := encode(asStruct), encode(asAny)

	add("docs", data.Documents,
		decodeStruct, decodeAny, decode(asRaw), encodeStruct, encodeAny, encode(asRaw),
		read(asStruct), read(asAny), read(asRaw), write(asStruct), write(asAny), write(asRaw),
		appendStruct, valid, compact, compactInPlace, parseTree, parseReusedTree)
	add("public", data.Public, decodeStruct, decodeAny, encodeStruct, valid)
	add("tuning", data.Tuning, decodeStruct, decodeAny, encodeStruct)
	add("heldout", data.HeldOut, decodeStruct, decodeAny, encodeStruct)
	add("shapes", []data.Source{data.FewFields}, decodeStruct)
	add("shapes", data.Shapes, decodeStruct, encodeStruct)
	add("shapes", []data.Source{data.LongEscapedText}, valid)
	add("web", data.Web, decodeStruct, decodeUsed, decodeAny, encodeStruct, encodeAny, roundTrip, encodeString, appendStruct, valid, compact, parseReusedTree)
	add("types", thirdparty.Sources, decodeStruct, decodeUsed, read(asStruct), readNumber, readStrict, encodeStruct, write(asStruct), encodeIndent)
	add("errors", data.Faulty, decodeFailing)
	for _, p := range patterns.All() {
		add("patterns", []data.Source{{Name: p.Name}}, use(p))
	}
	cases = append(cases, coderCases()...)
	add("layouts", data.Spacings, decodeStruct)
	add("rows", []data.Source{rows("1MB", 1e6), rows("10MB", 10e6)}, decodeStruct, encodeStruct, encodeString)
	add("rows", []data.Source{rows("100MB", 100e6)}, decodeStruct, encodeStruct)
	add("sizes", data.Sizes, decodeAny)
	add("tiny", data.Tiny, valid, compact)
	add("other", data.Members, decodeStruct)
	add("other", slices.Concat(data.Layouts, data.Strings), decodeStruct, decodeAny, valid, compact)
	add("other", slices.Concat(data.Layouts[1:], data.Strings), encodeStruct)
	add("other", data.Types, decodeStruct, encodeStruct)
	add("cores", []data.Source{data.TwitterStatus, data.Web[2]}, parallel(decodeStruct), parallel(encodeStruct))
	add("cold", []data.Source{{Name: "Order"}}, firstDecode, firstEncode)
	for _, phrases := range data.Quotable {
		add("strings", []data.Source{{Name: phrases.Name}}, quote(phrases))
	}
	for _, q := range data.Queries {
		add("paths", []data.Source{{Name: q.Name}}, query(q))
	}
	add("lines", []data.Source{{Name: "10MB"}}, decodeLines(config.size(10e6)))
	file := rows("20MB", 20e6)
	file.Huge = config.Shrink <= 1 // jq takes seconds
	add("files", []data.Source{file}, compactCommand(config), queryCommand(config))
	add("files", []data.Source{{Name: "1GB", Huge: config.size(1e9) >= 50e6}}, validCommand(config, config.size(1e9)))
	return cases
}

// newTask joins work on count inputs to check, which returns the size of the JSON text.
func newTask[R any](count int, work func(i int) (R, error), check func(i int, got R) (int, error)) Task {
	return Task{
		Run: func(i int) error {
			_, err := work(i % count)
			return err
		},
		Check: func() (int, error) {
			total := 0
			for i := range count {
				got, err := work(i)
				if err != nil {
					return 0, err
				}
				size, err := check(i, got)
				if err != nil {
					return 0, err
				}
				total += size
			}
			return total / count, nil
		},
	}
}
