package decode

import (
	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/names"
	"github.com/jink-json/jink/internal/mem"
)

// The objects of a document mostly repeat a few rows of keys. So each short key remembers the one that
// followed it, and the first one inside its value. A guess that matches the input needs neither a scan nor
// a new string, which makes lists of records 4 to 14% faster as any. The table is bounded, any key may take
// another's slot, and a wrong guess costs only time.

const (
	keySlots = 512
	// keysBeforeTable spares a decoder that sees few keys the 12 KiB of the table.
	keysBeforeTable = 256
	// Where over a third of the guesses are wrong, as in schemas, they cost a twentieth of the time. So
	// each wrong one adds to a debt and each right one takes from it, and too much debt brings a pause.
	missDebt, maxDebt, pausedKeys = 2, 1024, 16 << 10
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
	unguessed int // keys read before there was a table
	debt      int
	pause     int     // keys still to be read without guessing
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
	if g.known == nil || g.pause > 0 || i >= in.Safe || mem.Load8(in.Buf, i) != '"' {
		name, end = d.unguessedKey(i)
		return name, end, guess
	}
	key := &g.known[*guess%keySlots]
	if n := len(key.name); mem.Load8(in.Buf, i+1+n) != '"' || string(mem.Range(in.Buf, i+1, i+1+n)) != key.name {
		g.noteMiss()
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
	} else {
		g.debt = max(g.debt-1, 0)
	}
	in.NoteName(i)
	g.under = *guess
	return key.name, i + len(key.name) + len(`""`), &key.next
}

func (g *keyGuesses) noteMiss() {
	g.debt += missDebt
	if g.debt > maxDebt {
		g.debt, g.pause = 0, pausedKeys
	}
}

func (d *decoder) unguessedKey(i int) (name string, end int) {
	d.keys.pause = max(d.keys.pause-1, 0)
	if d.keys.known == nil && d.pool == &decoders {
		d.keys.unguessed++
		if d.keys.unguessed > keysBeforeTable {
			d.keys.known = new([keySlots]knownKey)
		}
	}
	return d.key(i)
}
