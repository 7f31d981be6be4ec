package reliability

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/json"
)

// These tests are about who holds a decoded value, and what it holds.

// Each value has to start an allocation, or SetFinalizer ends the program, and must not be kept by itself or by its neighbours.
func TestDecodedValuesCanBeFinalized(t *testing.T) {
	type inner struct{ A, B int64 }
	type message struct {
		First, Second *string
		Inner         *inner
		Numbers       []int64
		Rows          [][]float64
		Words         []string
		Structs       []inner
		One, Two, Six any
		Kept          *string
	}
	input := []byte(`{"First":"a","Second":"b","Inner":{},"Numbers":[1,2,3],"Rows":[[1,2,3],[4,5,6]],"Words":["a"],"Structs":[{}],
		"One":["s"],"Two":[1.5,2],"Six":[1,2,3,4,5,"6"],"Kept":"c"}`)
	eachAPI(t, func(t *testing.T, a *api) {
		var pending atomic.Int32
		m := new(message)
		must(t, a.unmarshal(input, m))
		watch(m.First, &pending)
		watch(m.Second, &pending)
		watch(m.Inner, &pending)
		watch(&m.Numbers[0], &pending)
		watch(&m.Rows[1][0], &pending)
		watch(&m.Words[0], &pending)
		watch(&m.Structs[0], &pending)
		for _, list := range []any{m.One, m.Two, m.Six} {
			watch(&list.([]any)[0], &pending)
		}
		kept, keptText, keptRow := m.Kept, *m.First, m.Rows[0]
		for turn := 0; pending.Load() > 0 && turn < 2000; turn++ {
			runtime.GC()
			time.Sleep(time.Millisecond)
		}
		if n := pending.Load(); n > 0 {
			t.Errorf("%d finalizers have not run", n)
		}
		runtime.KeepAlive([]any{kept, keptText, keptRow})
	})
}

func watch[T any](p *T, pending *atomic.Int32) {
	pending.Add(1)
	runtime.SetFinalizer(p, func(*T) { pending.Add(-1) })
}

func TestKeptValueHoldsOneBlockAtMost(t *testing.T) {
	type event struct {
		ID, Agent string
		Owner     *string
		Escaped   string
		Extra     map[string]any
	}
	item := fmt.Sprintf(`{"ID":"evt_000000000001","Agent":"%s","Owner":"ada","Escaped":"%s","Extra":{"n":1.5,"s":"text","long":"%[1]s"}}`,
		strings.Repeat("a", 120), strings.Repeat(`\u0041`, 30))
	input := []byte("[" + strings.Repeat(item+",", 7) + item + "]")
	for name, pick := range map[string]func(*event) any{
		"string":         func(e *event) any { return e.ID },
		"pointer":        func(e *event) any { return e.Owner },
		"escaped string": func(e *event) any { return e.Escaped },
		"boxed number":   func(e *event) any { return e.Extra["n"] },
		"boxed string":   func(e *event) any { return e.Extra["s"] },
	} {
		eachAPI(t, func(t *testing.T, a *api) {
			kept := make([]any, 1000)
			before := testkit.SettledHeap()
			for k := range kept {
				var events []event
				must(t, a.unmarshal(input, &events))
				kept[k] = pick(&events[k%len(events)])
			}
			const header, noise = 16, 16
			if each := (testkit.SettledHeap() - before) / int64(len(kept)); each > alloc.BlockSize+header+noise {
				t.Errorf("each kept %s holds %d bytes", name, each)
			}
			runtime.KeepAlive(kept)
		})
	}
}

// A link notes how much of its list it can see.
type link struct{ earlier int }

var linked struct{ Links []*link }

func (l *link) UnmarshalJSON([]byte) error {
	for _, other := range linked.Links {
		if other != nil && other != l {
			l.earlier++
		}
	}
	return nil
}

func TestMethodSeesEarlierElements(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		linked.Links = nil
		must(t, a.unmarshal([]byte(`{"Links":[0,1,2,3,4]}`), &linked))
		for k, l := range linked.Links {
			if l.earlier != k {
				t.Errorf("element %d saw %d others", k, l.earlier)
			}
		}
	})
}

