//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	"bytes"
	stdv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json/v2"
)

func TestMarshalAgrees(t *testing.T)       { difftest.Run(t, 5000, checkMarshal) }
func TestMarshalWriteAgrees(t *testing.T)  { difftest.Run(t, 2000, checkMarshalWrite) }
func TestUnmarshalAgrees(t *testing.T)     { difftest.Run(t, 5000, checkUnmarshal) }
func TestUnmarshalReadAgrees(t *testing.T) { difftest.Run(t, 4000, checkUnmarshalRead) }

func TestUnmarshalReadAgreesAtEveryCut(t *testing.T) { difftest.Run(t, 120, checkReadAtEveryCut) }
func TestUsedTargetAgreesAfterDamage(t *testing.T)   { difftest.Run(t, 1000, checkUsedTarget) }

func FuzzAgainstStd(f *testing.F) {
	difftest.Fuzz(f, checkMarshal, checkMarshalWrite, checkUnmarshal, checkUnmarshalRead, checkCoderForms)
}

type (
	marshalFunc   func(any, ...std.Options) ([]byte, error)
	unmarshalFunc func([]byte, any, ...std.Options) error
)

// stdWhole is Marshal without its partial output, which the additions do not return.
func stdWhole(prefix string) marshalFunc {
	return func(v any, opts ...std.Options) ([]byte, error) {
		b, err := std.Marshal(v, opts...)
		if err != nil {
			b = nil
		}
		return append([]byte(prefix), b...), err
	}
}

func checkMarshal(c *difftest.Case) {
	compareMarshal(c, "Marshal", c.Value(), randomOptions(c), std.Marshal, json.Marshal)
	if c.OneIn(2) {
		compareMarshal(c, "MarshalString", c.Value(), randomOptions(c), stdWhole(""), func(v any, opts ...std.Options) ([]byte, error) {
			s, err := json.MarshalString(v, opts...)
			if err != nil {
				s = ""
			}
			return []byte(s), err
		})
		return
	}
	spare := testkit.Pick(c.Rand, 0, 1, 20, 70, 5000)
	compareMarshal(c, fmt.Sprint("Append with spare capacity ", spare), c.Value(), randomOptions(c), stdWhole("[<"), func(v any, opts ...std.Options) ([]byte, error) {
		return json.Append(append(make([]byte, 0, 2+spare), "[<"...), v, opts...)
	})
}

func compareMarshal(c *difftest.Case, call string, value func() any, opts optionSet, theirs, ours marshalFunc) {
	c.Compare(difftest.Trial{Call: fmt.Sprint(call, " ", opts), Subject: value, Traits: opts.traits(), Run: func(side difftest.Side, o *difftest.Outcome) {
		v := value()
		out, err := difftest.Of(side, theirs, ours)(v, opts.of(side)...)
		o.Error("error", err)
		o.Output("output", out)
		o.Fact("value afterwards", difftest.Dump(v))
	}})
}

func checkMarshalWrite(c *difftest.Case) {
	value, opts := c.Value(), randomOptions(c)
	opts.given |= difftest.ToWriter
	if c.OneIn(20) {
		// Enough output for flushes to fall at many places in the value.
		one, padding := value, string(bytes.Repeat([]byte("p"), c.IntN(70000)))
		value = func() any {
			values := []any{padding}
			for range 50 {
				values = append(values, one())
			}
			return values
		}
	}
	// What has been flushed before an error is each side's own affair.
	write := func(marshalWrite func(io.Writer, any, ...std.Options) error, toBuffer bool) marshalFunc {
		return func(v any, opts ...std.Options) ([]byte, error) {
			buffer := bytes.NewBufferString("kept")
			var w io.Writer = struct{ io.Writer }{buffer}
			if toBuffer {
				w = buffer
			}
			if err := marshalWrite(w, v, opts...); err != nil {
				return nil, err
			}
			return buffer.Bytes(), nil
		}
	}
	toBuffer := c.OneIn(4)
	compareMarshal(c, fmt.Sprint("MarshalWrite, to a bytes.Buffer: ", toBuffer), value, opts, write(std.MarshalWrite, toBuffer), write(json.MarshalWrite, toBuffer))
	if c.OneIn(3) {
		compareFailingWriter(c, value, opts)
	}
}

// wholeText is what the standard library writes for v. Both sides ask for it, so its panic
// becomes an error, rather than pass for jink's.
func wholeText(v any, opts optionSet) (text []byte, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return std.Marshal(v, opts.theirs...)
}

func compareFailingWriter(c *difftest.Case, value func() any, opts optionSet) {
	share := c.Float64()
	c.Compare(difftest.Trial{Call: fmt.Sprintf("MarshalWrite %v to a writer that fails at %.0f%%", opts, 100*share), Subject: value, Traits: opts.traits(), Run: func(side difftest.Side, o *difftest.Outcome) {
		o.IgnoreCalls()
		whole, err := wholeText(value(), opts)
		if err != nil {
			o.Error("error before any write", err)
			return
		}
		w := &testkit.FailingWriter{Limit: int(math.Floor(share * float64(len(whole))))}
		err = difftest.Of(side, std.MarshalWrite, json.MarshalWrite)(w, value(), opts.of(side)...)
		returned := err
		if err == nil && len(w.Data) < len(whole) && difftest.Of(side, true, false) { // a method has ignored the error
			err = std.MarshalWrite(new(testkit.FailingWriter), nil, opts.theirs...)
		}
		// Whether a user method is running when the flush fails decides the outer wrapping.
		for errors.Unwrap(err) != testkit.ErrInjected && errors.Is(err, testkit.ErrInjected) && err != testkit.ErrInjected {
			err = errors.Unwrap(err)
		}
		if wrapped, ok := err.(*stdv1.MarshalerError); ok && wrapped.Err == testkit.ErrInjected {
			err = wrapped.Err
		}
		if err != returned {
			o.Waive(difftest.WrappedWriteError)
		}
		o.Error("error", err)
		o.Fact("bytes written", len(w.Data))
	}})
}

