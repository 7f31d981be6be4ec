package alloc

import (
	"math"
	"math/bits"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/mem"
)

// A Type is what is needed to allocate, copy and clear values of one Go type. There is one for each.
type Type struct {
	Size  uintptr
	plain bool // values hold no pointers
	shape shape
	id    int
	typ   reflect.Type

	pointers []uint32 // their offsets, if there are at most fewPointers
	few      int      // how many values have at most fewPointers between them

	sliceTags atomic.Pointer[sliceTags]
	stocks    [chunkSizes]stock
}

// A shape is a layout that several types share, and for which the compiler can allocate.
type shape uint8

const (
	otherShape shape = iota
	byteShape
	uint32Shape
	uint64Shape
	stringShape
	sliceShape
	pointerShape
)

// fewPointers is how many pointers are cheaper to write one by one than through reflect.
const fewPointers = 24

var (
	types     sync.Map // reflect.Type to *Type
	typeCount atomic.Int32
)

// TypeOf returns the Type for t.
func TypeOf(t reflect.Type) *Type {
	if known, ok := types.Load(t); ok {
		return known.(*Type)
	}
	made := &Type{Size: t.Size(), plain: !hasPointers(t), id: int(typeCount.Add(1)), typ: t}
	made.shape = shapeOf(t, made.plain)
	if made.plain {
		made.few = math.MaxInt
	} else if made.listPointers(t, 0) {
		made.few = fewPointers / len(made.pointers)
	}
	made.planStocks()
	known, _ := types.LoadOrStore(t, made)
	return known.(*Type)
}

// Plain reports whether values hold no pointers.
func (t *Type) Plain() bool { return t.plain }

// The types that this package allocates of its own accord. They are made on first use, so importing it costs nothing.
var (
	AnyType    = lazyType[any]()
	byteType   = lazyType[byte]()
	floatType  = lazyType[float64]()
	listType   = lazyType[[]any]()
	stringType = lazyType[string]()
)

func lazyType[T any]() func() *Type {
	var known atomic.Pointer[Type]
	return func() *Type {
		t := known.Load()
		if t == nil {
			t = TypeOf(reflect.TypeFor[T]())
			known.Store(t)
		}
		return t
	}
}

func shapeOf(t reflect.Type, plain bool) shape {
	switch kind := t.Kind(); {
	case plain && t.Size() == 1:
		return byteShape
	case plain && t.Size() == 4:
		return uint32Shape
	case plain && t.Size() == 8:
		return uint64Shape
	case kind == reflect.String:
		return stringShape
	case kind == reflect.Slice:
		return sliceShape
	case kind == reflect.Pointer || kind == reflect.Map:
		return pointerShape
	}
	return otherShape
}

// hasPointers reports whether the collector must see values of type t.
func hasPointers(t reflect.Type) bool {
	switch k := t.Kind(); k {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	default:
		return k > reflect.Complex128
	}
}

// listPointers adds the pointers of the part at offset, and reports whether they are still few.
func (t *Type) listPointers(part reflect.Type, offset uintptr) bool {
	switch kind := part.Kind(); {
	case !hasPointers(part):
	case offset > math.MaxUint16:
		return false
	case kind == reflect.Struct:
		for i := range part.NumField() {
			if f := part.Field(i); !t.listPointers(f.Type, offset+f.Offset) {
				return false
			}
		}
	case kind == reflect.Array:
		for i := range part.Len() {
			if !t.listPointers(part.Elem(), offset+uintptr(i)*part.Elem().Size()) {
				return false
			}
		}
	case kind == reflect.Interface:
		t.pointers = append(t.pointers, uint32(offset), uint32(offset+bits.UintSize/8))
	default:
		t.pointers = append(t.pointers, uint32(offset))
	}
	return len(t.pointers) <= fewPointers
}

// sliceTags are the type words of []T and *[]T. The program may lack those types, and making them takes time.
type sliceTags struct{ slice, pointer mem.Ptr }

func (t *Type) tags() *sliceTags {
	tags := t.sliceTags.Load()
	if tags == nil {
		pointer := reflect.New(reflect.SliceOf(t.typ))
		tags = &sliceTags{mem.Unbox(pointer.Elem().Interface()).Type, mem.Unbox(pointer.Interface()).Type}
		t.sliceTags.Store(tags)
	}
	return tags
}

// sliceAt returns *s as a settable []T.
func (t *Type) sliceAt(s *mem.Slice) reflect.Value {
	return reflect.ValueOf(mem.Box(t.tags().pointer, mem.Addr(s))).Elem()
}

// A mover copies and clears arrays with the collector's knowledge. It has the slice
// headers that reflect needs for that, which would otherwise be allocated each time.
type mover struct{ from, to mem.Slice }

// view returns the n values at data as a []T that lasts until *header changes.
func (t *Type) view(header *mem.Slice, data mem.Ptr, n int) reflect.Value {
	*header = mem.Slice{Data: data, Len: n, Cap: n}
	return reflect.ValueOf(mem.Box(t.tags().slice, mem.Addr(header)))
}

// copy copies n values from src to dst.
func (m *mover) copy(t *Type, dst, src mem.Ptr, n int) {
	if n > t.few {
		reflect.Copy(t.view(&m.to, dst, n), t.view(&m.from, src, n))
		*m = mover{}
		return
	}
	// Pointers are written as pointers first, so writing all the bytes then changes none of them.
	size := uintptr(n) * t.Size
	for _, first := range t.pointers {
		for at := uintptr(first); at < size; at += t.Size {
			*mem.At[mem.Ptr](mem.Add(dst, at)) = *mem.At[mem.Ptr](mem.Add(src, at))
		}
	}
	copy(mem.Span(dst, int(size)), mem.Span(src, int(size)))
}

// clear zeroes n values at p.
func (m *mover) clear(t *Type, p mem.Ptr, n int) {
	if n > t.few {
		t.view(&m.to, p, n).Clear()
		m.to.Data = nil
		return
	}
	size := uintptr(n) * t.Size
	for _, first := range t.pointers {
		for at := uintptr(first); at < size; at += t.Size {
			*mem.At[mem.Ptr](mem.Add(p, at)) = nil
		}
	}
	clear(mem.Span(p, int(size)))
}
