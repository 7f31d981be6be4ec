package decode

import (
	"math"
	"strconv"

	"github.com/jink-json/jink/internal/alloc"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// fewItems of a container wait on the stack until it ends, where storing them needs no write barrier.
const fewItems = 8

// otherNumbers are the flags under which a number in an interface is not simply a float64.
const otherNumbers = option.UseNumber | option.PreserveInts | option.Lossless

// What the budget of undo.go counts for an item of a list, a member and a map.
const (
	itemBytes   = 32
	memberBytes = 64
	mapBytes    = 320
)

var (
	emptyList any = []any{}
	anyNumber     = &node{op: opFloat64, size: 8}
)

func decodeAny(d *decoder, n *node, p mem.Ptr, i int) int {
	v := mem.At[any](p)
	if *v != nil {
		return n.filled(d, n, p, i)
	}
	*v, i = d.any(i)
	return i
}

// any decodes the value at i into the default types. After a failure it returns
// what had been decoded.
func (d *decoder) any(i int) (any, int) {
	switch c := d.in.At(i); {
	case c == '"':
		text, _, end := d.in.Unquote(i)
		if end != failed {
			return d.alloc.BoxString(alloc.StringTag, text), end
		}
		i = failed
	case wire.IsNumberStart(c):
		if !d.has(otherNumbers) {
			if f, end, ok := wire.ParseFloat64(d.in.Buf, i); ok && d.in.IsFinal(end) && wire.IsFinite(f) {
				return d.alloc.BoxFloat(f), end
			}
		}
	case c == '{':
		if !d.spend(mapBytes, i) {
			return nil, failed
		}
		if d.in.CanEnter() {
			return d.anyObject(i, d.anyNameReading())
		}
	case c == '[':
		if !d.spend(itemBytes, i) {
			return nil, failed
		}
		if d.in.CanEnter() {
			return d.anyArray(i)
		}
	case d.in.Four(i) == wire.Null:
		return nil, i + len("null")
	case d.in.Four(i) == trueWord:
		return true, i + len("true")
	case c == 'f' && d.in.Four(i+1) == falseWord:
		return false, i + len("false")
	}
	return d.anySlow(i)
}

// anySlow handles other numbers than floats, a token at the end of the buffer, and errors.
func (d *decoder) anySlow(i int) (any, int) {
	if c := d.in.At(i); !wire.IsOpener(c) {
		var end int
		i, end = d.in.Value(i)
		switch {
		case end == failed:
		case wire.IsNumberStart(c):
			if v, next := d.anyNumber(i, end); v != nil {
				return v, next
			}
		case !d.in.Trusted: // otherwise a method has edited the text since its check
			return d.any(i)
		}
	}
	v := new(any)
	i = d.mismatch(d.call.plans.any, mem.Addr(v), i)
	return *v, i
}

// anyNumber converts the number from i to end. It returns nil if that is out of range.
func (d *decoder) anyNumber(i, end int) (any, int) {
	text := d.in.Buf[i:end]
	if d.has(option.UseNumber) {
		return d.alloc.BoxString(mem.Unbox(stdjson.Number("")).Type, text), end
	}
	if d.has(option.PreserveInts) && isInteger(text) {
		if n, err := strconv.ParseInt(mem.String(text), 10, 64); err == nil {
			return d.alloc.BoxInt(n), end
		}
	}
	f, _, _ := wire.ParseFloat64(d.in.Buf[:end], i)
	if !wire.IsFinite(f) {
		return nil, end
	}
	if d.has(option.Lossless) && d.call.plans.isRounded(mem.String(text), f) {
		end = d.raise(&fault{kind: Rounded, start: i, end: end, typ: d.call.plans.any.typ.Type})
	}
	return d.alloc.BoxFloat(f), end
}

// isInteger reports whether a number has neither a fraction nor an exponent.
func isInteger(number []byte) bool {
	for _, c := range number {
		if !wire.IsNumberStart(c) {
			return false
		}
	}
	return true
}

// anyArray decodes the array at i, for which the trail has room.
func (d *decoder) anyArray(i int) (any, int) {
	if i < d.in.Safe && !d.has(otherNumbers) && wire.IsNumberStart(mem.Load8(d.in.Buf, d.in.Gap(i+1))) {
		words := &d.numbers.get().words
		if count, end, closed := d.readFloats(anyNumber, mem.Addr(words), len(words), i); closed {
			return d.anyFloats(words[:count]), end + 1
		}
	}
	d.in.EnterArray()
	i, more := d.in.First(i, ']')
	if !more {
		return emptyList, i
	}
	var few [fewItems]any
	count := 0
	for more && count < fewItems {
		d.in.Top().Count = count
		few[count], i = d.any(i)
		count++
		if i == failed {
			more = false
		} else if d.in.IsBareComma(i) {
			i++
		} else {
			i, more = d.in.Next(i, ']')
		}
	}
	if more {
		return d.longAnyArray(&few, i)
	}
	d.charge(uintptr(count) * itemBytes)
	boxed, list := d.alloc.BoxList(count)
	for k := range list {
		list[k] = few[k]
	}
	return boxed, i
}

// longAnyArray goes on at i, after the first few elements.
func (d *decoder) longAnyArray(few *[fewItems]any, i int) (any, int) {
	var rest alloc.List
	var rows rows
	elem := d.call.plans.any.memory
	for more := true; more; i, more = d.in.Next(i, ']') {
		d.in.Top().Count = fewItems + rest.Len
		if !d.spend(itemBytes, i) {
			i = failed
			break
		}
		if rest.Room() == 0 {
			d.alloc.Staging.Extend(&rest, elem)
		}
		if end := d.anyRun(&rest, &rows, i); end != 0 {
			i = end
			d.in.Top().Count = fewItems + rest.Len - 1
			continue
		}
		item := mem.At[any](rest.Next(elem))
		rest.Add(1)
		*item, i = d.any(i)
		if i == failed {
			break
		}
	}
	if d.undo.invalid {
		d.alloc.Staging.Drain(&rest, elem, nil)
		return nil, failed
	}
	boxed, list := d.alloc.BoxList(fewItems + rest.Len)
	copy(list, few[:])
	d.alloc.Staging.Drain(&rest, elem, mem.Addr(&list[fewItems]))
	return boxed, i
}

// anyRun adds to list a run of floats, or of short lists of floats, that starts at i. It returns
// the position after that run, or 0 if there is none.
func (d *decoder) anyRun(list *alloc.List, rows *rows, i int) (end int) {
	c, elem := d.in.At(i), d.call.plans.any.memory
	if c != '[' && !wire.IsNumberStart(c) || d.has(otherNumbers) {
		return 0
	}
	space := d.numbers.get()
	if c == '[' {
		count, from := rows.stage(d, anyNumber, min(list.Room(), kernel.MaxLists), i), 0
		if count == 0 {
			return 0
		}
		for _, total := range space.lists.Totals[:count] {
			*mem.At[any](list.Next(elem)) = d.anyFloats(space.words[from:total])
			list.Add(1)
			from = total
		}
		return space.lists.End + 1
	}
	comma := d.in.SpaceInBuffer(d.in.LastTokenEnd(i))
	if d.in.At(comma) != ',' { // it has left the buffer of a stream
		return 0
	}
	count, end, _ := d.readFloats(anyNumber, mem.Addr(&space.words), min(list.Room(), stagedWords), comma)
	if count == 0 {
		return 0
	}
	for _, bits := range space.words[:count] {
		*mem.At[any](list.Next(elem)) = d.alloc.BoxFloat(math.Float64frombits(bits))
		list.Add(1)
	}
	d.charge(uintptr(count) * itemBytes)
	return end
}

// anyFloats returns a list of the floats with the given bits.
func (d *decoder) anyFloats(words []uint64) any {
	d.charge(uintptr(len(words)+1) * itemBytes)
	boxed, list := d.alloc.BoxList(len(words))
	for k, bits := range words {
		list[k] = d.alloc.BoxFloat(math.Float64frombits(bits))
	}
	return boxed
}
