package decode

import (
	"bytes"
	"encoding"
	"encoding/json"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// lend returns input that user code may see.
func (d *decoder) lend(b []byte) []byte {
	if d.src&ReadOnly != 0 {
		return bytes.Clone(b)
	}
	return b[:len(b):len(b)]
}

// userValue reads the value for a method or a function. If ok is false, the
// step is over and returns end.
func (d *decoder) userValue(n *node, p mem.Ptr, i int) (start, end int, ok bool) {
	if !d.verify() {
		return 0, failed, false
	}
	if start, end = d.value(i); end == stuck {
		return 0, d.explain(n, p, stuck), false
	}
	return start, end, true
}

func decodeByJSONMethod(d *decoder, n *node, p mem.Ptr, i int) int {
	i, end, ok := d.userValue(n, p, i)
	if !ok {
		return end
	}
	data := d.lend(d.buf[i:end])
	if option.Classic && n.use&quoted != 0 && data[0] != 'n' {
		if data, _, _ = wire.AppendUnquote(nil, data); len(data) == 0 {
			return d.explain(n, p, i)
		}
	}
	if err := n.typ.Pointer(p).(json.Unmarshaler).UnmarshalJSON(data); err != nil {
		return d.userError(err, n.typ.Type, "UnmarshalJSON method", i, end)
	}
	return end
}

func decodeByFunc(d *decoder, n *node, p mem.Ptr, i int) int {
	i, end, ok := d.userValue(n, p, i)
	if !ok {
		return end
	}
	f := d.cfg.Unmarshalers.List[n.fn]
	if err := f.Unmarshal(d.lend(d.buf[i:end]), n.typ.Pointer(p)); err != nil {
		return d.userError(err, f.Type, "unmarshal function of type func([]byte, T) error", i, end)
	}
	return end
}

const textMethod = "UnmarshalText method"

func decodeByTextMethod(d *decoder, n *node, p mem.Ptr, i int) int {
	if !d.verify() {
		return failed
	}
	if d.at(i) != '"' {
		return d.other(n, p, i)
	}
	text, i, end := d.text(i)
	if end == stuck {
		return d.explain(n, p, i)
	}
	if option.Classic && n.use&quoted != 0 { // it wants a string inside the string
		inner, size, flaws := wire.AppendUnquote(nil, text)
		if flaws != 0 || size != len(text) {
			return d.otherQuoted(n, p, text, i, end)
		}
		text = inner
	}
	if mem.Overlap(text, d.tmp) {
		text = bytes.Clone(text)
	}
	if err := n.typ.Pointer(p).(encoding.TextUnmarshaler).UnmarshalText(d.lend(text)); err != nil {
		return d.userError(err, n.typ.Type, textMethod, i, end)
	}
	return end
}
