package data

import (
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"time"
)

// Rand draws the parts of generated values.
type Rand struct{ *rand.Rand }

// NewRand returns a generator whose sequence depends on name alone.
func NewRand(name string) *Rand {
	h := fnv.New64a()
	h.Write([]byte(name))
	return &Rand{rand.New(rand.NewPCG(h.Sum64(), 1))}
}

// Between returns a number from lo to hi inclusive.
func (r *Rand) Between(lo, hi int) int { return lo + r.IntN(hi-lo+1) }

// Bool returns true half of the time.
func (r *Rand) Bool() bool { return r.IntN(2) == 0 }

// Pick returns one of the choices.
func (r *Rand) Pick(choices ...string) string { return choices[r.IntN(len(choices))] }

// Word returns 3 to 10 lower-case letters.
func (r *Rand) Word() string {
	var word [10]byte
	bits := r.Uint64()
	for i := range word {
		word[i] = 'a' + byte(bits%26)
		bits /= 26
	}
	return string(word[:3+bits%8])
}

// Words returns n words with spaces between them.
func (r *Rand) Words(n int) string { return strings.Join(List(r, n, (*Rand).Word), " ") }

// Price returns an amount with two decimal places.
func (r *Rand) Price() float64 { return float64(r.IntN(1_000_000)) / 100 }

// Time returns a moment of the 2020s in UTC, to the millisecond.
func (r *Rand) Time() time.Time {
	return time.UnixMilli(1_577_836_800_000 + r.Int64N(315_000_000_000)).UTC()
}

// Escaped returns n words with a character that JSON must escape after each.
func (r *Rand) Escaped(n int) string {
	var b strings.Builder
	for range n {
		b.WriteString(r.Word())
		b.WriteString(r.Pick(`"`, `"`, `\`, "\n", "\r\n", "\t", "\x1b"))
	}
	return b.String()
}

// NonLatin returns n words in one script, whose letters take 2, 3 or 4 bytes.
func (r *Rand) NonLatin(n int) string {
	scripts := [...]struct{ first, last int }{
		{'а', 'я'}, {'α', 'ω'}, {0x0627, 0x063a}, {0x0905, 0x0939}, {'ぁ', 'ん'}, {0x4e00, 0x9fa5}, {0x1f600, 0x1f64f},
	}
	script := scripts[r.IntN(len(scripts))]
	var b strings.Builder
	for range n {
		for range r.Between(2, 8) {
			b.WriteRune(rune(r.Between(script.first, script.last)))
		}
		b.WriteByte(' ')
	}
	return b.String()
}

// List returns n values drawn from generate.
func List[T any](r *Rand, n int, generate func(*Rand) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = generate(r)
	}
	return list
}
