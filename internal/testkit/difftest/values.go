package difftest

import (
	"math"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"time"

	"github.com/jink-json/jink/internal/testkit"
)

// Value returns a function that builds the same random value of the case's
// type on each call: the value itself, a pointer to it, or either inside an any.
func (c *Case) Value() func() any {
	seed, form := c.Uint64(), c.IntN(8)
	return func() any {
		p := reflect.New(c.Type)
		c.filler(seed).fill(p.Elem(), 0)
		switch form {
		case 0, 1, 2:
			return p.Elem().Interface()
		case 3:
			return []any{p.Elem().Interface(), p.Interface()}
		case 4:
			return new(p.Elem().Interface())
		}
		return p.Interface()
	}
}

// A Target is where a call decodes to.
type Target struct {
	// Arg is the argument of the call.
	Arg any
	// held are the pointers, maps and slices that the target started with. A
	// caller may have kept them, and sees whether they are reused or replaced.
	held []any
}

// Record adds the state of the target to the outcome.
func (t Target) Record(o *Outcome) {
	o.Fact("target", Dump(t.Arg))
	o.Fact("memory that the target held before", Dump(t.held))
}

// Targets is a function that builds the same target on each call.
type Targets func() Target

// Arg builds a target and returns its argument.
func (build Targets) Arg() any { return build().Arg }

// Target returns a builder of a zero or filled target of the case's type.
func (c *Case) Target() Targets { return c.target(c.OneIn(2)) }

// UsedTarget returns a builder of a filled target of the case's type.
func (c *Case) UsedTarget() Targets { return c.target(true) }

func (c *Case) target(filled bool) Targets {
	seed, form := c.Uint64(), c.IntN(100)
	return func() Target {
		p, f := reflect.New(c.Type), c.filler(seed)
		if filled {
			f.fill(p.Elem(), 0)
		}
		arg := p.Interface()
		switch {
		case form == 0:
			arg = testkit.Pick(f.Rand, nil, p.Elem().Interface(), reflect.Zero(p.Type()).Interface())
		case form < 4:
			arg = new(p.Elem().Interface())
		case form < 12:
			f.held = append(f.held, arg)
			arg = new(arg)
		}
		return Target{arg, f.held}
	}
}

type filler struct {
	*Case
	held   []any
	budget int
}

func (c *Case) filler(seed uint64) *filler {
	f := &filler{Case: &Case{Rand: testkit.NewRand(seed), Wild: c.Wild}, budget: 300}
	f.Flawed = c.Flawed
	return f
}

var (
	commonKeys = []string{"a", "b", "A", "k", "", "1", "é"}
	// An interface often holds what decoding would put there, or a pointer that decoding goes through.
	dynamicTypes = typesOf("", 0.0, false, []any{}, map[string]any{}, map[string]any{}, 0, new(int), new(string), &Pair{}, new(any), new(*Pair), &[]int{})
)

func (f *filler) fill(v reflect.Value, depth int) {
	f.budget--
	if v.Kind() == reflect.Struct && !v.CanSet() {
		f.fillStruct(v, depth) // the exported fields of an unexported embedded struct can be set
		return
	}
	if !v.CanSet() || depth > 0 && f.OneIn(6) || depth > 6 || f.budget < 0 {
		return
	}
	if special := f.special(v.Type()); special != nil {
		v.Set(reflect.ValueOf(special).Convert(v.Type()))
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if f.OneIn(10) {
			return
		}
		v.Set(reflect.New(v.Type().Elem()))
		f.held = append(f.held, v.Interface())
		f.fill(v.Elem(), depth+1)
	case reflect.Interface:
		f.fillInterface(v, depth)
	case reflect.Struct:
		f.fillStruct(v, depth)
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i), depth+1)
		}
	case reflect.Slice:
		// The spare capacity is filled too: decoding must treat stale elements as the standard library does.
		n, spare := f.length(), pick(f.Case, 0, 0, 1, 3)
		whole := reflect.MakeSlice(v.Type(), n+spare, n+spare)
		for i := range whole.Len() {
			f.fill(whole.Index(i), depth+1)
		}
		f.held = append(f.held, whole.Interface())
		v.Set(whole.Slice(0, n))
	case reflect.Map:
		f.fillMap(v, depth)
	default:
		f.fillScalar(v)
	}
}

func (c *Case) length() int {
	if c.OneIn(25) {
		return c.IntN(70)
	}
	return pick(c, 0, 1, 1, 1, 2, 2, 3, 4)
}

