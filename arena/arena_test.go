package arena_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jink-json/jink/arena"
	"github.com/jink-json/jink/internal/testkit"
)

type Extra struct{ Note string }

type length int

func (n *length) UnmarshalText(text []byte) error {
	*n = length(len(text))
	return nil
}

// message has every kind of memory but maps.
type message struct {
	*Extra
	Text, Long string
	Tags       []string
	Count      *int
	Flags      []bool
	Numbers    []float64
	Points     [][2]float64
	Bytes      []byte
	Raw        json.RawMessage
	Number     json.Number
	At         *time.Time
	Lengths    []length
	Any        any
	Next       *message
	Replies    []message
}

// messageText is about 2 KiB, and 50 bytes more for each of size.
func messageText(size int) []byte {
	repeat := func(item string) string { return "[" + strings.Repeat(item+",", size) + item + "]" }
	long := strings.Repeat(`line\n`, 100+size)
	return fmt.Appendf(nil, `{"Note":"n","Text":"text","Long":"%s","Tags":%s,"Count":7,"Flags":%s,"Numbers":%s,"Points":%s,
		"Bytes":"%sAQ==","Raw":{"a":[1]},"Number":1e3,"At":"2026-01-02T03:04:05Z","Lengths":["a","%s"],"Any":[1.5,"s",[true],%s],
		"Next":{"Text":"next"},"Replies":[{"Replies":[{"Text":"a"},{"Text":"b"}]},{"Replies":[{"Count":1}]},{"Tags":[]}]}`,
		long, repeat(`"tag"`), repeat("true"), repeat("1.5"), repeat("[1,2]"), strings.Repeat("AQID", size), long, repeat(`"x"`))
}

func mustDecode(t *testing.T, unmarshal func([]byte, any) error, text []byte, v any) {
	t.Helper()
	if err := unmarshal(text, v); err != nil {
		t.Fatal(err)
	}
}

func wantSame[T any](t *testing.T, a *arena.Arena, text []byte) {
	t.Helper()
	var got, want T
	mustDecode(t, a.Unmarshal, text, &got)
	mustDecode(t, json.Unmarshal, text, &want)
	runtime.GC()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%d bytes decode differently into %T", len(text), got)
	}
}

func TestGrowsAndShrinks(t *testing.T) {
	var a arena.Arena
	for _, size := range []int{0, 3, 200, 200, 1, 20000, 5, 20000} {
		wantSame[message](t, &a, messageText(size))
		wantSame[any](t, &a, messageText(size/10))
		a.Reset()
	}
}

func TestAllocatesNothing(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector makes sync.Pool drop items")
	}
	for _, size := range []int{0, 30, 30000} {
		var a arena.Arena
		text, v := messageText(size), new(message)
		round := func() {
			*v = message{}
			mustDecode(t, a.Unmarshal, text, v)
			a.Reset()
		}
		round()
		round()
		if n := testing.AllocsPerRun(5, round); n != 0 {
			t.Errorf("%v allocations for %d bytes", n, len(text))
		}
	}
}

func TestLetsGoOfHugeMessages(t *testing.T) {
	const allowed = 1 << 20
	var a arena.Arena
	small, huge := messageText(1), messageText(200000)
	rounds := func(n int, text []byte) {
		for range n {
			mustDecode(t, a.Unmarshal, text, new(message))
			a.Reset()
		}
	}
	rounds(3, small)
	before := testkit.SettledHeap()
	rounds(1, huge)
	// Only arrays that are under the limit for each type may stay.
	if kept := testkit.SettledHeap() - before; kept > 2*allowed {
		t.Errorf("%d bytes are kept after one huge message", kept)
	}
	rounds(2, huge)
	rounds(40, small)
	const longLists = 8 // the types of which a huge message has many
	if kept := testkit.SettledHeap() - before; kept > longLists*allowed {
		t.Errorf("%d bytes are kept long after three huge messages", kept)
	}
	runtime.KeepAlive(&a)
	runtime.KeepAlive(huge)
}

func TestResetLetsGoOfMaps(t *testing.T) {
	var a arena.Arena
	before := testkit.SettledHeap()
	var v []map[string][]byte
	mustDecode(t, a.Unmarshal, []byte(`[{}]`), &v)
	v[0]["own"], v = make([]byte, 8<<20), nil
	a.Reset()
	if kept := testkit.SettledHeap() - before; kept > 1<<20 {
		t.Errorf("%d bytes are kept", kept)
	}
	runtime.KeepAlive(&a)
}