func TestInvalidTextBuildsLittle(t *testing.T) {
	type row struct{ Cells [64]string }
	type embedding struct{ *Embedded }
	type Huge struct {
		A   int
		Pad [32 << 20]byte
	}
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n) }
	wideAndDeep := strings.Repeat("{"+strings.Repeat(`"":1,`, 4000)+`"":`, 100) + "1" + strings.Repeat("}", 100)
	var members strings.Builder
	for k := range 150_000 {
		fmt.Fprintf(&members, `"%d":{},`, k)
	}
	for _, c := range []struct {
		start  string
		target func() any
	}{
		{list("{}", 150_000), func() any { return new([]row) }},
		{list("{}", 150_000), func() any { return new([]*row) }},
		{list("[{}]", 150_000), func() any { return new([][]row) }},
		{list(`{"Cells":[]}`, 150_000), func() any { return new([]embedding) }},
		{list(`{"a":1}`, 400_000), func() any { return new(any) }},
		{list(`{"a":""}`, 400_000), func() any { return new([]map[string]string) }},
		{list(`[1]`, 900_000), func() any { return new(any) }},
		{list(`1`, 1_900_000), func() any { return new([]int64) }},
		{list(`""`, 1_300_000), func() any { return new([]string) }},
		{"{" + members.String(), func() any { return new(map[string]row) }},
		{list(`{"a":{}}`, 1), func() any { return new([]map[string]Huge) }},
		{list(`{"1":{}}`, 1), func() any { return new([]map[int]Huge) }},
		{list(`{"A":1}`, 1), func() any { return new([]struct{ *Huge }) }},
		{list(wideAndDeep, 1), func() any { return new(any) }},
		{list(`"`+strings.Repeat("x", 20<<20)+`"`, 1), func() any { return new([]string) }},
	} {
		text := []byte(c.start + string(c.start[0]+2)) // with a comma before the closing bracket
		var err error
		if got := testkit.Allocated(func() { err = json.Unmarshal(text, c.target()) }); err == nil || got > 12<<20 {
			t.Errorf("Unmarshal into %T: %d bytes allocated, error %v", c.target(), got, err)
		}
		cut := bytes.NewReader(text[:len(text)-2])
		if got := testkit.Allocated(func() { err = json.NewDecoder(cut).Decode(c.target()) }); err == nil || got > 12<<20+4*int64(len(text)) {
			t.Errorf("Decode into %T: %d bytes allocated, error %v", c.target(), got, err)
		}
	}
}

// Each such byte becomes three, once in scratch space and once in the string.
func TestInvalidBytesAreReplacedWithoutRegrowing(t *testing.T) {
	text := []byte(`["` + strings.Repeat("\xff", 3<<20) + `"]`)
	if got := testkit.Allocated(func() { must(t, json.Unmarshal(text, new([]string))) }); got > 9*int64(len(text)) {
		t.Errorf("%d bytes allocated for %d", got, len(text))
	}
}

func TestRepeatedNamesShareOneLargeValue(t *testing.T) {
	type large struct{ Pad [256 << 10]byte }
	text := []byte("{" + strings.Repeat(`"a":{},`, 250) + `"a":{}}`)
	if got := testkit.Allocated(func() { must(t, json.Unmarshal(text, new(map[string]large))) }); got > 2<<20 {
		t.Errorf("%d bytes allocated for a map of one entry", got)
	}
}

// Embedded is large beside its text.
type Embedded struct{ Cells [64]string }

func TestRepeatedTypeErrorsCostNothing(t *testing.T) {
	for item, target := range map[string]func() any{
		`300`:  func() any { return new([]int8) },
		`1.5`:  func() any { return new([]uint8) },
		`"a"`:  func() any { return new([]int8) },
		`true`: func() any { return new([][1]int8) },
		`{"N":"300"}`: func() any {
			return new([]struct {
				N int8 `json:",string"`
			})
		},
	} {
		text := []byte("[" + strings.Repeat(item+",", 20_000) + item + "]")
		var err error
		if got := testkit.Allocated(func() { err = json.Unmarshal(text, target()) }); err == nil || got > 400<<10 {
			t.Errorf("%s into %T: %d bytes allocated, error %v", item, target(), got, err)
		}
	}
}

type largeRefuser struct{ Pad [64 << 10]byte }

var largeRefuserCalls int

func (*largeRefuser) UnmarshalJSON([]byte) error {
	largeRefuserCalls++
	if largeRefuserCalls%2 == 0 {
		return errors.New("refused")
	}
	return nil
}

// Large elements are counted before they are decoded, which a list that is refused early must not exploit.
func TestRefusedListReservesLittle(t *testing.T) {
	text := []byte("[" + strings.Repeat("0,", 20_000) + "0]")
	eachAPI(t, func(t *testing.T, a *api) {
		allocated := func(a *api) int64 {
			largeRefuserCalls = 0
			return testkit.Allocated(func() { _ = a.unmarshal(text, new([]largeRefuser)) })
		}
		if !option.Classic && a.name == "json" {
			t.Skip("Go 1.27's v1 goes on after the error, and builds the whole list")
		}
		if got, std := allocated(a), allocated(a.std); got > std+32*int64(len(text)) {
			t.Errorf("%d bytes, where the standard library takes %d", got, std)
		}
	})
}