func (f *filler) fillStruct(v reflect.Value, depth int) {
	for i := range v.NumField() {
		f.fill(v.Field(i), depth+1)
	}
}

func (f *filler) fillInterface(v reflect.Value, depth int) {
	for range 30 {
		t := pick(f.Case, pick(f.Case, dynamicTypes...), pick(f.Case, dynamicTypes...), f.leafType())
		if v.NumMethod() > 0 {
			t = pick(f.Case, methodTypes...)
		}
		if f.OneIn(4) || !t.Implements(v.Type()) {
			t = reflect.PointerTo(t)
		}
		if t.Implements(v.Type()) {
			elem := reflect.New(t).Elem()
			f.fill(elem, depth+1)
			v.Set(elem)
			return
		}
	}
}

func (f *filler) fillMap(v reflect.Value, depth int) {
	v.Set(reflect.MakeMap(v.Type()))
	f.held = append(f.held, v.Interface())
	for range f.length() {
		key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if key.Kind() == reflect.String && key.Type() != numberType && f.OneIn(2) {
			key.SetString(pick(f.Case, commonKeys...))
		} else {
			f.fill(key, depth+1)
		}
		f.fill(elem, depth+1)
		// A nil pointer inside a key makes the standard library panic, or not, by map order.
		holdsNil := key.Kind() == reflect.Interface && key.Elem().Kind() == reflect.Pointer && key.Elem().IsNil()
		if key.Comparable() && !holdsNil {
			v.SetMapIndex(key, elem)
		}
	}
}

func (f *filler) fillScalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(!f.OneIn(3))
	case v.Kind() == reflect.String:
		v.SetString(f.text())
	case v.CanInt():
		v.SetInt(f.integer(v.Type().Bits()))
	case v.CanUint():
		v.SetUint(uint64(f.integer(v.Type().Bits())))
	case v.CanFloat() && f.wildly(6):
		v.SetFloat(pick(f.Case, math.NaN(), math.Inf(1), math.Inf(-1)))
	case v.CanFloat():
		if x := f.Float(); !v.OverflowFloat(x) {
			v.SetFloat(x)
		}
	}
}

// integer returns a number that fits in a signed integer of the given size.
func (c *Case) integer(bits int) int64 {
	lowest := int64(-1) << (bits - 1)
	return pick(c, c.Int64N(3), c.Int64N(3), c.Int64N(120), -1, lowest, ^lowest, int64(c.Uint64())>>(64-bits), int64(c.Uint64())>>(63-c.IntN(bits)))
}

func (c *Case) text() string {
	if c.wildly(8) {
		return pick(c, directives...)
	}
	return c.Text()
}

// rawText returns JSON text, which a wild case may damage.
func (c *Case) rawText() []byte {
	text := c.JSON(c.IntN(3))
	switch {
	case c.OneIn(5):
		return []byte(pick(c, "null", `""`, "[]", "{}", " { } ", `"a"`, `{"A":1,"b":[ ]}`, `{ "a" : "<\u2028\/" }`))
	case c.wildly(4):
		return c.Damage(text)
	}
	return text
}

// special returns a value for a type that random content would not suit, or nil.
func (f *filler) special(t reflect.Type) any {
	switch t {
	case reflect.TypeFor[Script]():
		if f.wildly(4) {
			return pick(f.Case, slices.Concat(directives, []string{"!empty", "1 2"})...)
		}
		return f.rawText()
	case rawType:
		return pick(f.Case, f.rawText(), f.rawText(), []byte(`{"x":1, "A":[2]}`))
	case numberType:
		if f.wildly(3) {
			return f.Damage([]byte(f.Number()))
		}
		return f.Number()
	case timeType:
		return f.time()
	case reflect.TypeFor[netip.Addr]():
		return netip.AddrFrom4([4]byte{192, 0, 2, byte(f.IntN(4))})
	case reflect.TypeFor[net.IP]():
		return net.IPv4(192, 0, 2, byte(f.IntN(256)))
	case reflect.TypeFor[big.Int]():
		return *big.NewInt(f.integer(64))
	}
	return nil
}

func (c *Case) time() time.Time {
	t := time.Unix(c.Int64N(4e9)-1e9, pick(c, 0, 0, 5e8, 123e6, 1e3, c.Int64N(1e9)))
	offset := pick(c, 0, 3600, -12600, 86340, -30, 3601)
	if c.wildly(3) {
		t = t.AddDate(pick(c, 9000, -3000, 0), 0, 0)
		offset = pick(c, offset, 24*3600, -100*3600)
	}
	return t.In(pick(c, time.UTC, time.FixedZone("Z1", offset)))
}
