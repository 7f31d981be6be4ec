package decode

import (
	"encoding"

	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
)

// A lender has the input for user code, which is never shown the padded copy: some methods keep what they get.
type lender struct {
	text   []byte // the caller's, or nil if that is the buffer itself
	copies bool   // user code must not get that either
}

func (l *lender) reset() {
	if l.text != nil {
		l.text = nil
	}
	l.copies = false
}

// lend returns the text from i to end for user code.
func (d *decoder) lend(i, end int) []byte {
	switch {
	case d.lender.copies:
		return d.alloc.Lend(d.in.Buf[i:end])
	case d.lender.text != nil:
		return d.lender.text[i:end:end]
	}
	return d.in.Buf[i:end:end]
}

// userValue reads the value for a method. If ok is false, the step is over and returns end.
func (d *decoder) userValue(n *node, p mem.Ptr, i int) (start, end int, ok bool) {
	if !d.checkFrom(i) {
		return 0, failed, false
	}
	if start, end = d.in.Value(i); end == failed {
		return 0, d.mismatch(n, p, failed), false
	}
	d.coder.noteWhole(d.in.Offset(end))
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
	m := mem.Rebind(n.asJSON, p)
	if n.asJSON == nil {
		m = n.typ.Pointer(p).(stdjson.Unmarshaler)
	}
	if err := m.UnmarshalJSON(data); err != nil {
		return d.failMethod(n, "UnmarshalJSON", err, start, end)
	}
	return end
}

func decodeByTextMethod(d *decoder, n *node, p mem.Ptr, i int) int {
	if !d.checkFrom(i) {
		return failed
	}
	if d.in.At(i) != '"' {
		return decodeNull(d, n, p, i)
	}
	text, i, end := d.in.Unquote(i)
	switch {
	case end == failed:
		return d.mismatch(n, p, i)
	case d.in.IsUnescaped(text):
		text = d.alloc.Lend(text)
	default:
		text = d.lend(i+1, i+1+len(text))
	}
	return d.callTextMethod(n, p, text, i, end)
}

const textMethod = "UnmarshalText"

func (d *decoder) callTextMethod(n *node, p mem.Ptr, text []byte, start, end int) int {
	m := mem.Rebind(n.asText, p)
	if n.asText == nil {
		m = n.typ.Pointer(p).(encoding.TextUnmarshaler)
	}
	if err := m.UnmarshalText(text); err != nil {
		return d.failMethod(n, textMethod, err, start, end)
	}
	return end
}

func (d *decoder) failMethod(n *node, method string, err error, start, end int) int {
	return d.raise(&fault{kind: UserError, start: start, end: end, typ: n.typ.Type, err: err, method: method})
}
