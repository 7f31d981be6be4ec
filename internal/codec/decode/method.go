package decode

import (
	"bytes"
	"encoding"

	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// lend returns d.buf[i:end] for user code, which is never shown the padded copy:
// some methods keep what they get.
func (d *decoder) lend(i, end int) []byte {
	switch {
	case d.src&ReadOnly != 0 || d.r == nil && d.input == nil:
		return bytes.Clone(d.buf[i:end])
	case d.r == nil:
		return d.input[i:end:end]
	}
	return d.buf[i:end:end]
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
	data := d.lend(i, end)
	if option.Classic && n.use&quoted != 0 && data[0] != 'n' {
		if data, _, _ = wire.AppendUnquote(nil, data); len(data) == 0 {
			return d.explain(n, p, i)
		}
	}
	if err := n.typ.Pointer(p).(stdjson.Unmarshaler).UnmarshalJSON(data); err != nil {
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
	if err := f.Unmarshal(d.lend(i, end), n.typ.Pointer(p)); err != nil {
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
		if !isQuoted(text) {
			return d.otherQuoted(n, p, text, i, end)
		}
		text, _, _ = wire.AppendUnquote([]byte{}, text)
	} else if mem.Overlap(text, d.tmp) {
		text = bytes.Clone(text)
	} else {
		text = d.lend(i+1, i+1+len(text))
	}
	if err := n.typ.Pointer(p).(encoding.TextUnmarshaler).UnmarshalText(text); err != nil {
		return d.userError(err, n.typ.Type, textMethod, i, end)
	}
	return end
}
