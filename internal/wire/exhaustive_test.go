package wire

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
)

func needExhaustive(t *testing.T) {
	if os.Getenv("JINK_EXHAUSTIVE") != "1" {
		t.Skip("takes many minutes: set JINK_EXHAUSTIVE=1 and pass -timeout 0")
	}
}

// appendWant appends strconv's text for f, in encoding/json's notation.
func appendWant[F float32 | float64](dst []byte, f F, size int) []byte {
	if abs := max(f, -f); abs == 0 || 1e-6 <= abs && abs < 1e21 {
		return strconv.AppendFloat(dst, float64(f), 'f', -1, size)
	}
	dst = strconv.AppendFloat(dst, float64(f), 'e', -1, size)
	if head, digit, padded := bytes.Cut(dst, []byte("e-0")); padded {
		return append(dst[:len(head)+2], digit...)
	}
	return dst
}

// TestExhaustiveFloat32 compares the text of every finite float32 with
// strconv's, and parses it back.
func TestExhaustiveFloat32(t *testing.T) {
	needExhaustive(t)
	got, want := make([]byte, NumberRoom), make([]byte, NumberRoom)
	var count uint64
	for n := range uint64(1 << 32) {
		raw := uint32(n)
		if raw>>23&0xff == 0xff {
			continue
		}
		f := math.Float32frombits(raw)
		end := PutFloat32(got, 0, f)
		if want = appendWant(want[:0], f, 32); !bytes.Equal(got[:end], want) {
			t.Fatalf("PutFloat32(%x) = %s, want %s", f, got[:end], want)
		}
		got[end] = ','
		if back, at, ok := ParseFloat32(got, 0); !ok || at != end || math.Float32bits(back) != raw {
			t.Fatalf("ParseFloat32(%s) = %x, %d, %t, want %x", want, back, at, ok, f)
		}
		count++
	}
	t.Logf("%d values", count)
}

// TestExhaustiveFloat64 prints a hundred million hard values and parses them
// back. Between them it parses random digits at random scales, and now and then
// the midpoint between a value and its neighbour.
func TestExhaustiveFloat64(t *testing.T) {
	needExhaustive(t)
	rng := rand.New(rand.NewPCG(7, 7))
	got, want := make([]byte, NumberRoom), make([]byte, NumberRoom)
	for count := 0; count < 100_000_000; {
		f := hardFloat(rng)
		if math.IsNaN(f) || math.IsInf(f, 0) {
			continue
		}
		end := PutFloat64(got, 0, f)
		if want = appendWant(want[:0], f, 64); !bytes.Equal(got[:end], want) {
			t.Fatalf("PutFloat64(%x) = %s, want %s", f, got[:end], want)
		}
		got[end] = ','
		if back, at, ok := ParseFloat64(got, 0); !ok || at != end || math.Float64bits(back) != math.Float64bits(f) {
			t.Fatalf("ParseFloat64(%s) = %x, %d, %t, want %x", want, back, at, ok, f)
		}
		want = strconv.AppendUint(want[:0], rng.Uint64()>>rng.IntN(64), 10)
		want = strconv.AppendInt(append(want, 'e'), rng.Int64N(680)-350, 10)
		if count++; count%64 == 0 {
			checkValue(t, midpoint(f, math.Nextafter(f, 0), 15+rng.IntN(6)))
		} else if count%2 == 0 {
			checkValue(t, string(want))
		}
	}
}
