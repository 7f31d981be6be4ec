package main

import (
	"bytes"
	"encoding/binary"
	"log"
)

// tables is the constant data of all functions.
type tables struct{ bytes []byte }

// constantSize is the width of the widest vector register.
const constantSize = 64

// add returns where data is, aligned for a vector load, and adds it if it is new.
func (t *tables) add(data []byte) memory {
	for offset := 0; offset < len(t.bytes); offset += constantSize {
		if bytes.HasPrefix(t.bytes[offset:], data) {
			return memory{area: inTables, offset: offset}
		}
	}
	m := memory{area: inTables, offset: len(t.bytes)}
	t.bytes = append(t.bytes, data...)
	t.bytes = append(t.bytes, make([]byte, -len(t.bytes)&(constantSize-1))...)
	return m
}

func repeated(pattern ...byte) []byte { return bytes.Repeat(pattern, constantSize/len(pattern)) }

// splat is a vector that repeats a pattern.
func (t *tables) splat(pattern ...byte) memory { return t.add(repeated(pattern...)) }

func (t *tables) splat32(w uint32) memory {
	return t.splat(binary.LittleEndian.AppendUint32(nil, w)...)
}

// word holds a constant that is too wide for an immediate.
func (t *tables) word(w uint64) memory { return t.add(binary.LittleEndian.AppendUint64(nil, w)) }

// memberTable is for isOneOf. It has each member, which must be ASCII, at the
// index of its low nibble, and elsewhere a byte with another low nibble.
func memberTable(members string) []byte {
	table := make([]byte, 16)
	table[0] = 1
	for _, c := range []byte(members) {
		if table[c&15] > 1 {
			log.Fatalf("two of %q share a low nibble", members)
		}
		table[c&15] = c
	}
	return table
}

// rectangles returns two tables such that low[c&15] & high[c>>4] has bit 7-i set
// if c is in sets[i]. Each set must hold every pairing of its nibbles.
func rectangles(sets ...string) (low, high []byte) {
	low, high = make([]byte, 16), make([]byte, 16)
	for i, set := range sets {
		bit := byte(0x80) >> i
		for _, c := range []byte(set) {
			low[c&15] |= bit
			high[c>>4] |= bit
		}
		for c := range 256 {
			if low[c&15]&high[c>>4]&bit != 0 && bytes.IndexByte([]byte(set), byte(c)) < 0 {
				log.Fatalf("%q is no rectangle: it lacks %q", set, rune(c))
			}
		}
	}
	return low, high
}
