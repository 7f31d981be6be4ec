//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package decode

import (
	"bytes"
	"reflect"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/mem"
)

// intoFallback puts the member whose name ends at i into the struct's embedded
// map or raw value.
func (d *decoder) intoFallback(n *node, p mem.Ptr, name []byte, i int) int {
	f := n.object.fallback
	p, blocked := f.reach(p)
	if blocked != nil {
		return d.skipBlocked(f, blocked, d.colon(i))
	}
	target := reflect.NewAt(f.Type, p).Elem()
	if target.Kind() == reflect.Pointer {
		if target.IsNil() {
			target.Set(reflect.New(f.Type.Elem()))
		}
		target = target.Elem()
	}
	if f.node == nil {
		return d.intoRawObject(mem.At[[]byte](target.Addr().UnsafePointer()), i)
	}
	if target.IsNil() {
		target.Set(reflect.MakeMap(target.Type()))
	}
	key, value := reflect.ValueOf(d.keep(name, i)).Convert(target.Type().Key()), reflect.New(f.node.typ.Type)
	if old := target.MapIndex(key); old.IsValid() {
		value.Elem().Set(old)
	}
	i = f.node.run(d, f.node, value.UnsafePointer(), d.colon(i))
	target.SetMapIndex(key, value.Elem())
	return i
}

// intoRawObject adds the member whose name ends at i to the object in raw.
func (d *decoder) intoRawObject(raw *[]byte, i int) int {
	const space = " \n\r\t"
	name := d.buf[d.Top().Name:i]
	if len(*raw) == 0 {
		*raw = append(*raw, '{')
	} else {
		*raw = (*raw)[:len(bytes.TrimRight(*raw, space))]
		open, ok := bytes.CutSuffix(*raw, []byte("}"))
		if !ok {
			if d.raise(&Fault{Kind: NotObject, start: d.Top().Name, end: i, Type: gotype.Raw}) == failed {
				return failed
			}
			return d.skip(d.colon(i))
		}
		*raw = open[:len(bytes.TrimRight(open, space))]
		if n := len(*raw); n == 0 || (*raw)[n-1] != '{' && (*raw)[n-1] != ',' {
			*raw = append(*raw, ',')
		}
	}
	*raw = append(append(*raw, name...), ':')
	i, end := d.value(d.colon(i))
	if end == failed {
		return d.failValue(failed, asValue)
	}
	*raw = append(append(*raw, d.buf[i:end]...), '}')
	return end
}
