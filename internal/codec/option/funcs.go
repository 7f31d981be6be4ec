package option

import (
	"fmt"
	"reflect"
	"sync"
)

// Func describes one of a caller's marshal or unmarshal functions. The function
// itself stays among the options of the call's coder, so that all lists of the
// same Funcs can share plans.
type Func struct {
	Type reflect.Type
	// TakesCoder is set for a function that works on a jsontext coder. Only
	// such a one may leave a value to the next.
	TakesCoder bool
}

// Funcs is a list of functions in order of precedence.
type Funcs []Func

// Find returns the indexes of the functions to try on a t.
func (fs Funcs) Find(t reflect.Type) (indexes []int) {
	for i, f := range fs {
		var applies bool
		switch f.Type.Kind() {
		case reflect.Interface:
			applies = reflect.PointerTo(t).Implements(f.Type)
		case reflect.Pointer:
			applies = f.Type.Elem() == t
		default:
			applies = t == f.Type
		}
		if applies {
			if indexes = append(indexes, i); !f.TakesCoder {
				break
			}
		}
	}
	return indexes
}

// TouchAny reports whether a function applies to one of the types that JSON
// takes inside an empty interface.
func (fs Funcs) TouchAny() bool {
	if len(fs) == 0 {
		return false
	}
	for _, sample := range []any{new(any), new(bool), new(string), new(float64), new(map[string]any), new([]any)} {
		if fs.Find(reflect.TypeOf(sample).Elem()) != nil {
			return true
		}
	}
	return false
}

// PlanKey is what a plan depends on besides its type.
type PlanKey struct {
	Flags Flags
	funcs string
}

// Key returns the key of the plans for flags and fs.
func (fs Funcs) Key(flags Flags) PlanKey {
	key := PlanKey{Flags: flags}
	for _, f := range fs {
		key.funcs += fmt.Sprintf("%p %t,", f.Type, f.TakesCoder)
	}
	return key
}

// A PlanCache holds a set of plans for each key. A method can make a new list of functions
// for each value that it meets, so the cache starts afresh when it is full. Plans that are
// in use stay alive through their users. Its zero value is ready.
type PlanCache[P any] struct {
	mu    sync.Mutex
	plans map[PlanKey]*P
}

// Get returns the plans for key, from build if there are none.
func (c *PlanCache[P]) Get(key PlanKey, build func() *P) *P {
	const most = 64
	c.mu.Lock()
	defer c.mu.Unlock()
	if p := c.plans[key]; p != nil {
		return p
	}
	if c.plans == nil || len(c.plans) == most {
		c.plans = map[PlanKey]*P{}
	}
	p := build()
	c.plans[key] = p
	return p
}
