package decode

import (
	"bytes"
	"encoding"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// lend returns d.buf[i:end] for user code, which is never shown the padded copy:
// some methods keep what they get.
func (d *decoder) lend(i, end int) []byte {
	switch {
	case d.src&ReadOnly != 0 || !d.drops && d.input == nil:
		return d.copyOf(d.buf[i:end], end)
	case !d.drops:
		return d.input[i:end:end]
	}
	return d.buf[i:end:end]
}

// copyOf returns a copy of text, which ends at position i.
func (d *decoder) copyOf(text []byte, i int) []byte {
	if len(text) == 0 || len(text) > maxCarve/4 && d.arena == nil {
		return bytes.Clone(text)
	}
	return mem.Bytes(d.keep(text, i))
}

// userValue reads the value for a method. If ok is false, the step is over and returns end.
func (d *decoder) userValue(n *node, p mem.Ptr, i int) (start, end int, ok bool) {
	if !d.checkFrom(i) {
		return 0, failed, false
	}
	if start, end = d.value(i); end == failed {
		return 0, d.explain(n, p, failed), false
	}
	d.wholeEnd = d.in.Base + int64(end)
	return start, end, true
}

func decodeByJSONMethod(d *decoder, n *node, p mem.Ptr, i int) int {
	i, end, ok := d.userValue(n, p, i)
	if !ok {
		return end
	}
	return d.callJSONMethod(n, p, d.lend(i, end), i, end)
}

// callJSONMethod passes data, which stands for the value from start to end.
func (d *decoder) callJSONMethod(n *node, p mem.Ptr, data []byte, start, end int) int {
	if err := n.typ.Pointer(p).(stdjson.Unmarshaler).UnmarshalJSON(data); err != nil {
		return d.failMethod(n, "UnmarshalJSON", err, start, end)
	}
	return end
}

func decodeByTextMethod(d *decoder, n *node, p mem.Ptr, i int) int {
	if !d.checkFrom(i) {
		return failed
	}
	if d.at(i) != '"' {
		return d.other(n, p, i)
	}
	text, i, end := d.text(i)
	switch {
	case end == failed:
		return d.explain(n, p, i)
	case mem.Overlap(text, d.tmp):
		text = d.copyOf(text, end)
	default:
		text = d.lend(i+1, i+1+len(text))
	}
	return d.callTextMethod(n, p, text, i, end)
}

const textMethod = "UnmarshalText"

func (d *decoder) callTextMethod(n *node, p mem.Ptr, text []byte, start, end int) int {
	if err := n.typ.Pointer(p).(encoding.TextUnmarshaler).UnmarshalText(text); err != nil {
		return d.failMethod(n, textMethod, err, start, end)
	}
	return end
}

func (d *decoder) failMethod(n *node, method string, err error, start, end int) int {
	return d.raise(&Fault{Kind: UserError, start: start, end: end, Type: n.typ.Type, Err: err, method: method})
}