func TestMapKeysOutlastReset(t *testing.T) {
	type name string
	var keys, members []string
	for i := range 5000 {
		keys = append(keys, fmt.Sprintf("%04d%s", i, strings.Repeat("k", i%1000/999*600)))
		members = append(members, fmt.Sprintf(`%q:"v"`, keys[i]))
	}
	text := []byte("{" + strings.Join(members, ",") + "}")
	var a arena.Arena
	overwrite := func() {
		a.Reset()
		mustDecode(t, a.Unmarshal, []byte(`"`+strings.Repeat("#", len(text))+`"`), new(string))
		a.Reset()
	}
	overwrite()
	var plain map[string]string
	var named map[name]*string
	var untyped any
	for _, v := range []any{&plain, &named, &untyped} {
		mustDecode(t, a.Unmarshal, text, v)
		overwrite()
	}
	for _, key := range keys {
		if _, ok := plain[key]; !ok || named[name(key)] == nil || untyped.(map[string]any)[key] == nil {
			t.Fatalf("a map has lost %q", key)
		}
	}
	if !slices.Equal(slices.Sorted(maps.Keys(plain)), keys) {
		t.Error("the keys have changed")
	}
}

// A stale target overlaps what the arena gives out next, even itself. The checked
// build and the collector see to it that every access stays within its object.
func TestStaleTargetsDoNoHarm(t *testing.T) {
	type node struct {
		Flag *bool
		Any  any
		Kids []node
		Next *node
	}
	texts := []string{
		`{"Flag":true,"Any":["a",1],"Kids":[{"Kids":[{},{}]},{"Next":{}},{}],"Next":{"Kids":[{}]}}`,
		`{"Kids":[{"Kids":[],"Next":{"Kids":null}},{"Kids":[{"Kids":[]},{},{}]},{"Any":"zzzzzzzz"}]}`,
		`{"Next":{"Next":{"Kids":[{"Next":{"Kids":[]}},{"Kids":[{}]},{"Flag":false}]}}}`,
	}
	var a arena.Arena
	r := testkit.NewRand(1)
	targets := []*node{{}}
	for range 3000 {
		v := testkit.Pick(r, targets...)
		mustDecode(t, a.Unmarshal, []byte(testkit.Pick(r, texts...)), v)
		for _, v := range targets[max(len(targets)-8, 0):] {
			if len(v.Kids) > cap(v.Kids) {
				t.Fatalf("a slice has length %d and capacity %d", len(v.Kids), cap(v.Kids))
			}
			if v.Flag != nil && *(*byte)(reflect.ValueOf(v.Flag).UnsafePointer()) > 1 {
				t.Fatal("a bool is neither true nor false")
			}
		}
		if v.Next != nil {
			targets = append(targets, v.Next)
		}
		if len(v.Kids) > 0 {
			targets = append(targets, &v.Kids[0])
		}
		a.Reset()
	}
	runtime.GC()
}

func TestStaleInputIsNotOverwritten(t *testing.T) {
	if testkit.Race {
		t.Skip("the input is poisoned")
	}
	text := []byte(`["` + strings.Repeat("a", 5000) + `","b"]`)
	var a arena.Arena
	var raw json.RawMessage
	mustDecode(t, a.Unmarshal, text, &raw)
	a.Reset()
	wantSame[[]string](t, &a, slices.Clone(raw))
	copy(raw, text)
	a.Reset()
	var got []string
	mustDecode(t, a.Unmarshal, raw, &got)
	if len(got) != 2 || got[0] != strings.Repeat("a", 5000) || got[1] != "b" {
		t.Errorf("got %.20q", got)
	}
}

// hook runs onHook when it is decoded.
type hook struct{ Kept *[]int }

var onHook func(*hook)

func (h *hook) UnmarshalJSON([]byte) error {
	onHook(h)
	return nil
}

type hooked struct {
	Before string
	Hook   *hook
	After  string
}

const hookedText = `{"Before":"before","Hook":0,"After":"after"}`

