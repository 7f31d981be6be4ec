// Package nameset finds the names that an object has twice.
package nameset

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// Set is the set of names that one object has had.
type Set struct {
	text   []byte
	ends   []int   // where each name ends in text
	filter uint64  // while there are few names: one bit for each
	table  []int32 // afterwards: open addressing, holding indexes into ends plus one
}

const fewNames = 24

// The seed is random, so that no input can make the names collide.
var seed = maphash.MakeSeed()

func (s *Set) at(i int) []byte {
	if i == 0 {
		return s.text[:s.ends[0]]
	}
	return s.text[s.ends[i-1]:s.ends[i]]
}

// Add inserts an unescaped name and reports whether it is new.
func (s *Set) Add(name []byte) bool {
	if len(s.ends) < fewNames {
		bit := FilterBit(name)
		for i := 0; s.filter&bit != 0 && i < len(s.ends); i++ {
			if bytes.Equal(s.at(i), name) {
				return false
			}
		}
		s.filter |= bit
	} else {
		if 2*len(s.ends) >= len(s.table) {
			s.rehash()
		}
		slot := s.find(name)
		if *slot != 0 {
			return false
		}
		*slot = int32(len(s.ends) + 1)
	}
	s.text = append(s.text, name...)
	s.ends = append(s.ends, len(s.text))
	return true
}

// FilterBit returns one of 64 bits. Set with different bits are different.
func FilterBit[T string | []byte](name T) uint64 {
	n := len(name)
	if n == 0 {
		return 1
	}
	return 1 << ((uint32(n) | uint32(name[0])<<8 | uint32(name[n>>1])<<16 | uint32(name[n-1])<<24) * 0x9E3779B1 >> 26)
}

func (s *Set) find(name []byte) *int32 {
	for h := maphash.Bytes(seed, name); ; h++ {
		slot := &s.table[h&uint64(len(s.table)-1)]
		if *slot == 0 || bytes.Equal(s.at(int(*slot-1)), name) {
			return slot
		}
	}
}

func (s *Set) rehash() {
	s.table = append(s.table[:0], make([]int32, max(4*len(s.table), 128))...)
	for i := range s.ends {
		*s.find(s.at(i)) = int32(i + 1)
	}
}

// Pool lends one set to each open object that needs it.
type Pool struct{ idle []*Set }

// Take returns an empty set.
func (p *Pool) Take() *Set {
	if len(p.idle) == 0 {
		return new(Set)
	}
	s := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return s
}

// Shrink drops the idle sets that have grown beyond a few names.
func (p *Pool) Shrink() {
	p.idle = slices.DeleteFunc(p.idle, func(s *Set) bool { return cap(s.text) > 256 || cap(s.ends) > fewNames+8 })
}

// Return takes a set back, keeping a few small ones. It ignores nil.
func (p *Pool) Return(s *Set) {
	if s != nil && len(p.idle) < 8 && cap(s.text) <= 16<<10 && cap(s.ends) <= 1<<10 {
		s.text, s.ends, s.table, s.filter = s.text[:0], s.ends[:0], s.table[:0], 0
		p.idle = append(p.idle, s)
	}
}
