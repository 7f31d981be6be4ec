package reliability

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/rawjson"
)

const goroutines = 8

// together starts work on several goroutines at the same moment, and waits for them.
func together(work func()) {
	var group sync.WaitGroup
	start := make(chan struct{})
	for range goroutines {
		group.Go(func() { <-start; work() })
	}
	close(start)
	group.Wait()
}

// A tuple decodes through pointers held in an array of interfaces.
type tuple struct {
	api  *api
	Name string
	Nums []int
}

func (v *tuple) UnmarshalJSON(b []byte) error { return v.api.unmarshal(b, &[2]any{&v.Name, &v.Nums}) }

func TestBusyCollector(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	type mixed struct {
		Records  []record
		Pointers []*record
		ByName   map[string]*record
		Any      any
	}
	text := fmt.Appendf(nil, `{"Records":[%[1]s,%[1]s],"Pointers":[%[1]s,null,%[1]s],"ByName":{"a":%[1]s},"Any":[%[1]s,%[1]s]}`, recordText)
	eachAPI(t, func(t *testing.T, a *api) {
		var want mixed
		must(t, a.std.unmarshal(text, &want))
		wantText, err := a.std.marshal(want)
		must(t, err)
		together(func() {
			// Results are checked late, after a pointer hidden from the collector would have dangled.
			results := make([]mixed, scaled(60))
			for i := range results {
				v := tuple{api: apis[0]}
				if err := a.unmarshal([]byte(`["x",[1]]`), &v); err != nil || v.Name != "x" || !slices.Equal(v.Nums, []int{1}) {
					t.Errorf("tuple: %+v, %v", v, err)
				}
				if err := a.unmarshal(text, &results[i]); err != nil || rawjson.Validate(text, rawjson.Strict()) != nil {
					t.Errorf("valid text was rejected: %v", err)
				}
			}
			runtime.GC()
			for _, got := range results {
				if out, err := a.marshal(got); err != nil || string(out) != string(wantText) || !reflect.DeepEqual(got, want) {
					t.Errorf("got %s, %v\nwant %s", out, err, wantText)
					return
				}
			}
		})
	})
}

// atDepth calls f with about n*128 more bytes of stack in use.
//
//go:noinline
func atDepth(n int, f func()) byte {
	var frame [80]byte
	if n == 0 {
		f()
		return 0
	}
	frame[n%len(frame)] = atDepth(n-1, f)
	return frame[n/2%len(frame)]
}

// A new goroutine has a small stack, so each depth moves it at another point of
// the call. The hook then moves it again, and a collection shrinks it.
func TestGrowingStacks(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		for depth := range scaled(260) {
			var group sync.WaitGroup
			group.Go(func() {
				atDepth(depth, func() {
					checkHooked(t, a, func() {
						atDepth(2000, func() {})
						if depth%16 == 0 {
							runtime.GC()
						}
					})
				})
			})
			group.Wait()
		}
	})
}

// Each instance of web is a recursive type of its own.
type web[T any] struct {
	Leaf  T
	Next  *web[T]
	Table map[string][]web[T]
}

var typesMade atomic.Int64

func TestGoroutinesMeetNewTypes(t *testing.T) {
	recursive := []reflect.Type{
		reflect.TypeFor[web[int8]](), reflect.TypeFor[web[int16]](), reflect.TypeFor[web[int32]](), reflect.TypeFor[web[int64]](),
		reflect.TypeFor[web[uint8]](), reflect.TypeFor[web[uint16]](), reflect.TypeFor[web[float32]](), reflect.TypeFor[web[any]](),
	}
	const inner = `{"Leaf":1,"Next":{"Leaf":2,"Table":{"k":[{"Leaf":3}]}}}`
	eachAPI(t, func(t *testing.T, a *api) {
		for i := range scaled(400) {
			name := fmt.Sprint("F", typesMade.Add(1))
			leaf := reflect.StructOf([]reflect.StructField{{Name: name, Type: recursive[i%len(recursive)]}})
			fresh := reflect.MapOf(reflect.TypeFor[string](), reflect.SliceOf(reflect.PointerTo(leaf)))
			text := fmt.Appendf(nil, `{"a":[{%q:%s},null]}`, name, inner)
			want := reflect.New(fresh).Interface()
			must(t, a.std.unmarshal(text, want))
			wantText, err := a.std.marshal(want)
			must(t, err)
			together(func() {
				got := reflect.New(fresh).Interface()
				if err := a.unmarshal(text, got); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("decoded %s, %v", difftest.Dump(got), err)
				}
				if out, err := a.marshal(want); err != nil || string(out) != string(wantText) {
					t.Errorf("encoded %s, %v", out, err)
				}
			})
		}
	})
}

// Decoding must leave alone the fields that it cannot set, even to undo its
// work after a syntax error. The race detector sees a read; the counter, a write.
func TestUnexportedFieldsAreNotTouched(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		var v struct {
			A     int
			mutex sync.Mutex
			count int
			B     string
		}
		const rounds = 500
		var group sync.WaitGroup
		group.Go(func() {
			for range rounds {
				v.mutex.Lock()
				v.count++
				v.mutex.Unlock()
				runtime.Gosched()
			}
		})
		for range rounds {
			if a.unmarshal([]byte(`{"A":1,"B":"b",}`), &v) == nil {
				t.Error("bad text was accepted")
			}
		}
		group.Wait()
		if v.count != rounds {
			t.Errorf("count is %d, want %d", v.count, rounds)
		}
	})
}
