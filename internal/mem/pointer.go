package mem

import "unsafe"

// Ptr is the address of a Go value whose type is known from a plan.
type Ptr = unsafe.Pointer

// Addr forgets the type of p.
func Addr[T any](p *T) Ptr { return unsafe.Pointer(p) }

// At gives p a type.
//
// Safety: the value at p has T's layout, pointers included.
func At[T any](p Ptr) *T {
	if checked {
		assertHolds(p, unsafe.Sizeof(*(*T)(p)), unsafe.Alignof(*(*T)(p)))
	}
	return (*T)(p)
}

// Add returns the address of a field or an element.
//
// Safety: the result lies within the object that p points into. The address
// just past its end does not, so loops compute each element from an index.
func Add(p Ptr, offset uintptr) Ptr {
	if checked {
		assertWithinObject(p, offset)
	}
	return unsafe.Add(p, offset)
}

// Span views n bytes at p.
//
// Safety: they lie within one object, and no write changes a pointer among them.
func Span(p Ptr, n int) []byte {
	if checked {
		assert(n >= 0, "the length is negative")
		assertHolds(p, uintptr(n), 1)
	}
	return unsafe.Slice((*byte)(p), n)
}

// Data returns the address of s's first element.
func Data[T any](s []T) Ptr { return unsafe.Pointer(unsafe.SliceData(s)) }

// Range returns b[i:j:j] without a bounds check.
//
// Safety: 0 <= i <= j <= cap(b) and i < cap(b), so that even an empty result
// points into b's array.
func Range(b []byte, i, j int) []byte {
	if checked {
		assertRange(i, 1, cap(b))
		assertRange(i, j-i, cap(b))
	}
	return *(*[]byte)(unsafe.Pointer(&Slice{unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i), j - i, j - i}))
}

// Slice is the header of any slice, as reflect.SliceHeader documents it.
type Slice struct {
	Data     Ptr
	Len, Cap int
}

// Iface is the two words of an empty interface. Data holds a value that is
// shaped like a pointer, and the address of any other.
type Iface struct {
	Type, Data Ptr
}

// Unbox returns the words of v.
func Unbox(v any) Iface { return *(*Iface)(unsafe.Pointer(&v)) }

// Box builds an interface without allocating.
//
// Safety: typ comes from Unbox and data suits it, as Iface describes. A value
// that data points to never changes afterwards.
func Box(typ, data Ptr) any {
	if checked {
		assertBoxable(typ, data)
	}
	return *(*any)(unsafe.Pointer(&Iface{typ, data}))
}

// Rebind returns an interface like v that points to data. That saves a type assertion.
//
// Safety: I is an interface, v holds a pointer, and data points to a value of the same type. If v is nil, the result is not to be used.
func Rebind[I any](v I, data Ptr) I {
	(*Iface)(unsafe.Pointer(&v)).Data = data
	return v
}

// Index returns &s[i] without a bounds check.
//
// Safety: 0 <= i < cap(s).
func Index[T any](s []T, i int) *T {
	if checked {
		assertRange(i, 1, cap(s))
	}
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), uintptr(i)*unsafe.Sizeof(s[0])))
}

// Next returns the address of the element after *p.
//
// Safety: p points into an array, and not at its last element.
func Next[T any](p *T) *T {
	if checked {
		assertHolds(unsafe.Pointer(p), 2*unsafe.Sizeof(*p), unsafe.Alignof(*p))
	}
	return (*T)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p)))
}

// Distance returns how many elements p lies after first.
//
// Safety: both point into one array, of elements that have a size, and p not before first.
func Distance[T any](first, p *T) int {
	if checked {
		bytes := uintptr(unsafe.Pointer(p)) - uintptr(unsafe.Pointer(first))
		assert(int(bytes) >= 0 && unsafe.Sizeof(*p) > 0 && bytes%unsafe.Sizeof(*p) == 0, "the addresses are not those of two elements, in order")
		assertWithinObject(unsafe.Pointer(first), bytes)
	}
	return int((uintptr(unsafe.Pointer(p)) - uintptr(unsafe.Pointer(first))) / unsafe.Sizeof(*p))
}
