package gotype

import (
	"math"
	"math/bits"
	"reflect"

	"github.com/jink-json/jink/internal/mem"
)

// fewPointers is how many pointers are cheaper to write one by one than through reflect.
const fewPointers = 24

// layout says where the pointers in a type are.
type layout struct {
	size     uintptr
	pointers []uint32 // their offsets, if there are at most fewPointers
	few      int      // how many values have at most fewPointers between them
}

func layoutOf(t reflect.Type) layout {
	l := layout{size: t.Size()}
	if l.collect(t, 0) {
		if l.few = math.MaxInt; len(l.pointers) > 0 {
			l.few = fewPointers / len(l.pointers)
		}
	}
	return l
}

// collect adds the pointers of the t at offset, unless they are too many.
func (l *layout) collect(t reflect.Type, offset uintptr) bool {
	const word = bits.UintSize / 8
	switch kind := t.Kind(); {
	case !HasPointers(t):
	case offset > math.MaxUint16:
		return false
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); !l.collect(f.Type, offset+f.Offset) {
				return false
			}
		}
	case kind == reflect.Array:
		for i := range t.Len() {
			if !l.collect(t.Elem(), offset+uintptr(i)*t.Elem().Size()) {
				return false
			}
		}
	case kind == reflect.Interface:
		l.pointers = append(l.pointers, uint32(offset), uint32(offset+word))
	default:
		l.pointers = append(l.pointers, uint32(offset))
	}
	return len(l.pointers) <= fewPointers
}

// copy copies n <= l.few values, or clears them if src is nil. Pointers are written as
// pointers first, for the collector, so writing all the bytes then changes none of them.
func (l *layout) copy(dst, src mem.Ptr, n int) {
	size := uintptr(n) * l.size
	for _, first := range l.pointers {
		for at := uintptr(first); at < size; at += l.size {
			var p mem.Ptr
			if src != nil {
				p = *mem.At[mem.Ptr](mem.Add(src, at))
			}
			*mem.At[mem.Ptr](mem.Add(dst, at)) = p
		}
	}
	if src == nil {
		clear(mem.Span(dst, int(size)))
	} else {
		copy(mem.Span(dst, int(size)), mem.Span(src, int(size)))
	}
}
