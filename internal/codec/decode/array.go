package decode

import (
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
)

func decodeArray(d *decoder, n *node, p mem.Ptr, start int) int {
	if d.in.At(start) != '[' {
		return decodeNull(d, n, p, start)
	}
	if !d.in.CanEnter() {
		return d.mismatch(n, p, start)
	}
	d.in.EnterArray()
	elem, count, hadError := n.elem, 0, d.call.err != nil
	i, more := d.in.First(start, ']')
	for ; more; count++ {
		d.in.Top().Count = count
		if count < n.length {
			item := mem.Add(p, uintptr(count)*elem.size)
			if !d.has(option.LegacyMerge) {
				elem.zero(item)
			}
			i = elem.step(d, elem, item, i)
		} else {
			i = d.skip(i)
		}
		if i == failed {
			return failed
		}
		if d.in.IsBareComma(i) {
			i++
		} else {
			i, more = d.in.Next(i, ']')
		}
	}
	for k := count; k < n.length; k++ {
		elem.zero(mem.Add(p, uintptr(k)*elem.size))
	}
	if count == n.length || d.has(option.AnyArrayLength) {
		return i
	}
	f := fault{kind: TooMany, start: i - 1, end: i, typ: n.typ.Type}
	if count < n.length {
		f.kind = TooFew
	}
	if d.call.inspection != nil { // the standard library blames the closing bracket
		f.start = start
	} else if !hadError { // and v1 reports the length in place of any error of an element
		d.call.err = nil
	}
	return d.raise(&f)
}
