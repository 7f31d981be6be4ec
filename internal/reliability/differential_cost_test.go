package reliability

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
)

// stringBlock is the most that a kept string or boxed number may hold that is not its own.
const stringBlock = 64

func TestCallsAllocateLittleMoreThanStd(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector makes pools drop items")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // each processor has pools of its own
	difftest.Run(t, 1500, checkAllocation)
}

func TestKeptPartsHoldLittleMoreThanWithStd(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector changes how small values are allocated")
	}
	difftest.Run(t, 200, checkKeptPart)
}

// allocatedPerCall returns the mean once the pools are filled.
func allocatedPerCall(call func() error) (int64, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	if err := call(); err != nil {
		return 0, err
	}
	const calls = 4
	return testkit.Allocated(func() {
		for range calls {
			_ = call()
		}
	}) / calls, nil
}

type tokenDecoder interface {
	Decode(any) error
	More() bool
	Token() (std.Token, error)
}

func newDecoder(side difftest.Side, text []byte) tokenDecoder {
	if side == difftest.Jink {
		return json.NewDecoder(bytes.NewReader(text))
	}
	return std.NewDecoder(bytes.NewReader(text))
}

func checkAllocation(c *difftest.Case) {
	a, input, value := testkit.Pick(c.Rand, apis...), c.ValidInput(), c.Value()()
	target := func() any { return reflect.New(c.Type).Interface() }
	// Size classes and blocks of strings make single small calls differ by more than the 1.2 that the benchmarks allow.
	limit := func(std int64) int64 { return std*3/2 + 4*stringBlock }
	decoding := func(name string, call func(difftest.Side) error) {
		c.CompareCost(difftest.Cost{Call: name, Input: input, Subject: target, Limit: limit, Measure: func(side difftest.Side) (int64, error) {
			return allocatedPerCall(func() error { return call(side) })
		}})
	}
	encoding := func(name string, call func(*api) error) {
		c.CompareCost(difftest.Cost{Call: name, Subject: func() any { return value }, Limit: limit, Measure: func(side difftest.Side) (int64, error) {
			return allocatedPerCall(func() error { return call(difftest.Of(side, a.std, a)) })
		}})
	}

	decoding(a.name+".Unmarshal", func(side difftest.Side) error { return difftest.Of(side, a.std, a).unmarshal(input, target()) })
	decoding(a.name+".read", func(side difftest.Side) error {
		return difftest.Of(side, a.std, a).read(bytes.NewReader(input), target())
	})
	twice := slices.Concat(input, []byte("\n"), input)
	decoding("Decode of the first of two such values, then More", func(side difftest.Side) error {
		dec := newDecoder(side, twice)
		err := dec.Decode(target())
		dec.More()
		return err
	})
	tokens := 1 + c.IntN(testkit.Pick(c.Rand, 2, 30))
	decoding(fmt.Sprint("up to ", tokens, " calls of Token"), func(side difftest.Side) error {
		dec := newDecoder(side, input)
		for range tokens {
			if _, err := dec.Token(); err == io.EOF {
				break
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	encoding(a.name+".Marshal", func(a *api) error { return second(a.marshal(value)) })
	encoding(a.name+".write", func(a *api) error { return a.write(io.Discard, value) })
}

// checkKeptPart decodes a text many times, keeps the same random part of each result, and drops the rest.
func checkKeptPart(c *difftest.Case) {
	a, seed := testkit.Pick(c.Rand, apis...), c.Uint64()
	valueType := testkit.Pick(c.Rand, c.Type, c.Type, reflect.TypeFor[any]())
	text := reflect.TypeFor[[]string]()
	outer := reflect.StructOf([]reflect.StructField{{Name: "Before", Type: text}, {Name: "Value", Type: valueType}, {Name: "After", Type: text}})
	neighbours := `["` + strings.Repeat(`a neighbour","`, 1+c.IntN(40)) + `"]`
	input := fmt.Appendf(nil, `{"Before":%s,"Value":%s,"After":%[1]s}`, neighbours, c.ValidInput())
	target := func() any { return reflect.New(outer).Interface() }
	fromReader := c.OneIn(2)

	var allowance int64
	c.CompareCost(difftest.Cost{
		Call: fmt.Sprintf("keeping a part of %s's result (from a reader: %t)", a.name, fromReader), Input: input, Subject: target,
		Limit: func(std int64) int64 { return std*5/4 + allowance + stringBlock },
		Measure: func(side difftest.Side) (int64, error) {
			return heldByEach(func() (any, error) {
				v, lib := target(), difftest.Of(side, a.std, a)
				var err error
				if fromReader {
					err = lib.read(bytes.NewReader(input), v)
				} else {
					err = lib.unmarshal(bytes.Clone(input), v)
				}
				part := randomPart(testkit.NewRand(seed), reflect.ValueOf(v).Elem().FieldByName("Value"))
				allowance = sharedAllowance(part)
				kept := reflect.New(part.Type()) // a copy, which does not hold what the part lies in
				kept.Elem().Set(part)
				return kept.Interface(), err
			})
		},
	})
}

// heldByEach returns the heap that dropping one result of produce frees.
func heldByEach(produce func() (any, error)) (_ int64, err error) {
	kept := make([]any, 64)
	for i := range kept {
		if kept[i], err = produce(); err != nil {
			return 0, err
		}
	}
	with := testkit.SettledHeap()
	clear(kept)
	without := testkit.LiveHeap()
	runtime.KeepAlive(kept)
	return (with - without) / int64(len(kept)), nil
}

// children returns what v holds directly, in an order that is the same for equal values.
func children(v reflect.Value) (all []reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			all = append(all, v.Elem())
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			all = append(all, field)
		}
	case reflect.Slice, reflect.Array:
		for _, element := range v.Seq2() {
			all = append(all, element)
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			all = append(all, key, v.MapIndex(key))
		}
	}
	return all
}

func randomPart(r *testkit.Rand, v reflect.Value) reflect.Value {
	parts := slices.DeleteFunc(children(v), func(part reflect.Value) bool { return !part.CanInterface() || part.IsZero() })
	if len(parts) == 0 || r.OneIn(4) {
		return v
	}
	return randomPart(r, testkit.Pick(r, parts...))
}

// sharedAllowance is what v's strings and boxes may hold beyond the standard library's. It counts a string's
// own bytes too, since that library shares one copy of a short string among calls that repeat a text.
func sharedAllowance(v reflect.Value) (bytes int64) {
	switch {
	case v.Kind() == reflect.String && v.Len() > 0:
		return int64(v.Len()) + stringBlock
	case v.Kind() == reflect.Interface && !v.IsNil():
		bytes = stringBlock
	}
	for _, child := range children(v) {
		bytes += sharedAllowance(child)
	}
	return bytes
}
