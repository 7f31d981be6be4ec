package encode

import (
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// stringMap writes a small map[string]string, such as labels or headers, unless it is unusual.
// The keys of those often vary too much for a shape. Its entries wait on the stack.
func stringMap(e *encoder, n *node, p mem.Ptr, b []byte) (_ []byte, ok bool) {
	const most = 32
	m := *mem.At[map[string]string](p)
	if len(m) == 0 || len(m) > most || e.deep() {
		return nil, false
	}
	var names, values [most]string
	var space [2 * most]uint64
	count, size := 0, 0
	for names[count], values[count] = range m {
		size += len(names[count]) + len(values[count]) + len(`"":"",`)
		space[count] = uint64(count)
		count++
	}
	if len(b)+size > e.limit {
		return nil, false
	}
	o := order{space[:count], most - 1}
	if n.table.sorted && count > 1 {
		o.sort(space[most:], names[:count])
	}
	// Nothing is flushed from here on, so giving up leaves no trace.
	b = append(b, '{')
	for k := range count {
		name, value := names[o.index(k)], values[o.index(k)]
		if e.layout.spaced {
			b = e.layout.formatter.BeforeItem(b, e.trail.Depth+1)
		} else if cap(b)-len(b) >= len(name)+len(value)+len(`"":"",`) {
			if i := wire.PutPlain(b, len(b), name, e.escape); i > 0 {
				mem.Store8(b, i, ':')
				i = wire.PutPlain(b, i+1, value, e.escape)
				if i > 0 {
					b = comma(b, i)
					continue
				}
			}
		}
		b = e.quote(b, name)
		if b != nil {
			b = e.quote(e.colon(b), value)
		}
		if b == nil {
			return nil, false
		}
		b = append(b, ',')
	}
	e.trail.Depth++
	return e.leave(b, '}'), true
}
