package kernel

import "github.com/jink-json/jink/internal/mem"

// The states of a UTF-8 automaton. Each is the position of its own six bits in
// a row of transitions, so a step is one shift (an idea of Per Vognsen's).
const (
	broken = 6 * iota
	whole
	needsOne
	needsTwo
	needsThree
	afterE0
	afterED
	afterF0
	afterF4
)

var transitions = func() (rows [256]uint64) {
	for _, t := range [...]struct{ from, low, high, to int }{
		{whole, 0x00, 0x7f, whole}, {whole, 0xc2, 0xdf, needsOne},
		{whole, 0xe0, 0xe0, afterE0}, {whole, 0xe1, 0xec, needsTwo}, {whole, 0xed, 0xed, afterED}, {whole, 0xee, 0xef, needsTwo},
		{whole, 0xf0, 0xf0, afterF0}, {whole, 0xf1, 0xf3, needsThree}, {whole, 0xf4, 0xf4, afterF4},
		{needsOne, 0x80, 0xbf, whole}, {needsTwo, 0x80, 0xbf, needsOne}, {needsThree, 0x80, 0xbf, needsTwo},
		{afterE0, 0xa0, 0xbf, needsOne}, {afterED, 0x80, 0x9f, needsOne},
		{afterF0, 0x90, 0xbf, needsTwo}, {afterF4, 0x80, 0x8f, needsTwo},
	} {
		for c := t.low; c <= t.high; c++ {
			rows[c] |= uint64(t.to) << t.from
		}
	}
	return rows
}()

// plainWords continues a plain run through text beyond ASCII, eight bytes at a
// time and with no branch on the lengths of characters. It stops at a character
// boundary before any word that needs a closer look.
func plainWords(src []byte, i int, stop Stop) int {
	state := uint64(whole)
	for ; i+8 <= len(src); i += 8 {
		w := mem.Load64(src, i)
		hits := asciiStops(w, stop)
		if stop&StopJS != 0 {
			hits |= (w ^ 0xe2*ones - ones) & highs &^ (w ^ 0xe2*ones) // the first byte of U+2028
		}
		if hits != 0 || w&highs == 0 {
			break
		}
		next := transitions[mem.Load8(src, i)] >> (state & 63)
		next = transitions[mem.Load8(src, i+1)] >> (next & 63)
		next = transitions[mem.Load8(src, i+2)] >> (next & 63)
		next = transitions[mem.Load8(src, i+3)] >> (next & 63)
		next = transitions[mem.Load8(src, i+4)] >> (next & 63)
		next = transitions[mem.Load8(src, i+5)] >> (next & 63)
		next = transitions[mem.Load8(src, i+6)] >> (next & 63)
		if next = transitions[mem.Load8(src, i+7)] >> (next & 63) & 63; next == broken {
			break
		}
		state = next
	}
	if state != whole {
		for i--; src[i] < 0xc0; {
			i--
		}
	}
	return i
}

// runeLen returns the length of the non-ASCII character at src[i], or 0 if it
// is invalid or cut off.
func runeLen(src []byte, i int) int {
	var w uint32
	if i+4 <= len(src) {
		w = mem.Load32(src, i)
	} else {
		for k, c := range src[i:] {
			w |= uint32(c) << (8 * k)
		}
	}
	switch {
	case w&0xc0c0f0 == 0x8080e0:
		if top := w & 0x200f; top != 0 && top != 0x200d { // neither overlong nor a surrogate
			return 3
		}
	case w&0xc0e0 == 0x80c0:
		if w&0x1e != 0 {
			return 2
		}
	case w&0xc0c0c0f8 == 0x808080f0:
		if plane := w&7<<2 | w>>12&3; plane-1 < 16 {
			return 4
		}
	}
	return 0
}
