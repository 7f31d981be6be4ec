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
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json/v2"
)

func init() {
	difftest.JinkLibrary = difftest.Library{
		MarshalEncode: json.MarshalEncode, UnmarshalDecode: json.UnmarshalDecode, Marshal: json.Marshal, Unmarshal: json.Unmarshal,
	}
}

func TestCoderFormsAgree(t *testing.T) { difftest.Run(t, 3000, checkCoderForms) }

// checkCoderForms makes calls on a caller's own coder, at some place in a text, and then goes on with it.
func checkCoderForms(c *difftest.Case) {
	opts := randomOptions(c)
	opts.given |= difftest.OnCoder
	own := c.IntN(len(opts.theirs) + 1) // the others come with the call
	if c.OneIn(2) {
		own = len(opts.theirs)
	}
	around := testkit.Pick(c.Rand, [2]string{}, [2]string{}, [2]string{"[", "]"}, [2]string{`{"a":[1,`, `,2],"b":3}`}, [2]string{`[{"x":0, "\u00e9/": `, ` }]`}, [2]string{"7 ", " 8"})
	checkMarshalEncode(c, opts, own, around)
	checkUnmarshalDecode(c, opts, own, around)
}

// Values with at most one item are read without the engine.
func TestTinyValuesFromACoderAgree(t *testing.T) {
	type one[T any] struct{ A, B T }
	targets := []reflect.Type{
		reflect.TypeFor[[]int8](), reflect.TypeFor[[]string](), reflect.TypeFor[[]float64](), reflect.TypeFor[[]bool](), reflect.TypeFor[[]float32](),
		reflect.TypeFor[one[int8]](), reflect.TypeFor[one[string]](), reflect.TypeFor[one[float64]](), reflect.TypeFor[one[bool]](),
	}
	difftest.Check(t, func(c *difftest.Case) {
		for _, item := range []string{"", "7", "300", "-0", "01", "1.5", "1e999", "true", "null", `"a"`, `"]"`, `"\n"`, " 7", "7 ", "7,8", "7x"} {
			for _, whole := range []string{"[" + item + "] 1", "[" + item + "} 1", `{"A":` + item + "} 1", `{"A":` + item + "] 1", `{"B":` + item + "} 1"} {
				for cut := range len(whole) + 1 {
					for _, target := range targets {
						compareTinyValue(c, whole[:cut], target, std.DefaultOptionsV2())
						compareTinyValue(c, whole[:cut], target, stdv1.DefaultOptionsV1())
					}
				}
			}
		}
	})
}

func compareTinyValue(c *difftest.Case, text string, target reflect.Type, opts std.Options) {
	subject := func() any { return reflect.New(target).Interface() }
	c.Compare(difftest.Trial{Call: "UnmarshalDecode", Input: []byte(text), Subject: subject, Traits: difftest.OnCoder, Run: func(side difftest.Side, o *difftest.Outcome) {
		dec, v := jsontext.NewDecoder(strings.NewReader(text), opts), subject()
		err := difftest.Of(side, std.UnmarshalDecode, json.UnmarshalDecode)(dec, v)
		o.Error("error", err)
		o.Fact("target", difftest.Dump(v))
		difftest.LogDecoder("afterwards", dec)
	}})
}

// tokensIn returns the tokens of a text that may be cut off.
func tokensIn(text string) (tokens []jsontext.Token) {
	for dec := jsontext.NewDecoder(bytes.NewBufferString(text)); ; {
		token, err := dec.ReadToken()
		if err != nil {
			return tokens
		}
		tokens = append(tokens, token.Clone())
	}
}

func checkMarshalEncode(c *difftest.Case, opts optionSet, own int, around [2]string) {
	value, toBuffer, padding := c.Value(), c.OneIn(2), 0
	before := tokensIn(around[0])
	after := tokensIn(around[0] + "0" + around[1])[len(before)+1:]
	if c.OneIn(20) {
		padding = c.IntN(40000)
	}
	call := fmt.Sprintf("MarshalEncode after %#q and %d bytes, to a bytes.Buffer: %t, %v, of which the coder has %d", around[0], padding, toBuffer, opts, own)
	c.Compare(difftest.Trial{Call: call, Subject: value, Traits: opts.traits(), Run: func(side difftest.Side, o *difftest.Outcome) {
		var out bytes.Buffer
		w := difftest.Of[io.Writer](difftest.Side(toBuffer), struct{ io.Writer }{&out}, &out)
		enc := jsontext.NewEncoder(w, opts.of(side)[:own]...)
		for _, token := range before {
			_ = enc.WriteToken(token)
		}
		v := value()
		if padding > 0 {
			v = []any{make([]byte, padding), v, v}
		}
		err := difftest.Of(side, std.MarshalEncode, json.MarshalEncode)(enc, v, opts.of(side)[own:]...)
		o.Error("error", err)
		if difftest.LogEncoder("afterwards", enc); err != nil {
			return
		}
		for _, token := range after {
			o.Fact("next token is taken", enc.WriteToken(token) == nil)
		}
		o.Output("output", out.Bytes())
	}})
}

func checkUnmarshalDecode(c *difftest.Case, opts optionSet, own int, around [2]string) {
	input, targets := slices.Concat([]byte(around[0]), c.Stream(), []byte(around[1])), c.Target()
	open, reader := c.Reader(input)
	call := fmt.Sprintf("UnmarshalDecode after %#q, from %s, %v, of which the coder has %d", around[0], reader, opts, own)
	c.Compare(difftest.Trial{Call: call, Input: input, Subject: targets.Arg, Traits: opts.traits() | difftest.FromReader, Run: func(side difftest.Side, o *difftest.Outcome) {
		dec := jsontext.NewDecoder(open(), opts.of(side)[:own]...)
		for range tokensIn(around[0]) {
			if _, err := dec.ReadToken(); err != nil {
				return
			}
		}
		for range 2 {
			target := targets()
			err := difftest.Of(side, std.UnmarshalDecode, json.UnmarshalDecode)(dec, target.Arg, opts.of(side)[own:]...)
			// Either side may have garbled the names inside a value that spans reads.
			if e, ok := err.(*jsontext.SyntacticError); ok && e.Err == jsontext.ErrDuplicateName {
				e.JSONPointer = ""
			} else if ok && len(e.JSONPointer) > len(dec.StackPointer()) {
				e.JSONPointer = dec.StackPointer()
			}
			o.Error("error", err)
			target.Record(o)
			if errors.Is(err, jsontext.ErrDuplicateName) {
				return // the coder may stand before the name or after it
			}
			if difftest.LogDecoder("afterwards", dec); err != nil {
				return
			}
		}
		token, err := dec.ReadToken()
		o.Fact("next token", fmt.Sprint(token, err == nil))
	}})
}
