package testkit

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Rand is a seeded generator of JSON text and of the strings and numbers in it.
type Rand struct {
	*rand.Rand
	// Flawed lets text hold what the grammar allows and RFC 7493 does not:
	// invalid UTF-8, lone surrogates and duplicate names.
	Flawed bool
}

// NewRand returns a generator whose output depends on the seed alone.
func NewRand(seed uint64) *Rand { return &Rand{Rand: rand.New(rand.NewPCG(seed, 0x6a696e6b))} }

// OneIn reports true once in n times.
func (r *Rand) OneIn(n int) bool { return r.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](r *Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

var (
	specialPieces = []string{
		`"`, `\`, "/", "<", ">", "&", "\n", "\t", "\r", "\b", "\f", "\x00", "\x1f", "\x7f", " ", "~", ",", ":", "]", "}", "[", "{", `\\`, `\"`, `\u`,
		"é", "ÿ", "\u0080", "\u07ff", "\u0800", "€", "世界", "\u2027", "\u2028", "\u2029", "\u212a", "ſ", "\ud7ff", "\ue000", "\ufffd", "\uffff", "😀", "\U00010000", "\U0010ffff",
	}
	invalidPieces  = []string{"\xff", "\x80", "\xc0\x80", "\xc3", "\xe2\x80", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf0\x9f\x98", "\xf4\x90\x80\x80"}
	loneSurrogates = []string{`\ud800`, `\uDC00`, `\ud83d\u0041`, `\ud83d\ud83d`, `\ude00\ud83d`, `\udbff\n`}
	edgeNumbers    = strings.Fields(`0 -0 -0.0 0e0 1 -1 1.0 1e2 1E+2 100e-2 127 128 -128 -129 255 256 32767 32768 -32768 -32769 65535 65536
		2147483647 2147483648 -2147483648 -2147483649 4294967295 4294967296 5000000000 9007199254740993 9223372036854775807 9223372036854775808
		-9223372036854775808 -9223372036854775809 9999999999999999999 18446744073709551615 18446744073709551616 30000000000000000000
		1.00000005960464478 3.4028235e38 3.4028236e38 1e39 1e-46 1.7976931348623157e308 1.7976931348623159e308 1e999 -1e999 5e-324 2e-324
		2.2250738585072011e-308 1e-999 1e21 1e20 1e-6 1e-7 0.1 0.30000000000000004 1e23 0e99999999999999999999`)
	damagePieces = []string{
		`"`, `\`, ",", ":", "[", "]", "{", "}", "0", "1", "-", "+", ".", "e", "E", " ", "\n", "\x00", "\x1f", "\v", "'", "/", "x", "\xff", "é", "\ufeff",
		`\u`, `\u12`, `\q`, `\ud800`, "null", "tru", "NaN", ",,", `""`, `"a":`, "[]", "{}",
	}
)

// Text returns a Go string, mostly short, with characters that need care in JSON.
func (r *Rand) Text() string {
	var b strings.Builder
	for range Pick(r, 0, 1, 1, 1, 2, 3, 6) {
		switch {
		case r.Flawed && r.OneIn(8):
			b.WriteString(Pick(r, invalidPieces...))
		case r.OneIn(3):
			b.WriteString(strings.Repeat(Pick(r, specialPieces...), Pick(r, 1, 1, 1, 1, 1, 1, 2, 1+r.IntN(40))))
		default:
			for range 1 + r.IntN(Pick(r, 3, 3, 3, 9, 9, 9, 20, 140)) {
				b.WriteByte(byte('a' + r.IntN(26)))
			}
		}
	}
	return b.String()
}

// AppendString appends s as a JSON string, with a random choice of escapes.
func (r *Rand) AppendString(dst []byte, s string) []byte {
	eager := r.OneIn(8)
	dst = append(dst, '"')
	for len(s) > 0 {
		c, size := utf8.DecodeRuneInString(s)
		invalid := c == utf8.RuneError && size == 1
		if c < ' ' || c == '"' || c == '\\' || eager && !invalid && r.OneIn(3) {
			dst = r.appendEscape(dst, c)
		} else {
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
	return append(dst, '"')
}

func (r *Rand) appendEscape(dst []byte, c rune) []byte {
	if i := strings.IndexRune("\"\\/\b\f\n\r\t", c); i >= 0 && !r.OneIn(5) {
		return append(dst, '\\', `"\/bfnrt`[i])
	}
	digits := Pick(r, "0123456789abcdef", "0123456789ABCDEF")
	for _, u := range utf16.AppendRune(nil, c) {
		dst = append(dst, '\\', 'u', digits[u>>12], digits[u>>8&15], digits[u>>4&15], digits[u&15])
	}
	return dst
}

// AppendText appends a random JSON string.
func (r *Rand) AppendText(dst []byte) []byte {
	dst = r.AppendString(dst, r.Text())
	if r.Flawed && r.OneIn(10) {
		dst = append(append(dst[:len(dst)-1], Pick(r, loneSurrogates...)...), '"')
	}
	return dst
}

// Float returns a finite number from one of the kinds that printers treat apart.
func (r *Rand) Float() float64 {
	var f float64
	switch r.IntN(6) {
	case 0:
		f = math.Float64frombits(r.Uint64())
	case 1:
		f, _ = strconv.ParseFloat(Pick(r, edgeNumbers...), 64)
	case 2:
		f = float64(r.IntN(2000) - 1000)
	case 3:
		f = float64(r.IntN(2e6)-1e6) / math.Pow10(r.IntN(9))
	default:
		f = r.NormFloat64() * math.Pow10(r.IntN(32)-9)
	}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return f
}

// Number returns a JSON number, which may be out of range for every Go type.
func (r *Rand) Number() string {
	switch r.IntN(8) {
	case 0, 1:
		return Pick(r, edgeNumbers...)
	case 2, 3:
		return strconv.FormatFloat(r.Float(), Pick[byte](r, 'g', 'g', 'e', 'E'), -1, 64)
	case 4:
		return strconv.FormatUint(r.Uint64()>>r.IntN(64)|1, 10) + Pick(r, "", ".") + strconv.FormatUint(r.Uint64()|1<<63, 10)[:1+r.IntN(19)]
	default:
		return strconv.FormatInt(int64(r.Uint64())>>r.IntN(64), 10)
	}
}

// AppendSpace appends white space, most often none.
func (r *Rand) AppendSpace(dst []byte) []byte {
	if !r.OneIn(8) {
		return dst
	}
	return append(dst, Pick(r, " ", " ", "\n", "\t", "\r\n", "\n  ", "\n"+strings.Repeat(" ", r.IntN(20)))...)
}

// JSON returns one valid value, nested at most depth deep, with white space around it.
func (r *Rand) JSON(depth int) []byte {
	return r.AppendSpace(r.AppendValue(r.AppendSpace(nil), depth))
}

// AppendValue appends one valid value, nested at most depth deep.
func (r *Rand) AppendValue(dst []byte, depth int) []byte {
	if depth > 0 && r.IntN(depth+2) > 1 {
		return r.appendContainer(dst, depth)
	}
	switch r.IntN(5) {
	case 0:
		return append(dst, Pick(r, "null", "true", "false")...)
	case 1, 2:
		return append(dst, r.Number()...)
	default:
		return r.AppendText(dst)
	}
}

func (r *Rand) appendContainer(dst []byte, depth int) []byte {
	brackets := Pick(r, "[]", "{}")
	dst = r.AppendSpace(append(dst, brackets[0]))
	var names []string
	for i := range Pick(r, 0, 1, 2, 2, 3, 4, 7) {
		if i > 0 {
			dst = r.AppendSpace(append(dst, ','))
		}
		if brackets == "{}" {
			name := Pick(r, "a", "b", "id", r.Text())
			for slices.Contains(names, name) && (!r.Flawed || r.OneIn(2)) {
				name += "_"
			}
			names = append(names, name)
			dst = r.AppendSpace(append(r.AppendSpace(r.AppendString(dst, name)), ':'))
		}
		dst = r.AppendSpace(r.AppendValue(dst, depth-1))
	}
	return append(dst, brackets[1])
}

// Damage returns a copy of text with one or two small edits. The result is
// usually invalid, but not always.
func (r *Rand) Damage(text []byte) []byte {
	out := slices.Clone(text)
	for range Pick(r, 1, 1, 1, 2) {
		i := r.IntN(len(out) + 1)
		next := min(i+1, len(out))
		switch r.IntN(7) {
		case 0:
			out = out[:i]
		case 1:
			out = slices.Delete(out, i, next)
		case 2:
			out = slices.Replace(out, i, next, byte(r.Uint32()))
		case 3:
			out = slices.Replace(out, i, next, []byte(Pick(r, damagePieces...))...)
		case 4:
			out = append(out, Pick(r, damagePieces...)...)
		default:
			out = slices.Insert(out, i, []byte(Pick(r, damagePieces...))...)
		}
	}
	return out
}

// Nested returns n containers, each inside the last, around a zero: arrays, or
// objects with the one name "a".
func Nested(n int, objects bool) []byte {
	opening, closing := "[", "]"
	if objects {
		opening, closing = `{"a":`, "}"
	}
	return []byte(strings.Repeat(opening, n) + "0" + strings.Repeat(closing, n))
}
