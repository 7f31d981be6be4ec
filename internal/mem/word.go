package mem

import (
	"encoding/binary"
	"unsafe"
)

// The functions in this file read and write little-endian words without a
// bounds check. They go through byte arrays, so they are right at any alignment
// and byte order; the compiler merges each into one instruction where it can.
// The race detector remembers four accesses to a word, so its builds load the array
// whole: a read of each byte would push out the record of another goroutine's.
//
// Safety: 0 <= i, and i plus the width is at most cap(b).

// Load8 returns b[i].
func Load8(b []byte, i int) byte {
	if checked {
		assertRange(i, 1, cap(b))
	}
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))
}

// Load16 returns b[i:i+2] as a word.
func Load16(b []byte, i int) uint16 {
	if checked {
		assertRange(i, 2, cap(b))
	}
	return binary.LittleEndian.Uint16((*[2]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

// Load32 returns b[i:i+4] as a word.
func Load32(b []byte, i int) uint32 {
	if checked {
		assertRange(i, 4, cap(b))
	}
	if RaceDetector {
		word := *(*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))
		return binary.LittleEndian.Uint32(word[:])
	}
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

// Load64 returns b[i:i+8] as a word.
func Load64(b []byte, i int) uint64 {
	if checked {
		assertRange(i, 8, cap(b))
	}
	if RaceDetector {
		word := *(*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))
		return binary.LittleEndian.Uint64(word[:])
	}
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

// Store8 sets b[i].
func Store8(b []byte, i int, c byte) {
	if checked {
		assertRange(i, 1, cap(b))
	}
	*(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)) = c
}

// Store16 sets b[i:i+2].
func Store16(b []byte, i int, w uint16) {
	if checked {
		assertRange(i, 2, cap(b))
	}
	binary.LittleEndian.PutUint16((*[2]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], w)
}

// Store32 sets b[i:i+4].
func Store32(b []byte, i int, w uint32) {
	if checked {
		assertRange(i, 4, cap(b))
	}
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], w)
}

// Store64 sets b[i:i+8].
func Store64(b []byte, i int, w uint64) {
	if checked {
		assertRange(i, 8, cap(b))
	}
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], w)
}

// Block16 returns b[i:i+16] as an array, which the compiler copies with one
// vector move.
func Block16(b []byte, i int) *[16]byte {
	if checked {
		assertRange(i, 16, cap(b))
	}
	return (*[16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))
}
