package arena_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/jink-json/jink/arena"
	"github.com/jink-json/jink/internal/testkit/difftest"
)

// Each case starts on what the one before has left in the arena.
func TestUnmarshalAgrees(t *testing.T) {
	var a arena.Arena
	difftest.Run(t, 2000, func(c *difftest.Case) {
		if c.OneIn(50) {
			a = arena.Arena{}
		}
		for range 3 {
			if !c.OneIn(3) {
				a.Reset()
			}
			compare(c, &a, c.Input(), c.Target())
		}
	})
}

func TestUsedTargetAgreesAfterDamage(t *testing.T) {
	var a arena.Arena
	difftest.Run(t, 300, func(c *difftest.Case) {
		targets := c.UsedTarget()
		for _, input := range c.WithSyntaxErrors(c.ValidInput()) {
			compare(c, &a, input, targets)
			a.Reset()
		}
	})
}

// A name that comes again can show the capacity of bytes, and what lies past their length.
func TestRepeatedBytesAgree(t *testing.T) {
	type holder struct{ B []byte }
	targets := func() difftest.Target { return difftest.Target{Arg: new(holder)} }
	values := []string{`"AQ=="`, `"AQID"`, `"AQID\n\n\n\nBA=="`, `"////////!!!!"`, `[9,9,9]`, `[null,null,null,null,null,null,null]`}
	var a arena.Arena
	difftest.Check(t, func(c *difftest.Case) {
		for _, first := range values {
			for _, second := range values {
				compare(c, &a, []byte(`"`+strings.Repeat("x", 100)+`"`), func() difftest.Target { return difftest.Target{Arg: new(string)} })
				a.Reset()
				compare(c, &a, fmt.Appendf(nil, `{"B":%s,"B":%s}`, first, second), targets)
				a.Reset()
			}
		}
	})
}

// compare decodes a second value before it looks at the first, which must not change.
func compare(c *difftest.Case, a *arena.Arena, input []byte, targets difftest.Targets) {
	c.Compare(difftest.Trial{Call: "Arena.Unmarshal", Input: input, Subject: targets.Arg, Run: func(side difftest.Side, o *difftest.Outcome) {
		unmarshal := difftest.Of(side, json.Unmarshal, a.Unmarshal)
		first, second := targets(), targets()
		for _, target := range []difftest.Target{first, second} {
			o.Lend(input, func(b []byte) { o.Error("error", unmarshal(b, target.Arg)) })
		}
		first.Record(o)
		second.Record(o)
	}})
}
