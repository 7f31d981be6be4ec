package wire

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
)

// A spelling is the text that stands for one character, with its length in the
// top byte.
type spelling = uint64

// spellings holds each ASCII character's, without and with EscapeHTML.
var spellings = func() (tables [2]kernel.Spellings) {
	for html := range tables {
		table := &tables[html]
		for c := range rune(len(table)) {
			table[c] = spelling(c) | 1<<56
			if c < ' ' || html == 1 && (c == '<' || c == '>' || c == '&') {
				table[c] = spellHex(c)
			}
		}
		for letter, c := range unescapes {
			if c != 0 && c != '/' {
				table[c] = '\\' | spelling(letter)<<8 | 2<<56
			}
		}
	}
	return tables
}()

// spellHex returns the \u escape of r.
func spellHex(r rune) spelling {
	text := spelling(escapeU | 6<<56)
	for k := range 4 {
		text |= spelling("0123456789abcdef"[r>>(4*k)&15]) << (40 - 8*k)
	}
	return text
}

// spellSeparator is spellHex for U+2028 and U+2029, without its loop.
func spellSeparator(r rune) spelling {
	return escapeU | '2'<<16 | '0'<<24 | '2'<<32 | spelling('8'+r&1)<<40 | 6<<56
}

// kernelRun is the length from which a call into the kernel beats Go.
const kernelRun = 16

// appendEscaped appends src, escaped, and then closing quotes: none or one. dst
// must have room for both as they are. Keeping that true for the rest of src at
// every step lets plain text be copied unchecked.
func appendEscaped(dst, src []byte, esc Escape, closing int) ([]byte, bool) {
	table := &spellings[esc&EscapeHTML]
	valid := true
	for i, o := 0, len(dst); ; {
		if len(src)-i >= kernelRun {
			read, written := kernel.Escape(dst[o:cap(dst)-closing], src[i:], esc.Stops(), table)
			i, o = i+read, o+written
		}
		i, o = escapeCommon(dst[:o], src, i, table)
		if len(src)-i >= kernelRun {
			n := kernel.CopyPlain(dst[o:cap(dst)], src[i:], esc.Stops())
			i, o = i+n, o+n
			if n > 0 {
				continue
			}
		}
		if i == len(src) {
			if closing != 0 {
				mem.Store8(dst, o, '"')
			}
			return dst[:o+closing], valid
		}
		var partIsValid bool
		dst, i, partIsValid = escapeRare(dst[:o], src, i, 1, esc, closing)
		o, valid = len(dst), valid && partIsValid
	}
}

// calmRun is how many bytes have to follow a rare character before the kernel is tried again. Text that is not
// UTF-8, such as Latin-1, is full of them, and going back after each would be far slower than the standard library.
const calmRun = 64

// escapeRare appends at least so many bytes from src[i:] with every check, and grows dst as appendEscaped
// needs. After a rare character it goes on to the end of a calm run. It returns where it stopped in src.
func escapeRare(dst, src []byte, i, least int, esc Escape, closing int) (_ []byte, next int, valid bool) {
	table, o := &spellings[esc&EscapeHTML], len(dst)
	replacement := spelling(replacementBytes | 3<<56)
	if esc&EscapeReplacement != 0 {
		replacement = escapeU | 'f'<<16 | 'f'<<24 | 'f'<<32 | 'd'<<40 | 6<<56
	}
	valid = true
	for end := min(i+least, len(src)); i < end; {
		c, size := mem.Load8(src, i), 1
		text := replacement
		switch {
		case c < utf8.RuneSelf:
			text = table[c]
			if text < 2<<56 {
				n := copyPlainWord(dst, o, src, i)
				i, o = i+n, o+n
				continue
			}
		case !mayStartRune(src, i):
			valid, end = false, min(i+calmRun, len(src))
		default:
			var r rune
			r, size = utf8.DecodeRune(src[i:])
			if size > 1 && (r|1 != '\u2029' || esc&EscapeJS == 0) {
				i, o = i+size, o+copy(dst[o:cap(dst)], src[i:i+size])
				continue
			}
			if size > 1 {
				text = spellSeparator(r)
			}
			valid, end = valid && size > 1, min(i+calmRun, len(src))
		}
		i += size
		n := int(text >> 56)
		if needed := n + len(src) - i + closing; needed > cap(dst)-o {
			dst = slices.Grow(dst[:o], needed)
		}
		// A spelling has two, three or six bytes, and nothing may be written past it.
		mem.Store16(dst, o, uint16(text))
		mem.Store16(dst, o+n/2-1, uint16(text>>((n/2-1)*8&63)))
		mem.Store16(dst, o+n-2, uint16(text>>((n-2)*8&63)))
		o += n
	}
	return dst[:o], i, valid
}

