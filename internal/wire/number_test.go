package wire

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// rounds scales a count of random cases down for short runs.
func rounds(n int) int {
	if testing.Short() {
		return n / 20
	}
	return n
}

// put runs a Put function between sentinels, with exactly the room it may use.
func put(t *testing.T, store func(dst []byte, i int) int) string {
	buf := []byte("<" + strings.Repeat("?", NumberRoom) + ">")
	end := store(buf[:1:1+NumberRoom], 1)
	if buf[0] != '<' || buf[len(buf)-1] != '>' {
		t.Fatalf("wrote outside its room: %q", buf)
	}
	return string(buf[1:end])
}

func TestPutInteger(t *testing.T) {
	check := func(v uint64) {
		if got := put(t, func(b []byte, i int) int { return PutUint(b, i, v) }); got != strconv.FormatUint(v, 10) {
			t.Fatalf("PutUint(%d) = %s", v, got)
		}
		for _, s := range []int64{int64(v), -int64(v)} {
			if got := put(t, func(b []byte, i int) int { return PutInt(b, i, s) }); got != strconv.FormatInt(s, 10) {
				t.Fatalf("PutInt(%d) = %s", s, got)
			}
		}
	}
	for v := range uint64(11000) {
		check(v)
	}
	for n, ten := 0, uint64(1); n < 64; n, ten = n+1, ten*10 {
		for d := range uint64(3) {
			check(ten + d - 1)
			check(1<<n + d - 1)
		}
	}
	check(math.MaxUint64)
	rng := rand.New(rand.NewPCG(1, 1))
	for range rounds(200000) {
		check(rng.Uint64() >> rng.IntN(64))
	}
}

func TestLogarithms(t *testing.T) {
	for p := minPower; p <= maxPower; p++ {
		if got, want := log2Pow10(p), int(math.Floor(float64(p)*math.Log2(10))); got != want {
			t.Errorf("log2Pow10(%d) = %d, want %d", p, got, want)
		}
	}
	for e := -1074; e <= 971; e++ {
		if got, want := log10Pow2(e), int(math.Floor(float64(e)*math.Log10(2))); got != want {
			t.Errorf("log10Pow2(%d) = %d, want %d", e, got, want)
		}
	}
}

func TestExactHalfGaps(t *testing.T) {
	for i, got := range exactHalfGaps {
		// 2^60 * 2^(exp-1) * 10^p must be a whole number.
		exp := -1 - i
		p := ^log10Pow2(exp)
		want := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(p)), nil)
		if shift := 59 + exp + p; shift < 0 || want.Lsh(want, uint(shift)+4).Cmp(new(big.Int).SetUint64(got)) != 0 {
			t.Errorf("exponent %d: %#x is not exact in 60 bits", exp, got)
		}
	}
}

// checkFloat prints f, and f as a float32, and parses the results.
func checkFloat(t *testing.T, f float64) {
	if want, err := json.Marshal(f); err == nil {
		if got := put(t, func(b []byte, i int) int { return PutFloat64(b, i, f) }); got != string(want) {
			t.Fatalf("PutFloat64(%x) = %s, want %s", f, got, want)
		}
		checkValue(t, string(want))
	}
	if want, err := json.Marshal(float32(f)); err == nil {
		if got := put(t, func(b []byte, i int) int { return PutFloat32(b, i, float32(f)) }); got != string(want) {
			t.Fatalf("PutFloat32(%x) = %s, want %s", float32(f), got, want)
		}
		checkValue(t, string(want))
	}
}

// checkValue parses a sound number, at the end of its input and before more text.
func checkValue(t *testing.T, number string) {
	want64, _ := strconv.ParseFloat(number, 64)
	want32, _ := strconv.ParseFloat(number, 32)
	padded := []byte("[" + number + ",12345678]")
	for _, src := range [][]byte{padded, padded[:1+len(number)]} {
		if f, end, ok := ParseFloat64(src, 1); !ok || end != 1+len(number) || math.Float64bits(f) != math.Float64bits(want64) {
			t.Fatalf("ParseFloat64(%.99q) = %x, %d, %t, want %x", src, f, end, ok, want64)
		}
		if f, end, ok := ParseFloat32(src, 1); !ok || end != 1+len(number) || math.Float32bits(f) != math.Float32bits(float32(want32)) {
			t.Fatalf("ParseFloat32(%.99q) = %x, %d, %t, want %x", src, f, end, ok, want32)
		}
	}
}

// hardFloat draws from the kinds of value where printing or parsing goes wrong.
func hardFloat(rng *rand.Rand) float64 {
	var f float64
	switch rng.IntN(7) {
	case 0:
		return math.Float64frombits(rng.Uint64())
	case 1: // few bits: exact decimals and ties
		f = math.Ldexp(float64(rng.Uint64()>>(11+rng.IntN(53))), rng.IntN(160)-80)
	case 2: // few digits, at any scale
		f, _ = strconv.ParseFloat(strconv.FormatUint(rng.Uint64()>>rng.IntN(64), 10)+"e"+strconv.Itoa(rng.IntN(660)-345), 64)
	case 3: // few digits, at everyday scales
		f = float64(rng.Uint64()>>rng.IntN(64)) / math.Pow10(rng.IntN(23))
	case 4:
		f = float64(math.Float32frombits(rng.Uint32()))
	case 5: // around the last fractions and the first gaps between integers
		f = math.Ldexp(1+rng.Float64(), 15+rng.IntN(60))
	default:
		f = rng.NormFloat64() * math.Pow10(rng.IntN(30)-8)
	}
	if rng.IntN(4) == 0 {
		f = math.Float64frombits(math.Float64bits(f) + rng.Uint64N(5) - 2)
	}
	return f
}

