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
func (d *decoder) intoFallback(f *field, p mem.Ptr, name []byte, i int) int {
	p, blocked := d.locate(f, p, i) // the text has been checked, so only a hop can stop it
	if blocked != nil {
		return d.skipBlocked(f, blocked, d.in.Colon(i))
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
	key, value := reflect.ValueOf(d.alloc.Key(name)).Convert(target.Type().Key()), reflect.New(f.node.typ.Type)
	if old := target.MapIndex(key); old.IsValid() {
		value.Elem().Set(old)
	}
	i = f.node.step(d, f.node, value.UnsafePointer(), d.in.Colon(i))
	target.SetMapIndex(key, value.Elem())
	return i
}

// intoRawObject adds the member whose name ends at i to the object in raw.
func (d *decoder) intoRawObject(raw *[]byte, i int) int {
	const space = " \n\r\t"
	name := d.in.Buf[d.in.Top().Name:i]
	if len(*raw) == 0 {
		*raw = append(*raw, '{')
	} else {
		*raw = (*raw)[:len(bytes.TrimRight(*raw, space))]
		open, ok := bytes.CutSuffix(*raw, []byte("}"))
		if !ok {
			if d.raise(&fault{kind: NotObject, start: d.in.Top().Name, end: i, typ: gotype.Raw}) == failed {
				return failed
			}
			return d.skip(d.in.Colon(i))
		}
		*raw = open[:len(bytes.TrimRight(open, space))]
		if n := len(*raw); n == 0 || (*raw)[n-1] != '{' && (*raw)[n-1] != ',' {
			*raw = append(*raw, ',')
		}
	}
	*raw = append(append(*raw, name...), ':')
	i, end := d.in.Value(d.in.Colon(i))
	if end == failed {
		return d.failValue(failed, asValue)
	}
	*raw = append(append(*raw, d.in.Buf[i:end]...), '}')
	return end
}
