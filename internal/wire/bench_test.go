package wire

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

// Each benchmark goes through a batch of varied values, too many for the branch
// predictor to learn, and reports the time for one.
const batch = 8192

type kind[T any] struct {
	name string
	draw func(*rand.Rand) T
}

func (k kind[T]) values() []T {
	rng := rand.New(rand.NewPCG(6, 6))
	values := make([]T, batch)
	for i := range values {
		values[i] = k.draw(rng)
	}
	return values
}

func runBatches(b *testing.B, name string, run func()) {
	b.Run(name, func(b *testing.B) {
		for range b.N {
			run()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N)/batch, "ns/op")
	})
}

var floatKinds = []kind[float64]{
	{"coordinate", func(r *rand.Rand) float64 { return -50 - 80*r.Float64() }},
	{"unit", func(r *rand.Rand) float64 { return r.NormFloat64() }},
	{"price", func(r *rand.Rand) float64 { return float64(r.IntN(100000)) / 100 }},
	{"digit", func(r *rand.Rand) float64 { return float64(r.IntN(10)) }},
	{"timestamp", func(r *rand.Rand) float64 { return 1.7e9 + float64(r.IntN(1e8)) }},
	{"exponent", func(r *rand.Rand) float64 { return math.Ldexp(r.Float64(), -30-r.IntN(70)) }},
}

func BenchmarkFloat(b *testing.B) {
	buf := make([]byte, batch*NumberRoom)
	for _, k := range floatKinds {
		values := k.values()
		runBatches(b, "Put64/"+k.name, func() {
			i := 0
			for _, f := range values {
				i = PutFloat64(buf, i, f)
			}
		})
		runBatches(b, "Put32/"+k.name, func() {
			i := 0
			for _, f := range values {
				i = PutFloat32(buf, i, float32(f))
			}
		})
		text, _ := json.Marshal(values)
		runBatches(b, "Parse64/"+k.name, func() {
			for i := 1; i < len(text); i++ {
				_, i, _ = ParseFloat64(text, i)
			}
		})
	}
}

func BenchmarkPutInt(b *testing.B) {
	buf := make([]byte, batch*NumberRoom)
	for _, limit := range []int64{1e2, 1e6, 1e10, 1e13, 1e18} {
		values := kind[int64]{draw: func(r *rand.Rand) int64 { return r.Int64N(limit) }}.values()
		runBatches(b, fmt.Sprint(float64(limit)), func() {
			i := 0
			for _, v := range values {
				i = PutInt(buf, i, v)
			}
		})
	}
}

func words(least, most int, pieces ...string) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		var text strings.Builder
		for n := least + r.IntN(most-least+1); text.Len() < n; {
			text.WriteString(pieces[r.IntN(len(pieces))])
		}
		return text.String()
	}
}

var stringKinds = []kind[string]{
	{"6", words(6, 6, "a")},
	{"12", words(12, 12, "a")},
	{"20", words(20, 20, "a")},
	{"30", words(30, 30, "a")},
	{"36", words(36, 36, "a")},
	{"60", words(60, 60, "a")},
	{"0-24", words(0, 24, "a")},
	{"0-100", words(0, 100, "a")},
	{"name", words(8, 24, "Jo", "sé", "an", "ül", " M", "er")},
	{"cyrillic", words(100, 200, "привет ", "мир, ", "да ", "и так далее ", "текст ", "строка\n")},
	{"japanese", words(100, 200, "日本語の", "テキスト", "です。", "😀", "@user ", "\n")},
	{"html", words(100, 200, `<a href="`, `">`, "</a>", "https://example.com/", "some words ", "\n")},
	{"lines", words(400, 600, "a line of a log, ", "with a few parts ", "to it ", "and more text ", "ends\n")},
}

// asciiOnly writes a string as PHP does, with \/ and \uXXXX.
func asciiOnly(dst []byte, s string) []byte {
	quoted, _ := AppendQuote(nil, s, 0)
	for _, r := range string(quoted) {
		switch {
		case r == '/':
			dst = append(dst, `\/`...)
		case r > 0xffff:
			dst = fmt.Appendf(dst, `\u%04x\u%04x`, 0xd7c0+r>>10, 0xdc00+r&0x3ff)
		case r > 0x7f:
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = append(dst, byte(r))
		}
	}
	return dst
}

func BenchmarkString(b *testing.B) {
	buf := make([]byte, 0, 8<<20)
	for _, k := range stringKinds {
		values := k.values()
		runBatches(b, "Quote/"+k.name, func() {
			out := buf
			for _, s := range values {
				out, _ = AppendQuote(out, s, EscapeHTML|EscapeJS)
			}
		})
		unquote := func(name string, text []byte) {
			runBatches(b, name+k.name, func() {
				for i, n := 0, 0; i < len(text); i += n {
					_, n, _ = AppendUnquote(buf, text[i:])
				}
			})
		}
		var plain, escaped []byte
		for _, s := range values {
			plain, _ = AppendQuote(plain, s, 0)
			escaped = asciiOnly(escaped, s)
		}
		unquote("Unquote/", plain)
		if len(escaped) > len(plain) {
			unquote("UnquoteASCII/", escaped)
		}
	}
}

// BenchmarkDocuments takes the string values and numbers of real documents, in order.
func BenchmarkDocuments(b *testing.B) {
	buf := make([]byte, 0, 8<<20)
	for _, doc := range testkit.Documents(b) {
		var texts []string
		var floats []float64
		var starts []int
		for i := 0; i < len(doc.Data); i++ {
			if text, n, flaws := AppendUnquote(buf, doc.Data[i:]); flaws == 0 {
				if i += n; doc.Data[i] != ':' {
					texts = append(texts, string(text))
				}
			} else if f, end, ok := ParseFloat64(doc.Data, i); ok {
				floats, starts, i = append(floats, f), append(starts, i), end
			}
		}
		run := func(name string, count int, all func()) {
			if count > 0 {
				b.Run(doc.Name+"/"+name, func(b *testing.B) {
					for range b.N {
						all()
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/op")
				})
			}
		}
		run("Quote", len(texts), func() {
			out := buf
			for _, s := range texts {
				out, _ = AppendQuote(out, s, EscapeHTML|EscapeJS)
			}
		})
		run("Put", len(floats), func() {
			i := 0
			for _, f := range floats {
				i = PutFloat64(buf, i, f)
			}
		})
		run("Parse", len(starts), func() {
			for _, i := range starts {
				ParseFloat64(doc.Data, i)
			}
		})
	}
}
