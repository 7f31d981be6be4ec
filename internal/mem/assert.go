package mem

import (
	"reflect"
	"unsafe"
)

// The build tag jinkchecked makes the helpers call these. Elsewhere the compiler drops each
// "if checked" before it weighs a helper for inlining.
//
// Only the runtime knows where an object ends, so assertWithinObject needs -d=checkptr as well.

func assert(ok bool, contract string) {
	if !ok {
		panic("mem: broken contract: " + contract)
	}
}

// assertRange checks that i and the n items from there on lie within limit.
func assertRange(i, n, limit int) {
	assert(0 <= i && 0 <= n && n <= limit-i, "an index is out of range")
}

// assertWithinObject checks that p+offset points into the same object as p.
//
//go:noinline
func assertWithinObject(p Ptr, offset uintptr) {
	assert(p != nil, "the address is nil")
	// Unlike unsafe.Add, arithmetic on a uintptr is followed by checkptr.
	assert(unsafe.Pointer(uintptr(p)+offset) != nil, "the address wraps around")
}

// assertHolds checks that a value of this size and alignment fits at p.
func assertHolds(p Ptr, size, align uintptr) {
	assert(uintptr(p)%align == 0, "the address is not aligned for its type")
	if size > 0 {
		assertWithinObject(p, size-1)
	}
}

// assertBoxable checks that data suits an interface of the type typ.
func assertBoxable(typ, data Ptr) {
	assert(typ != nil, "the type is nil")
	t := reflect.TypeOf(*(*any)(unsafe.Pointer(&Iface{Type: typ})))
	switch {
	case Unbox(reflect.Zero(t).Interface()).Data != nil: // it is not shaped like a pointer
		assert(data != nil, "the address is nil")
		assertHolds(data, t.Size(), uintptr(t.Align()))
	case t.Kind() == reflect.Pointer && data != nil:
		assertHolds(data, t.Elem().Size(), uintptr(t.Elem().Align()))
	}
}