// midpoint returns the value halfway between the finite f and next, to some digits.
func midpoint(f, next float64, digits int) string {
	sum := new(big.Float).SetPrec(64).Add(big.NewFloat(f), big.NewFloat(next))
	return sum.SetMantExp(sum, -1).Text('e', digits)
}

func TestFloatEdges(t *testing.T) {
	around := func(f float64) {
		for d := range uint32(5) {
			checkFloat(t, math.Float64frombits(math.Float64bits(f)+uint64(d)-2))
			checkFloat(t, -float64(math.Float32frombits(math.Float32bits(float32(f))+d-2)))
		}
	}
	around(0)
	around(math.MaxFloat64)
	for e := -1074; e <= 1023; e++ {
		around(math.Ldexp(1, e))
	}
	for e := -323; e <= 308; e++ {
		around(math.Pow10(e))
	}
}

func TestFloatRandom(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range rounds(200000) {
		checkFloat(t, hardFloat(rng))
	}
}

func TestParseMidpoints(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range rounds(40000) {
		f := hardFloat(rng)
		if math.Abs(f) <= math.MaxFloat64 {
			checkValue(t, midpoint(f, math.Nextafter(f, 0), 15+rng.IntN(6)))
		}
		if g := float32(f); math.Abs(f) <= math.MaxFloat32 {
			checkValue(t, midpoint(float64(g), float64(math.Nextafter32(g, 0)), 7+rng.IntN(20)))
		}
	}
}

var numberSeeds = []string{
	"", "-", "0", "-0", "-0.0", "00", "-01", "1.", "1.e1", ".5", "+1", "1e", "1e+", "1E-2x", "1e5.5", "0e999", "0.0e-400",
	"1e308", "1.7976931348623158e308", "1.7976931348623159e308", "1e309", "-1e999999999999999999999", "1e-999999999999",
	"4.9e-324", "2.4703282292062327e-324", "2.4703282292062328e-324", "2.2250738585072011e-308", "2.2250738585072014e-308",
	"9007199254740993", "9007199254740993.0", "9223372036854775807", "9999999999999999999", "18446744073709551616",
	"18446744073709551616.5", "1844674407370955161.6", "0.000000000000000000000000000000123456789", "1e23", "1.00000005960464478",
	"3.4028235e38", "3.4028235677973366e38", "3.4028236e38", "7.006492321624085e-46", "16777217", "12345678:", "1.2345678/9", "1\xb1",
	"1.12345678\xff1234567", "123456789012345678901234567890.", "123456789012345678901234567890e",
}

// numberStart matches the longest text that is, or could still become, a number.
var numberStart = func() *regexp.Regexp {
	re := regexp.MustCompile(`^-?((0|[1-9]\d*)(\.|(\.\d+)?([eE][-+]?\d*)?))?`)
	re.Longest()
	return re
}()

func checkNumber(t *testing.T, src []byte) {
	want := len(numberStart.Find(src))
	sound := want > 0 && isDigit(src[want-1])
	if n, ok := NumberLen(src); n != want || ok != sound {
		t.Fatalf("NumberLen(%q) = %d, %t", src, n, ok)
	}
	if _, n, ok := ParseFloat64(src, 0); n != want || ok != sound {
		t.Fatalf("ParseFloat64(%q) ends at %d, %t", src, n, ok)
	}
	if _, n, ok := ParseFloat32(src, 0); n != want || ok != sound {
		t.Fatalf("ParseFloat32(%q) ends at %d, %t", src, n, ok)
	}
	if sound {
		checkValue(t, string(src[:want]))
	}
}

func TestNumberGrammar(t *testing.T) {
	for _, seed := range numberSeeds {
		for n := range len(seed) + 1 {
			checkNumber(t, []byte(seed)[:n])
		}
	}
	const alphabet = "000000123456789999-+..eE,/:\xb0"
	rng := rand.New(rand.NewPCG(4, 4))
	for range rounds(100000) {
		src := make([]byte, rng.IntN(32))
		for i := range src {
			src[i] = alphabet[rng.IntN(len(alphabet))]
		}
		checkNumber(t, src)
	}
}

func TestHugeNumbers(t *testing.T) {
	for _, n := range []int{300, 9999, 10000, 100000} {
		run, count := strings.Repeat("0", n), strconv.Itoa(n)
		for _, number := range []string{
			"1" + run, "0." + run + "1", "0." + run + "1e" + count, "0." + run + "1e" + count + "0", "1" + run + "e-" + count,
			"1e" + run + "1", "9007199254740993." + run + "1", "0." + run,
		} {
			checkValue(t, number)
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range numberSeeds {
		value, _ := strconv.ParseFloat(seed, 64)
		f.Add([]byte(seed), math.Float64bits(value))
	}
	f.Fuzz(func(t *testing.T, src []byte, raw uint64) {
		checkNumber(t, src)
		checkFloat(t, math.Float64frombits(raw))
		checkFloat(t, float64(math.Float32frombits(uint32(raw))))
	})
}
