package main

import (
	"log"
	"math/big"
	"slices"
)

// allocate numbers the registers so that no two that are live at once share a
// number. It colours greedily, and fails if the algorithm needs more than there are.
func (p *program) allocate() {
	conflicts := make([]big.Int, len(p.registers))
	conflict := func(a, b *register) {
		if a != b && a.isVector == b.isVector {
			conflicts[a.id].SetBit(&conflicts[a.id], b.id, 1)
			conflicts[b.id].SetBit(&conflicts[b.id], a.id, 1)
		}
	}
	partners := make([][]*register, len(p.registers))
	for i, live := range p.liveAfter() {
		s := p.steps[i]
		for _, w := range s.writes {
			for _, r := range p.registers {
				if live.Bit(r.id) == 1 || slices.Contains(s.apart, r) || slices.Contains(s.writes, r) {
					conflict(w, r)
				}
			}
			for _, o := range s.prefers {
				if r, ok := o.(*register); ok {
					partners[w.id] = append(partners[w.id], r)
				}
			}
		}
	}

	words, vectors := p.isa.registers()
	for _, r := range p.registers {
		var choices []int
		for _, other := range partners[r.id] {
			if other.id < r.id {
				choices = append(choices, other.number)
			}
		}
		count := words
		if r.isVector {
			count = vectors
		}
		for n := range count {
			choices = append(choices, n)
		}
		for _, other := range p.registers[:r.id] {
			if conflicts[r.id].Bit(other.id) == 1 {
				choices = slices.DeleteFunc(choices, func(n int) bool { return n == other.number })
			}
		}
		if len(choices) == 0 {
			log.Fatalf("%s: out of registers at %s; spill something", p.name, r.origin)
		}
		r.number = choices[0]
	}
}

// liveAfter returns, for each step, the set of registers that are read later.
func (p *program) liveAfter() []*big.Int {
	labels := map[string]int{}
	before, after := make([]*big.Int, len(p.steps)), make([]*big.Int, len(p.steps))
	for i, s := range p.steps {
		labels[s.label], before[i] = i, new(big.Int)
	}
	for changed := true; changed; {
		changed = false
		for i, s := range slices.Backward(p.steps) {
			after[i] = new(big.Int)
			if !s.ends {
				after[i].Set(before[i+1])
			}
			if s.target != "" {
				after[i].Or(after[i], before[labels[s.target]])
			}
			live := new(big.Int).Set(after[i])
			for _, r := range s.writes {
				live.SetBit(live, r.id, 0)
			}
			for _, r := range s.reads {
				live.SetBit(live, r.id, 1)
			}
			changed = changed || live.Cmp(before[i]) != 0
			before[i] = live
		}
	}
	if n := before[0].BitLen(); n != 0 {
		log.Fatalf("%s: the register from %s may be read before it is set", p.name, p.registers[n-1].origin)
	}
	return after
}
