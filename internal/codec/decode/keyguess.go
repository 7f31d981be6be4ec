package decode

import (
	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/names"
	"github.com/jink-json/jink/internal/mem"
)

// The objects of a document mostly repeat a few rows of keys. So each short key remembers the one that
// followed it, and the first one inside its value. A guess that matches the input needs neither a scan nor
// a new string, which makes decoding into any 4 to 14% faster. The table is bounded, any key may take
// another's slot, and a wrong guess costs only time.

const (
	keySlots = 512
	// keysBeforeTable spares a decoder that sees few keys the 12 KiB of the table.
	keysBeforeTable = 256
)

// A keySlot is an index in keyGuesses.known.
type keySlot uint16

type knownKey struct {
	name        string // plain, so that it is its own text
	next, inner keySlot
}

// keyGuesses stays with its decoder from call to call.
type keyGuesses struct {
	known     *[keySlots]knownKey
	unguessed int
	under     keySlot // of the key whose value is being decoded
	nowhere   keySlot // the guess where there is no table
}

// first returns the guess for the first key of an object.
func (g *keyGuesses) first() *keySlot {
	if g.known == nil {
		return &g.nowhere
	}
	return &g.known[g.under%keySlots].inner
}

// guessedKey is key for a name that is probably the one in guess, which it corrects. It returns the guess for the name after it.
func (d *decoder) guessedKey(guess *keySlot, i int) (name string, end int, next *keySlot) {
	in, g := &d.in, &d.keys
	if g.known == nil || i >= in.Safe || mem.Load8(in.Buf, i) != '"' {
		name, end = d.unguessedKey(i)
		return name, end, guess
	}
	key := &g.known[*guess%keySlots]
	if n := len(key.name); mem.Load8(in.Buf, i+1+n) != '"' || string(mem.Range(in.Buf, i+1, i+1+n)) != key.name {
		n = in.PlainLen(i)
		if n > alloc.MaxShort || mem.Load8(in.Buf, i+1+n) != '"' {
			name, end = d.key(i)
			return name, end, guess
		}
		text := mem.Range(in.Buf, i+1, i+1+n)
		*guess = keySlot(names.Hash(text)) + keySlot(in.Depth())
		key = &g.known[*guess%keySlots]
		if key.name != string(text) {
			key.name = d.alloc.Key(text)
		}
	}
	in.NoteName(i)
	g.under = *guess
	return key.name, i + len(key.name) + len(`""`), &key.next
}

func (d *decoder) unguessedKey(i int) (name string, end int) {
	if d.keys.known == nil && d.pool == &decoders {
		d.keys.unguessed++
		if d.keys.unguessed > keysBeforeTable {
			d.keys.known = new([keySlots]knownKey)
		}
	}
	return d.key(i)
}
