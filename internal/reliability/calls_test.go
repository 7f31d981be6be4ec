package reliability

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
)

// v1Calls are the two ways into v1's unchecked decoding.
var v1Calls = map[string]func(text []byte, v any) error{
	"Unmarshal": json.Unmarshal,
	"Decode":    func(text []byte, v any) error { return json.NewDecoder(testkit.Chunked(text, 16<<10)).Decode(v) },
}

// Under the race detector, this also shows that absent fields are not read.
func TestAbsentFieldsAreLeftAlone(t *testing.T) {
	type inner struct{ Named, Absent int }
	type page struct {
		A, B, C int
		In      inner
		Owner   string
		Rows    []int
	}
	start := `{"A":1,"B":2,"C":3,"In":{"Named":4},"Rows":[` + strings.Repeat("1,", 3000)
	for name, decode := range v1Calls {
		for _, end := range []string{"2]}", "2,}", ""} {
			for range 20 {
				var p page
				var writer sync.WaitGroup
				writer.Go(func() { p.Owner, p.In.Absent = "ada", 5 })
				err := decode([]byte(start+end), &p)
				writer.Wait()
				if want := (page{Owner: "ada", In: inner{Absent: 5}}); err != nil && !reflect.DeepEqual(p, want) || p.Owner != "ada" || p.In.Absent != 5 {
					t.Fatalf("%s of a text that ends in %q: %.100v, error %v", name, end, fmt.Sprint(p), err)
				}
			}
		}
	}
}

func TestCutOffTextIsRefusedCheaply(t *testing.T) {
	rows := strings.Repeat(`{"a":1},`, 300_000)
	for name, decode := range v1Calls {
		for _, text := range []string{"[" + rows, `{"rows":[` + rows + `{"a":1}`, "[[" + rows + "[]]"} {
			input := []byte(text)
			var err error
			if size := testkit.Allocated(func() { err = decode(input, new(any)) }); err == nil || size > 12*int64(len(input)) {
				t.Errorf("%s of %d bytes that end in %q allocates %d; error %v", name, len(input), text[len(text)-10:], size, err)
			}
		}
	}
}

func TestMapIsSizedByWhatItHolds(t *testing.T) {
	for _, repeats := range []int{3000, 200_000} {
		object := "{" + strings.Repeat(`"a":null,`, repeats) + `"b":null}`
		input := []byte("[" + strings.Repeat(object+",", 19) + object + "]")
		var v any
		before := testkit.SettledHeap()
		must(t, json.Unmarshal(input, &v))
		if held := testkit.SettledHeap() - before; held > 200<<10 {
			t.Errorf("20 maps of two entries, from %d members each, hold %d bytes", repeats, held)
		}
		runtime.KeepAlive(v)
		runtime.KeepAlive(input)
	}
}

func TestWideStructMatchesSimilarNamesInAnyCase(t *testing.T) {
	var fields []reflect.StructField
	var members []string
	for i := range 600 {
		name := fmt.Sprintf("%sommon_start_%d_common_end", []string{"C", "É"}[i%2], i)
		fields = append(fields, reflect.StructField{Name: name, Type: reflect.TypeFor[int]()})
		members = append(members, fmt.Sprintf("%q:%d", strings.ToLower(name), i))
	}
	wide := reflect.StructOf(fields)
	compareEach(t, func(c *difftest.Case, a *api) {
		a.compareUnmarshal(c, "{"+strings.Join(members, ",")+"}", func() any { return reflect.New(wide).Interface() })
	})
}

type keeper struct{ text []byte }

func (k *keeper) UnmarshalJSON(b []byte) error { k.text = b; return nil }

// lockedBuffer promotes a Len that takes no lock.
type lockedBuffer struct {
	io.Reader
	t *testing.T
}

func (b lockedBuffer) Len() int { b.t.Error("Len is called"); return 0 }

