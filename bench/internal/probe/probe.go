// Package probe finds out how each library behaves by trying it.
package probe

import (
	"fmt"
	"slices"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
)

// The topics, each of which is a table in the report.
const (
	Streaming = "Streaming"
	Kept      = "What a kept string holds on to"
	BadInput  = "Bad input"
	Encoding  = "Encoding"
	RFC8259   = "JSONTestSuite against RFC 8259"
	RFC7493   = "JSONTestSuite against RFC 7493"
	Source    = "Source and binary"
)

// The questions and answers that the report draws conclusions from.
const (
	StreamsIn      = "Reads in fixed memory"
	StreamsOut     = "Writes in fixed memory"
	KeptField      = "A kept string holds"
	KeptAny        = "The same, from any"
	DecodeUTF8     = "Invalid UTF-8"
	DecodeNames    = "Duplicate names"
	AfterSyntax    = "Target after a syntax error"
	MarshalerCheck = "Bad MarshalJSON output"
	SortedMaps     = "Deterministic maps"
	SuiteFailures  = "Wrong verdicts"
	Unsafe         = "Files with unsafe"
	Assembly       = "Assembly files"
	Linknames      = "go:linkname"
	BinarySize     = "Minimal binary"

	Yes       = "yes"
	Rejected  = "rejected"
	Untouched = "untouched"
)

// A Probe runs a library's code to answer one or more questions.
type Probe struct {
	Name, Topic string
	applies     func(l library.Library, suites string) bool
	run         func(l library.Library, suites string) ([]result.Finding, error)
}

// question is a probe of a library that encodes and decodes, with one answer.
func question(topic, name string, answer func(library.Library) string) Probe {
	return measurement(topic, name, func(l library.Library) (string, int64) { return answer(l), 0 })
}

// measurement is a question whose answer rests on a number.
func measurement(topic, name string, measure func(library.Library) (string, int64)) Probe {
	return Probe{
		Name: name, Topic: topic,
		applies: func(l library.Library, _ string) bool {
			return l.Marshal != nil && l.Unmarshal != nil && (topic != Streaming || l.Read != nil && l.Write != nil)
		},
		run: func(l library.Library, _ string) ([]result.Finding, error) {
			answer, value := measure(l)
			return []result.Finding{{Topic: topic, Question: name, Library: l.Name, Answer: answer, Value: value}}, nil
		},
	}
}

var probes = []Probe{
	measurement(Streaming, StreamsIn, streamsIn),
	measurement(Streaming, StreamsOut, streamsOut),
	measurement(Kept, KeptField, keptFromStruct),
	measurement(Kept, KeptAny, keptFromAny),
	question(BadInput, DecodeUTF8, decodesBadUTF8),
	question(BadInput, DecodeNames, decodesDuplicates),
	question(BadInput, AfterSyntax, targetAfter(`{"A":1,"B":2,"C":}`)),
	question(BadInput, "Target after a type error", targetAfter(`{"A":1,"B":"two","C":3}`)),
	question(Encoding, "Invalid UTF-8 in a string", encodesBadUTF8),
	question(Encoding, "Duplicate names from map keys", encodesDuplicates),
	question(Encoding, MarshalerCheck, checksMarshalers),
	question(Encoding, SortedMaps, sortsMaps),
	{
		Name: SuiteFailures, Topic: RFC8259, run: runSuite,
		applies: func(l library.Library, suites string) bool {
			return suites != "" && (l.Unmarshal != nil || l.Valid != nil)
		},
	},
}

// For returns the probes that apply to l. Suites is the folder that holds JSONTestSuite, or empty.
func For(l library.Library, suites string) []Probe {
	return slices.DeleteFunc(slices.Clone(probes), func(p Probe) bool { return !p.applies(l, suites) })
}

// Run runs the probe with the given name. The library may crash.
func Run(name string, l library.Library, suites string) ([]result.Finding, error) {
	i := slices.IndexFunc(probes, func(p Probe) bool { return p.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("no probe is named %q", name)
	}
	return probes[i].run(l, suites)
}

// Failed returns what to record when the probe did not come to an end.
func (p Probe) Failed(l library.Library, failure string) []result.Finding {
	return []result.Finding{{Topic: p.Topic, Question: p.Name, Library: l.Name, Answer: failure}}
}