func TestMethodsMayUseTheArena(t *testing.T) {
	var a arena.Arena
	var inner []string
	onHook = func(*hook) {
		a.Reset()
		mustDecode(t, a.Unmarshal, []byte(`["inner"]`), &inner)
	}
	var v hooked
	mustDecode(t, a.Unmarshal, []byte(hookedText), &v)
	if v.Before != "before" || v.After != "after" || !slices.Equal(inner, []string{"inner"}) {
		t.Errorf("got %+v and %q", v, inner)
	}
}

func TestSurvivesPanicInMethod(t *testing.T) {
	var a arena.Arena
	var v hooked
	onHook = func(*hook) { panic("method") }
	func() {
		defer func() {
			if p := recover(); p != "method" {
				t.Errorf("recovered %v", p)
			}
		}()
		_ = a.Unmarshal([]byte(hookedText), &v)
	}()
	wantSame[message](t, &a, messageText(2))
	if v.Before != "before" {
		t.Errorf("an earlier string is now %q", v.Before)
	}
}

func TestKeptReceiverIsSeenByCollector(t *testing.T) {
	var a arena.Arena
	var kept *hook
	onHook = func(h *hook) { kept = h }
	mustDecode(t, a.Unmarshal, []byte(hookedText), new(hooked))
	a.Reset()
	wantSame[message](t, &a, messageText(2))
	freed := make(chan struct{})
	kept.Kept = &[]int{1, 2, 3}
	runtime.AddCleanup(kept.Kept, func(c chan struct{}) { close(c) }, freed)
	for range 3 {
		runtime.GC()
	}
	select {
	case <-freed:
		t.Error("what the receiver points to was freed")
	default:
		if !slices.Equal(*kept.Kept, []int{1, 2, 3}) {
			t.Errorf("it is now %v", *kept.Kept)
		}
	}
}

func TestResetPoisonsUnderRace(t *testing.T) {
	if !testkit.Race {
		t.Skip("only builds with the race detector poison")
	}
	var a arena.Arena
	var v message
	mustDecode(t, a.Unmarshal, messageText(300), &v) // it takes several chunks
	a.Reset()
	if v.Text != "\xdb\xdb\xdb\xdb" || v.Numbers[0] == 1.5 || v.Bytes[0] != 0xDB || *v.Count == 7 || *v.Count == 0 {
		t.Errorf("got %q, %v, %v and %v", v.Text, v.Numbers[0], v.Bytes[0], *v.Count)
	}
	for _, s := range []string{v.Tags[0], v.Next.Text, v.Note} {
		if !strings.Contains(s, "Reset") {
			t.Errorf("got %q", s)
		}
	}
	wantSame[message](t, &a, messageText(300))
}

// The slice grows in place over its own header, which builds with the race detector clear.
func TestStaleSliceGrowsOverItself(t *testing.T) {
	type node struct{ Kids []node }
	var a arena.Arena
	var first node
	mustDecode(t, a.Unmarshal, []byte(`{"Kids":[{},{}]}`), &first)
	stale := &first.Kids[1]
	a.Reset()
	mustDecode(t, a.Unmarshal, []byte(`{"Kids":[{},{},{}]}`), stale)
	if len(stale.Kids) != 3 {
		t.Errorf("decoded %d elements, want 3", len(stale.Kids))
	}
}

func TestStaleValuesKeepTheirTypeAndHarmNoLaterCall(t *testing.T) {
	type flags struct {
		On   *bool
		N    *int
		List []int
	}
	var a arena.Arena
	var stale flags
	mustDecode(t, a.Unmarshal, []byte(`{"On":true,"N":1,"List":[1,2]}`), &stale)
	a.Reset()
	mustDecode(t, a.Unmarshal, []byte(`{"Name":"xavier xavier xavier xavier"}`), new(struct{ Name string }))
	if out, err := json.Marshal(stale.On); err != nil || string(out) != "true" && string(out) != "false" {
		t.Errorf("a stale bool is %q, %v", out, err)
	}
	a.Reset()

	var old, fresh struct {
		Flags *flags
		List  []int
	}
	mustDecode(t, a.Unmarshal, []byte(`{"Flags":{},"List":[1,2]}`), &old)
	a.Reset()
	old.Flags.N, old.List[0] = new(7), 7
	mustDecode(t, a.Unmarshal, []byte(`{"Flags":{},"List":[null,null]}`), &fresh)
	if fresh.Flags.N != nil || fresh.List[0] != 0 {
		t.Errorf("a write after Reset shows in a later call: %+v, %v", fresh.Flags, fresh.List)
	}
}