// copyPlainWord copies src[i], which needs no escape, and up to seven more such bytes. It returns their number.
func copyPlainWord(dst []byte, o int, src []byte, i int) int {
	if i+8 > len(src) {
		mem.Store8(dst, o, mem.Load8(src, i))
		return 1
	}
	w := mem.Load64(src, i)
	mem.Store64(dst, o, w) // the rest of src covers what is too much
	return max(bits.TrailingZeros64(Suspect(w)&highs)>>3, 1)
}

// escapeCommon escapes src[i:] into the spare capacity of dst until it meets work
// for the kernel, a rare character or a lack of room. It returns where it stopped
// in each. It makes no calls, so that its state stays in registers.
func escapeCommon(dst, src []byte, i int, table *kernel.Spellings) (_, o int) {
	o = len(dst)
	// Escapes may put o this far ahead of i, with room left for a word of them.
	const growth = 8*5 + 1
	slack := cap(dst) - len(src) - growth

	// A word with an escape is spelled out whole, which has no branch to miss.
	// The word after it covers what the last store puts too far.
	for clean := 0; i+16 <= len(src); i += 8 {
		w := mem.Load64(src, i)
		if Suspect(w)&highs == 0 {
			clean++
			if clean > 2 {
				return i, o
			}
			mem.Store64(dst, o, w)
			o += 8
			continue
		}
		if o-i > slack {
			return i, o
		}
		if w&highs != 0 {
			// The kernel takes it from the first plain character.
			for ; byte(w) < utf8.RuneSelf && table[w&0x7f]>>56 > 1; w >>= 8 {
				o = putSpelling(dst, o, table[w&0x7f])
				i++
			}
			if i+kernelRun <= len(src) {
				return i, o
			}
			break
		}
		o = putSpelling(dst, o, table[w&0x7f])
		o = putSpelling(dst, o, table[w>>8&0x7f])
		o = putSpelling(dst, o, table[w>>16&0x7f])
		o = putSpelling(dst, o, table[w>>24&0x7f])
		o = putSpelling(dst, o, table[w>>32&0x7f])
		o = putSpelling(dst, o, table[w>>40&0x7f])
		o = putSpelling(dst, o, table[w>>48&0x7f])
		o = putSpelling(dst, o, table[w>>56&0x7f])
		clean = 0
	}

	for i < len(src) {
		switch c := src[i]; {
		case c < utf8.RuneSelf:
			text := table[c]
			i++
			if text < 2<<56 {
				mem.Store8(dst, o, c)
				o++
				continue
			}
			if o-i > slack {
				return i - 1, o
			}
			mem.Store16(dst, o, uint16(text))
			o += 2
			if text >= 6<<56 {
				mem.Store32(dst, o, uint32(text>>16))
				o += 4
			}
		case c-0xc2 < 0xe0-0xc2 && i+2 <= len(src) && mem.Load8(src, i+1)&0xc0 == 0x80:
			mem.Store16(dst, o, mem.Load16(src, i))
			i, o = i+2, o+2
		case c-0xe3 < 0xed-0xe3 && i+3 <= len(src) && mem.Load16(src, i+1)&0xc0c0 == 0x8080:
			// These lead bytes start no overlong form, surrogate or separator.
			mem.Store8(dst, o, c)
			mem.Store16(dst, o+1, mem.Load16(src, i+1))
			i, o = i+3, o+3
		default:
			return i, o
		}
	}
	return i, o
}

func putSpelling(dst []byte, o int, text spelling) int {
	mem.Store64(dst, o, text)
	return o + int(text>>56)
}