func TestDecodersShareNothing(t *testing.T) {
	var kept []keeper
	var rests []io.Reader
	for i := range 50 {
		var v struct{ K keeper }
		dec := json.NewDecoder(lockedBuffer{strings.NewReader(fmt.Sprintf(`{"K":[%d]} "%100d"`, i, i)), t})
		must(t, dec.Decode(&v))
		kept, rests = append(kept, v.K), append(rests, dec.Buffered())
		_, _ = dec.Token()
	}
	for i := range kept {
		if rest, _ := io.ReadAll(rests[i]); string(kept[i].text) != fmt.Sprintf("[%d]", i) || string(rest) != fmt.Sprintf(` "%100d"`, i) {
			t.Fatalf("decoder %d: the method has kept %s, and Buffered holds %s", i, kept[i].text, rest)
		}
	}
}

func TestDecoderReusesItsBuffer(t *testing.T) {
	if testkit.Race {
		t.Skip("pools drop things at random under the race detector")
	}
	body := []byte(`{"unknown":"` + strings.Repeat("x", 50_000) + `"}` + "\n")
	decode := func() {
		for range 100 {
			must(t, json.NewDecoder(bytes.NewReader(body)).Decode(new(struct{})))
		}
	}
	decode()
	if size := testkit.Allocated(decode); size > 10*int64(len(body)) {
		t.Errorf("100 bodies of %d bytes allocate %d", len(body), size)
	}
}

func TestLongChainOfPointers(t *testing.T) {
	var end int
	var chain any = &end
	for range 1500 {
		chain = new(chain)
	}
	if err := json.Unmarshal([]byte("7"), chain); err != nil || end != 7 {
		t.Errorf("got %d, error %v", end, err)
	}
}

type panicker int

func (p *panicker) UnmarshalJSON(b []byte) error {
	if *p = 1; b[0] == '0' {
		panic(difftest.UserPanic)
	}
	return nil
}

// remembered keeps the last receiver of its methods.
type remembered struct{ N int }

var lastReceiver *remembered

func (r *remembered) UnmarshalJSON(b []byte) error { r.N, lastReceiver = len(b), r; return nil }
func (r *remembered) MarshalJSON() ([]byte, error) { lastReceiver = r; return []byte("0"), nil }

func TestWhatMethodsLeaveBehind(t *testing.T) {
	compareEach(t, func(c *difftest.Case, a *api) {
		c.Compare(difftest.Trial{Call: "a panic in an element's method", Run: func(side difftest.Side, o *difftest.Outcome) {
			list := make([]panicker, 3, 6)
			defer func() { o.Fact("slice", fmt.Sprint(list)) }()
			_ = difftest.Of(side, a.std, a).unmarshal([]byte("[1,0,1]"), &list)
		}})
		c.Compare(difftest.Trial{Call: "a map value's method that keeps its receiver", Run: func(side difftest.Side, o *difftest.Outcome) {
			var m map[string]remembered
			o.Error("error", difftest.Of(side, a.std, a).unmarshal([]byte(`{"a":123}`), &m))
			o.Fact("after decoding", lastReceiver.N)
			_, err := difftest.Of(side, a.std, a).marshal(m)
			o.Error("error", err)
			o.Fact("after encoding", lastReceiver.N)
		}})
	})
}

func TestDeepMapsFitTheStack(t *testing.T) {
	if !option.Classic || testing.Short() || testkit.Race {
		t.Skip("only Go 1.26 encodes so deeply, and it takes seconds")
	}
	var v any
	for range 524_000 {
		v = map[string]any{"a": v}
	}
	if text, err := json.Marshal(v); err != nil || len(text) != 524_000*len(`{"a":}`)+len("null") {
		t.Errorf("got %d bytes, error %v", len(text), err)
	}
}

func TestIndentingDeepValues(t *testing.T) {
	for _, depth := range []int{100, 300, 1100} {
		var v any = std.RawMessage(strings.Repeat("[", depth) + strings.Repeat("]", depth))
		for k := range depth {
			if v = []any{1, v, map[string]string{"x": "y"}}; k%2 == 0 {
				v = map[string]any{"a": 1, "b": v, "c": 2}
			}
		}
		got, err := json.MarshalIndent(v, " ", "\t")
		if want, _ := std.MarshalIndent(v, " ", "\t"); err != nil || !bytes.Equal(got, want) {
			t.Errorf("depth %d: %d bytes, want %d; error %v", depth, len(got), len(want), err)
		}
	}
}
