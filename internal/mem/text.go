// Package mem holds every use of package unsafe in jink. Each function is
// small enough to inline and states what its caller must guarantee. With the
// build tag jinkchecked, it asserts as much of that as can be seen at the call.
package mem

import "unsafe"

// Text is JSON text in either of its Go forms.
type Text interface{ ~string | ~[]byte }

// Bytes views text as a byte slice with cap == len, without copying.
//
// Safety: a slice header starts with the two words of a string header. The
// caller must not write to the result.
func Bytes[T Text](text T) []byte {
	s := *(*string)(unsafe.Pointer(&text))
	return *(*[]byte)(unsafe.Pointer(&Slice{unsafe.Pointer(unsafe.StringData(s)), len(s), len(s)}))
}

// String views b as a string, without copying.
//
// Safety: b must not change while the result is in use.
func String(b []byte) string {
	return *(*string)(unsafe.Pointer(&b))
}

// Overlap reports whether a and b share any byte.
//
// Safety: the addresses are only compared, within one expression.
func Overlap(a, b []byte) bool {
	return len(a) > 0 && len(b) > 0 &&
		uintptr(unsafe.Pointer(&a[0])) <= uintptr(unsafe.Pointer(&b[len(b)-1])) &&
		uintptr(unsafe.Pointer(&b[0])) <= uintptr(unsafe.Pointer(&a[len(a)-1]))
}

// StringAt views b[i:i+n] as a string, without copying or a bounds check.
//
// Safety: 0 <= i < i+n <= len(b), and those bytes never change afterwards.
func StringAt(b []byte, i, n int) string {
	if checked {
		assert(n > 0, "the string is empty")
		assertRange(i, n, len(b))
	}
	return *(*string)(unsafe.Pointer(&stringHeader{unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i), n}))
}

// stringHeader is a string, as reflect.StringHeader documents it.
type stringHeader struct {
	data Ptr
	size int
}

// StringHeaderSize is the size of a string's address and length.
const StringHeaderSize = int(unsafe.Sizeof(""))

// InlineString writes at b[i:] the header of the string that the n bytes after that header
// make, and returns its address. The collector does not see the pointer in it, and need not:
// whatever keeps the header alive keeps the bytes alive too.
//
// Safety: b is on the heap, &b[i] is aligned for a pointer, n > 0, and neither part changes afterwards.
func InlineString(b []byte, i, n int) Ptr {
	if checked {
		assert(n > 0, "the string is empty")
		assertRange(i, StringHeaderSize+n, len(b))
	}
	header := At[[2]uintptr](unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))
	header[0] = uintptr(unsafe.Pointer(header)) + uintptr(StringHeaderSize)
	header[1] = uintptr(n)
	return unsafe.Pointer(header)
}
