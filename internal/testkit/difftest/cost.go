package difftest

import (
	"fmt"

	"github.com/jink-json/jink/internal/handover"
)

// A Cost is an amount of memory of which jink may not take much more than the standard library.
type Cost struct {
	// Call, Input and Subject are as in a [Trial].
	Call    string
	Input   []byte
	Subject func() any
	// Measure returns one side's bytes, or the error of its call. It must not draw from the case.
	Measure func(Side) (int64, error)
	// Limit returns the most that jink may take, given what the standard library takes.
	Limit func(std int64) int64
}

// CompareCost fails the case if jink is over the limit in a call that succeeds. It
// leaves failing calls, and those that are handed over, to [Case.Compare].
func (c *Case) CompareCost(cost Cost) {
	want, ok := cost.measure(Std)
	if !ok {
		c.failed++
		return
	}
	c.succeeded++
	// A first call pays for its plan, and the runtime allocates a few KiB when it starts a thread.
	// That can spoil the figure of either side, so each try measures both.
	const tries = 4
	var got int64
	for try := range tries {
		if try > 0 {
			want, _ = cost.measure(Std)
		}
		before := handover.Count()
		got, ok = cost.measure(Jink)
		if !ok || handover.Count() != before || got <= cost.Limit(want) {
			return
		}
	}
	c.failures = append(c.failures, Trial{Call: cost.Call, Input: cost.Input, Subject: cost.Subject}.describe()+
		line("got", fmt.Sprint(got, " bytes"))+line("want", fmt.Sprintf("at most %d; the standard library takes %d", cost.Limit(want), want)))
}

func (cost Cost) measure(side Side) (bytes int64, ok bool) {
	defer func() { _ = recover() }() // ok stays false
	running = side
	bytes, err := cost.Measure(side)
	return bytes, err == nil
}
