package differential

import "github.com/jink-json/jink/internal/testkit/difftest"

// trial makes the same calls with jink off and then on. targets may be nil.
func trial(call string, input []byte, targets difftest.Targets, run func(*difftest.Outcome)) difftest.Trial {
	t := difftest.Trial{Call: call, Input: input, Run: func(side difftest.Side, o *difftest.Outcome) {
		*jinkIsOn = side == difftest.Jink
		defer func() { *jinkIsOn = true }()
		run(o)
	}}
	if targets != nil {
		t.Subject = targets.Arg
	}
	return t
}

// script returns up to 12 random letters of steps.
func script(c *difftest.Case, steps string) (letters string) {
	for range 1 + c.IntN(12) {
		letters += string(steps[c.IntN(len(steps))])
	}
	return letters
}
