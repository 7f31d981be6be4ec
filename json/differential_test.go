package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
)

func TestMarshalAgrees(t *testing.T)   { difftest.Run(t, 6000, checkMarshal) }
func TestUnmarshalAgrees(t *testing.T) { difftest.Run(t, 6000, checkUnmarshal) }
func TestFormatAgrees(t *testing.T)    { difftest.Run(t, 2000, checkFormat) }
func TestEncoderAgrees(t *testing.T)   { difftest.Run(t, 2000, checkEncoder) }
func TestDecoderAgrees(t *testing.T)   { difftest.Run(t, 4000, checkDecoder) }

func TestDecoderAgreesAtEveryCut(t *testing.T)     { difftest.Run(t, 120, checkDecoderAtEveryCut) }
func TestUsedTargetAgreesAfterDamage(t *testing.T) { difftest.Run(t, 1000, checkUsedTarget) }

func FuzzAgainstStd(f *testing.F) {
	difftest.Fuzz(f, checkMarshal, checkUnmarshal, checkUnmarshal, checkFormat, checkEncoder, checkDecoder)
}

func indentation(c *difftest.Case) (prefix, indent string) {
	return testkit.Pick(c.Rand, "", "", " ", ">"), testkit.Pick(c.Rand, "", "\t", "  ", "<é")
}

func checkMarshal(c *difftest.Case) {
	compareMarshal(c, "Marshal", c.Value(), std.Marshal, json.Marshal)
	switch c.IntN(3) {
	case 0:
		prefix, indent := indentation(c)
		compareMarshal(c, fmt.Sprintf("MarshalIndent(%q, %q)", prefix, indent), c.Value(),
			func(v any) ([]byte, error) { return std.MarshalIndent(v, prefix, indent) },
			func(v any) ([]byte, error) { return json.MarshalIndent(v, prefix, indent) })
	case 1:
		compareMarshal(c, "MarshalString", c.Value(), std.Marshal, func(v any) ([]byte, error) {
			s, err := json.MarshalString(v)
			return []byte(s), err
		})
	default:
		spare := testkit.Pick(c.Rand, 0, 1, 20, 70, 5000)
		compareMarshal(c, fmt.Sprint("Append with spare capacity ", spare), c.Value(),
			func(v any) ([]byte, error) {
				b, err := std.Marshal(v)
				return append([]byte("[<"), b...), err
			},
			func(v any) ([]byte, error) { return json.Append(append(make([]byte, 0, 2+spare), "[<"...), v) })
	}
}

func compareMarshal(c *difftest.Case, call string, value func() any, theirs, ours func(any) ([]byte, error)) {
	c.Compare(difftest.Trial{Call: call, Subject: value, Run: func(side difftest.Side, o *difftest.Outcome) {
		v := value()
		out, err := difftest.Of(side, theirs, ours)(v)
		o.Error("error", err)
		o.Output("output", out)
		o.Fact("value afterwards", difftest.Dump(v))
	}})
}

func checkUnmarshal(c *difftest.Case) {
	// The later calls meet a plan that has learnt from the earlier ones.
	for range 2 {
		compareUnmarshal(c, "Unmarshal", c.Input(), c.Target(), json.Unmarshal)
	}
	compareUnmarshal(c, "UnmarshalString", c.Input(), c.Target(), func(b []byte, v any) error { return json.UnmarshalString(string(b), v) })
}

// checkUsedTarget puts syntax errors after members that a decoder may already have stored.
func checkUsedTarget(c *difftest.Case) {
	whole, targets := c.ValidInput(), c.UsedTarget()
	for _, input := range c.WithSyntaxErrors(whole) {
		compareUnmarshal(c, "Unmarshal", input, targets, json.Unmarshal)
		open, reader := c.Reader(input)
		compareDecoder(c, input, targets, "D", open, reader)
	}
}

func compareUnmarshal(c *difftest.Case, call string, input []byte, targets difftest.Targets, ours func([]byte, any) error) {
	c.Compare(difftest.Trial{Call: call, Input: input, Subject: targets.Arg, Run: func(side difftest.Side, o *difftest.Outcome) {
		target := targets()
		var err error
		o.Lend(input, func(b []byte) { err = difftest.Of(side, std.Unmarshal, ours)(b, target.Arg) })
		o.Error("error", err)
		target.Record(o)
	}})
}

func checkFormat(c *difftest.Case) { compareFormat(c, c.Document()) }

func compareFormat(c *difftest.Case, input []byte) {
	prefix, indent := indentation(c)
	unformatted := input
	if std.Valid(input) {
		unformatted = input[len(bytes.TrimRight(input, " \t\r\n")):]
	}
	if difftest.Modern && prefix == ">" && indent == "" && bytes.Contains(unformatted, []byte("\n ")) {
		indent = "\t" // Go 1.27's Indent can loop for ever on such input, so it is no oracle
		c.Waive(difftest.EndlessIndent)
	}
	call := fmt.Sprintf("Valid, Compact, Indent(%q, %q) and HTMLEscape", prefix, indent)
	c.Compare(difftest.Trial{Call: call, Input: input, Run: func(side difftest.Side, o *difftest.Outcome) {
		o.Lend(input, func(b []byte) {
			o.Fact("Valid", difftest.Of(side, std.Valid, json.Valid)(b))
			dst := bytes.NewBufferString("kept")
			o.Error("Compact's error", difftest.Of(side, std.Compact, json.Compact)(dst, b))
			o.Fact("Compact", dst)
			dst = bytes.NewBufferString("kept")
			o.Error("Indent's error", difftest.Of(side, std.Indent, json.Indent)(dst, b, prefix, indent))
			o.Fact("Indent", dst)
			dst = bytes.NewBufferString("kept")
			difftest.Of(side, std.HTMLEscape, json.HTMLEscape)(dst, b)
			o.Fact("HTMLEscape", dst)
		})
	}})
}

func compareUntyped(c *difftest.Case, input []byte) {
	compareFormat(c, input)
	compareUnmarshal(c, "Unmarshal", input, func() difftest.Target { return difftest.Target{Arg: new(any)} }, json.Unmarshal)
	compareUnmarshal(c, "Unmarshal", input, func() difftest.Target { return difftest.Target{Arg: new(json.RawMessage)} }, json.Unmarshal)
	compareUnmarshal(c, "Unmarshal", input, func() difftest.Target { return difftest.Target{Arg: new(difftest.Pair)} }, json.Unmarshal)
}

func TestJSONTestSuite(t *testing.T) {
	files := testkit.ParsingSuite(t)
	difftest.Check(t, func(c *difftest.Case) {
		for _, f := range files {
			if valid := json.Valid(f.Data); f.Name[0] != 'i' && valid != (f.Name[0] == 'y') {
				t.Errorf("Valid(%s) = %t", f.Name, valid)
			}
			if len(f.Data) < 1000 {
				compareUntyped(c, f.Data)
			}
		}
	})
}