func checkUnmarshal(c *difftest.Case) {
	// The later calls meet a plan that has learnt from the earlier ones.
	for range 2 {
		compareUnmarshal(c, "Unmarshal", c.Input(), c.Target(), randomOptions(c), std.Unmarshal, json.Unmarshal)
	}
	compareUnmarshal(c, "UnmarshalString", c.Input(), c.Target(), randomOptions(c), std.Unmarshal, func(b []byte, v any, opts ...std.Options) error {
		return json.UnmarshalString(string(b), v, opts...)
	})
}

func checkUnmarshalRead(c *difftest.Case) {
	for range 2 {
		compareRead(c, c.Input(), c.Target(), randomOptions(c))
	}
}

func checkReadAtEveryCut(c *difftest.Case) {
	input, targets, opts := c.Input(), c.Target(), randomOptions(c)
	for _, at := range c.Cuts(input) {
		compareReadFrom(c, input, targets, opts, func() io.Reader { return testkit.CutAt(input, at) }, fmt.Sprint("a reader cut at ", at))
	}
}

// checkUsedTarget puts syntax errors after members that a decoder may already have stored.
func checkUsedTarget(c *difftest.Case) {
	whole, targets, opts := c.ValidInput(), c.UsedTarget(), randomOptions(c)
	for _, input := range c.WithSyntaxErrors(whole) {
		compareUnmarshal(c, "Unmarshal", input, targets, opts, std.Unmarshal, json.Unmarshal)
		compareRead(c, input, targets, opts)
	}
}

func compareRead(c *difftest.Case, input []byte, targets difftest.Targets, opts optionSet) {
	open, reader := c.Reader(input)
	compareReadFrom(c, input, targets, opts, open, reader)
}

func compareReadFrom(c *difftest.Case, input []byte, targets difftest.Targets, opts optionSet, open func() io.Reader, reader string) {
	trial := difftest.Trial{Call: fmt.Sprint("UnmarshalRead from ", reader, " ", opts), Input: input, Subject: targets.Arg, Traits: opts.traits() | difftest.FromReader}
	trial.Run = func(side difftest.Side, o *difftest.Outcome) {
		target := targets()
		err := difftest.Of(side, std.UnmarshalRead, json.UnmarshalRead)(open(), target.Arg, opts.of(side)...)
		if mendPointer(err, open(), targets, opts.theirs) {
			o.Waive(difftest.GarbledPointer)
		}
		o.Error("error", err)
		target.Record(o)
	}
	c.Compare(trial)
}

// mendPointer corrects the names that the standard library garbles when a value spans reads,
// by asking it again with all that r gives in one piece. It reports whether that changed err.
func mendPointer(err error, r io.Reader, targets difftest.Targets, opts []std.Options) (changed bool) {
	e, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return false
	}
	difftest.Unobserved(func() {
		defer func() { _ = recover() }() // the standard library panics on some targets
		text, _ := io.ReadAll(r)
		if errors.Is(err, testkit.ErrInjected) && e.ByteOffset < int64(len(text)) && strings.ContainsRune("-0123456789", rune(text[e.ByteOffset])) {
			text = append(text[:e.ByteOffset], '-') // the end of the input would complete the number
		}
		whole, ok := errors.AsType[*jsontext.SyntacticError](std.Unmarshal(text, targets().Arg, opts...))
		if ok && e.ByteOffset <= whole.ByteOffset && strings.Count(string(whole.JSONPointer), "/") == strings.Count(string(e.JSONPointer), "/") {
			changed, e.JSONPointer = e.JSONPointer != whole.JSONPointer, whole.JSONPointer
		}
	})
	return changed
}

func compareUnmarshal(c *difftest.Case, call string, input []byte, targets difftest.Targets, opts optionSet, theirs, ours unmarshalFunc) {
	trial := difftest.Trial{Call: fmt.Sprint(call, " ", opts), Input: input, Subject: targets.Arg, Traits: opts.traits()}
	trial.Run = func(side difftest.Side, o *difftest.Outcome) {
		target := targets()
		var err error
		o.Lend(input, func(b []byte) { err = difftest.Of(side, theirs, ours)(b, target.Arg, opts.of(side)...) })
		o.Error("error", err)
		target.Record(o)
	}
	c.Compare(trial)
}

func compareUntyped(c *difftest.Case, input []byte) {
	for _, targets := range []difftest.Targets{
		func() difftest.Target { return difftest.Target{Arg: new(any)} },
		func() difftest.Target { return difftest.Target{Arg: new(jsontext.Value)} },
		func() difftest.Target { return difftest.Target{Arg: new(difftest.Pair)} },
	} {
		compareUnmarshal(c, "Unmarshal", input, targets, optionSet{}, std.Unmarshal, json.Unmarshal)
		compareRead(c, input, targets, optionSet{})
	}
	compareMarshal(c, "Marshal", func() any { return jsontext.Value(input) }, optionSet{}, std.Marshal, json.Marshal)
}

func TestJSONTestSuite(t *testing.T) {
	files := testkit.ParsingSuite(t)
	difftest.Check(t, func(c *difftest.Case) {
		for _, f := range files {
			if got, want := json.Unmarshal(f.Data, new(any)), std.Unmarshal(f.Data, new(any)); (got == nil) != (want == nil) {
				t.Errorf("%s: got %.200v, want %.200v", f.Name, got, want)
			}
			if len(f.Data) < 1000 {
				compareUntyped(c, f.Data)
			}
		}
	})
}
