package kernel

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/testkit"
)

// floatsMargin is what the decoder leaves readable from safe on.
const floatsMargin = 96

func TestGetFloatsStaysInItsBuffers(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		if !Vector() {
			t.Skip("only vector kernels have it")
		}
		in, out := testkit.GuardedBuffer(t, 400), testkit.GuardedBuffer(t, 8*8)
		for _, number := range []string{"1", "-1.5e+01", "0." + strings.Repeat("0", 28) + "1", strings.Repeat(" ", 40) + "2.5"} {
			text := []byte(strings.Repeat(" ", FloatsStart) + strings.Repeat("["+number+","+number+"],", 70))
			start := testkit.GuardedStart(t, text)
			for safe := FloatsStart + 1; safe+floatsMargin <= len(in); safe++ {
				for _, src := range [][]byte{start, tail(in, text[:safe+floatsMargin])} {
					size, room := 4<<(safe%2), 1+safe%7
					dst, lists := mem.Data(out[len(out)-size*room:]), Lists{Room: MaxLists}
					count, end := GetFloats(&lists, dst, size, room, &src[0], FloatsStart, safe)
					if want := strings.Count(string(src[:end]), number); count != want || count > room || count == 0 && safe > 100 {
						t.Fatalf("%q up to %d: read %d numbers of %d, with room for %d", number, safe, count, want, room)
					}
				}
			}
		}
	})
}

func TestGetFloatsRoundsAsStrconv(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		if !Vector() {
			t.Skip("only vector kernels have it")
		}
		r, taken, rounds := testkit.NewRand(1), 0, 40000/stride(1)
		src := make([]byte, FloatsStart+64+floatsMargin)
		for range rounds {
			f := math.Ldexp(1+r.Float64(), r.IntN(120)-60)
			var text string
			switch r.IntN(4) {
			case 0: // near the midpoint of two float32s
				f = math.Float64frombits(math.Float64bits(float64(float32(f))) | 1<<28)
				text = strconv.FormatFloat(f, 'e', 6+r.IntN(13), 64)
			case 1: // near that of two float64s
				shift := 1 + r.IntN(10)
				text = strconv.FormatUint((1<<53|r.Uint64()>>11|1)<<(shift-1)+uint64(r.IntN(3))-1, 10)
			case 2:
				text = strconv.FormatUint(r.Uint64()>>r.IntN(64), 10) + "e" + strconv.Itoa(r.IntN(60)-40)
			default:
				text = strconv.FormatFloat(-f, testkit.Pick[byte](r, 'e', 'f'), r.IntN(21)-1, 64)
			}
			copy(src[FloatsStart:], "["+text+"] ")
			for _, size := range []int{4, 8} {
				var wide float64
				var narrow float32
				dst := mem.Addr(&wide)
				if size == 4 {
					dst = mem.Addr(&narrow)
				}
				if count, _ := GetFloats(&Lists{Room: 1}, dst, size, 1, &src[0], FloatsStart, len(src)-floatsMargin); count == 0 {
					continue
				}
				if taken++; size == 4 {
					wide = float64(narrow)
				}
				if want, err := strconv.ParseFloat(text, 8*size); err != nil || math.Float64bits(wide) != math.Float64bits(want) {
					t.Fatalf("%s as a float%d is %v, want %v (%v)", text, 8*size, wide, want, err)
				}
			}
		}
		if taken < rounds {
			t.Errorf("it took only %d of %d numbers", taken, 2*rounds)
		}
	})
}
