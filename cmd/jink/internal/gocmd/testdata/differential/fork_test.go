package differential

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	fork "sigs.k8s.io/json"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

func TestForkUnmarshalAgrees(t *testing.T) { difftest.Run(t, 6000, checkForkUnmarshal) }
func TestForkDecoderAgrees(t *testing.T)   { difftest.Run(t, 3000, checkForkDecoder) }

func TestForkLeavesTargetAloneAfterDamage(t *testing.T) {
	difftest.Run(t, 1000, func(c *difftest.Case) {
		targets := c.UsedTarget()
		for _, input := range c.WithSyntaxErrors(c.ValidInput()) {
			compareForkUnmarshal(c, input, targets)
		}
	})
}

// Were the fork left as it is, the other tests would compare it with itself.
func TestForkIsHooked(t *testing.T) {
	var stack stackSpy
	if err := fork.UnmarshalCaseSensitivePreserveInts([]byte("[]"), &stack); err != nil || !strings.Contains(string(stack), "Jink_codec_decode_") {
		t.Errorf("the engine is not among the callers: %v\n%s", err, stack)
	}
}

type stackSpy []byte

func (s *stackSpy) UnmarshalJSON([]byte) error {
	*s = debug.Stack()
	return nil
}

func checkForkUnmarshal(c *difftest.Case) {
	for range 2 { // the second call meets a plan that has learnt from the first
		compareForkUnmarshal(c, c.Input(), c.Target())
	}
}

func recordForkError(o *difftest.Outcome, name string, err error) {
	o.Error(name, err)
	isSyntax, offset := fork.SyntaxErrorOffset(err)
	o.Fact(name+" offset", fmt.Sprint(isSyntax, offset))
}

func compareForkUnmarshal(c *difftest.Case, input []byte, targets difftest.Targets) {
	c.Compare(trial("UnmarshalCaseSensitivePreserveInts", input, targets, func(o *difftest.Outcome) {
		target := targets()
		o.Lend(input, func(b []byte) { recordForkError(o, "error", fork.UnmarshalCaseSensitivePreserveInts(b, target.Arg)) })
		target.Record(o)
	}))
	checks := testkit.Pick(c.Rand, nil, []fork.StrictOption{fork.DisallowUnknownFields}, []fork.StrictOption{fork.DisallowDuplicateFields})
	c.Compare(trial(fmt.Sprint("UnmarshalStrict with ", checks), input, targets, func(o *difftest.Outcome) {
		target := targets()
		o.Lend(input, func(b []byte) {
			// The fork's code gets such a call, and panics on some types.
			if !slices.Contains(checks, fork.DisallowUnknownFields) && !scan.Valid(b, scan.Strict, scan.MaxDepth) {
				defer func() { o.Fact("the fork's panic", recover()) }()
			}
			strict, err := fork.UnmarshalStrict(b, target.Arg, checks...)
			recordForkError(o, "error", err)
			for _, each := range strict {
				o.Fact("strict error", fmt.Sprintf("%T %v at %s", each, each, each.(fork.FieldError).FieldPath()))
			}
		})
		target.Record(o)
	}))
}

func checkForkDecoder(c *difftest.Case) {
	input, targets := c.Stream(), c.Target()
	open, reader := c.Reader(input)
	steps := testkit.Pick(c.Rand, "", "", "", "N", "U") + script(c, testkit.Pick(c.Rand, "D", "A", "DDM", "TTMDA"))
	c.Compare(trial(fmt.Sprintf("Decoder on %s, with steps %s", reader, steps), input, targets, func(o *difftest.Outcome) {
		dec := fork.NewDecoderCaseSensitivePreserveInts(open())
		var results []any
		for i, letter := range steps {
			var result any
			var err error
			switch letter {
			case 'D':
				result = targets().Arg
				err = dec.Decode(result)
			case 'A':
				err = dec.Decode(&result)
			case 'T':
				result, err = dec.Token()
			case 'M':
				result = dec.More()
			case 'N':
				dec.(interface{ UseNumber() }).UseNumber()
			case 'U':
				dec.(interface{ DisallowUnknownFields() }).DisallowUnknownFields()
			}
			name := fmt.Sprintf("step %d (%c)", i, letter)
			recordForkError(o, name, err)
			buffered, _ := io.ReadAll(dec.Buffered())
			o.Fact(name+" place", fmt.Sprint(dec.InputOffset(), len(buffered)))
			results = append(results, result)
		}
		o.Fact("results", difftest.Dump(results)) // last, so that one which aliases the decoder's buffer shows
	}))
}

func TestForkAgreesOnEdges(t *testing.T) {
	type pod struct {
		Name  string
		Items []map[string]struct{ Known any }
	}
	var unknown strings.Builder
	for i := range 150 {
		fmt.Fprintf(&unknown, `"u%d":0,`, i%130)
	}
	difftest.Check(t, func(c *difftest.Case) {
		for _, input := range []string{
			`{"Items":[{"a":{"Known":[0,-0,1.0,1e2,9223372036854775807,9223372036854775808,-9223372036854775808,-9223372036854775809,1e999]}}]}`,
			`{"name":"x","Items":[{},{"a.b":{"known":1,"":2}}],"name":"y"}`,
			`{"Name":"x","N\u0061me":"y","Items":[{"\ud800":{},"\ufffd":{}}]}`,
			"{" + unknown.String() + `"Name":"x"}`,
			strings.Repeat("[", 10000) + strings.Repeat("]", 10000),
			strings.Repeat("[", 10001) + strings.Repeat("]", 10001),
		} {
			for range 6 { // for each set of strict checks
				compareForkUnmarshal(c, []byte(input), func() difftest.Target { return difftest.Target{Arg: new(pod)} })
			}
		}
	})
}
