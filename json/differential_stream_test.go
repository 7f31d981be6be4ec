package json_test

import (
	std "encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
)

type encoder interface {
	Encode(any) error
	SetEscapeHTML(bool)
	SetIndent(prefix, indent string)
}

func checkEncoder(c *difftest.Case) {
	type step struct {
		configure, escape bool
		prefix, indent    string
	}
	value, steps := c.Value(), make([]step, 1+c.IntN(3))
	for i := range steps {
		steps[i] = step{configure: c.OneIn(2), escape: c.OneIn(2)}
		steps[i].prefix, steps[i].indent = indentation(c)
	}
	limit := testkit.Pick(c.Rand, math.MaxInt, math.MaxInt, c.IntN(60))
	call := fmt.Sprintf("Encode with steps %#v and room for %d bytes", steps, limit)
	c.Compare(difftest.Trial{Call: call, Subject: value, Run: func(side difftest.Side, o *difftest.Outcome) {
		w := &testkit.FailingWriter{Limit: limit}
		// Callers rely on one write for each value: it frames messages and keeps log lines whole.
		var count testkit.CountingWriter
		both := io.MultiWriter(&count, w)
		enc := difftest.Of[encoder](side, std.NewEncoder(both), json.NewEncoder(both))
		for _, s := range steps {
			if s.configure {
				enc.SetEscapeHTML(s.escape)
				enc.SetIndent(s.prefix, s.indent)
			}
			o.Error("error", enc.Encode(value()))
		}
		o.Output("output", w.Data)
		o.Fact("writes", count.Writes)
	}})
}

type decoder interface {
	Decode(any) error
	More() bool
	Token() (std.Token, error)
	Buffered() io.Reader
	InputOffset() int64
	UseNumber()
	DisallowUnknownFields()
}

func checkDecoder(c *difftest.Case) {
	input := c.Stream()
	open, reader := c.Reader(input)
	compareDecoder(c, input, c.Target(), decoderScript(c), open, reader)
}

func checkDecoderAtEveryCut(c *difftest.Case) {
	input, targets, script := c.Stream(), c.Target(), testkit.Pick(c.Rand, "D", "DRM", "TDR", decoderScript(c))
	for _, at := range c.Cuts(input) {
		compareDecoder(c, input, targets, script, func() io.Reader { return testkit.CutAt(input, at) }, fmt.Sprint("a reader cut at ", at))
	}
}

// decoderScript returns a letter for each call. D is Decode into a new target, R into the last one again
// and A into any. T is Token, M More, N UseNumber and U DisallowUnknownFields.
func decoderScript(c *difftest.Case) string {
	script := testkit.Pick(c.Rand, "", "", "N", "U", "NU") + testkit.Pick(c.Rand, "", "", "T", "TT")
	letters := testkit.Pick(c.Rand, "D", "DR", "DDRM", "A", "T", "TTM", "TTMDA", "TTTMMDRANU")
	for range 1 + c.IntN(testkit.Pick(c.Rand, 2, 5, 30)) {
		script += string(letters[c.IntN(len(letters))])
	}
	return script
}

func compareDecoder(c *difftest.Case, input []byte, targets difftest.Targets, script string, open func() io.Reader, reader string) {
	call := fmt.Sprintf("Decoder on %s, with steps %s", reader, script)
	c.Compare(difftest.Trial{Call: call, Input: input, Subject: targets.Arg, Traits: difftest.FromReader, Run: func(side difftest.Side, o *difftest.Outcome) {
		r := open()
		dec := difftest.Of[decoder](side, std.NewDecoder(r), json.NewDecoder(r))
		var results []any
		var used []difftest.Target
		for i, letter := range script {
			name := fmt.Sprintf("step %d (%c)", i, letter)
			if letter == 'D' || letter == 'R' && used == nil {
				used = append(used, targets())
			}
			result, err := decoderStep(dec, letter, used)
			results = append(results, result)
			o.Error(name, err)
			o.Fact(name+" InputOffset", dec.InputOffset())
		}
		// Dumped last, so that a result that aliases the decoder's buffer shows.
		o.Fact("results", difftest.Dump(results))
		for _, target := range used {
			target.Record(o)
		}
		// How far a decoder reads ahead is its own affair, but no byte may be lost.
		rest, _ := io.ReadAll(io.MultiReader(dec.Buffered(), r))
		o.Fact("Buffered and the rest of the reader", string(rest))
	}})
}

func decoderStep(dec decoder, letter rune, used []difftest.Target) (result any, err error) {
	switch letter {
	case 'D', 'R':
		err = dec.Decode(used[len(used)-1].Arg)
	case 'A':
		err = dec.Decode(&result)
	case 'T':
		result, err = dec.Token()
	case 'M':
		result = dec.More()
	case 'N':
		dec.UseNumber()
	case 'U':
		dec.DisallowUnknownFields()
	}
	return result, err
}
