package difftest

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"encoding/json"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Input returns JSON text that fits the case's type, nearly fits it, or is damaged.
func (c *Case) Input() []byte {
	if c.given != nil {
		return c.given
	}
	text := c.ValidInput()
	if c.OneIn(5) {
		text = c.Damage(text)
	}
	if c.OneIn(12) { // the decoder copies short inputs, and reads long ones in place
		return append(bytes.Repeat([]byte{' '}, 4000+c.IntN(200)), text...)
	}
	return text
}

// ValidInput returns undamaged JSON text that fits the case's type or nearly fits it. Its
// white space is random, or follows one layout, as a decoder that predicts names expects.
func (c *Case) ValidInput() []byte {
	w := inputWriter{Case: c, sloppiness: pick(c, 0, 0, 0, 20, 5), budget: 300}
	w.out = c.AppendSpace([]byte{})
	w.value(c.Type, false, 0)
	if c.OneIn(2) {
		w.out = pick(c, layouts...).apply(w.out)
	}
	return c.AppendSpace(w.out)
}

// WithSyntaxErrors returns valid text as it is, and then broken at its end, near its end, and anywhere.
func (c *Case) WithSyntaxErrors(text []byte) [][]byte {
	last, late := len(bytes.TrimSpace(text))-1, len(text)-c.IntN(len(text)/4+1)
	return [][]byte{text, append(slices.Clip(text), '!'), bytes.TrimSpace(text)[:last], slices.Concat(text[:late], []byte{0}, text[late:]), c.Damage(text)}
}

// Stream returns several inputs in a row, bare or inside an array or an object.
func (c *Case) Stream() []byte {
	if c.given != nil {
		return c.given
	}
	values := make([]string, 1+c.IntN(3))
	for i := range values {
		values[i] = string(pick(c, c.Input, c.Input, func() []byte { return c.JSON(2) })())
	}
	switch c.IntN(4) {
	case 0:
		return []byte("[ " + strings.Join(values, " , ") + "]\n")
	case 1:
		return []byte(`{"k" : ` + strings.Join(values, `,"k":`) + "} 1")
	}
	return []byte(strings.Join(values, pick(c, "\n", " ", "")))
}

// Document returns JSON text of no type, valid or damaged.
func (c *Case) Document() []byte {
	if c.given != nil {
		return c.given
	}
	text := c.JSON(c.IntN(6))
	if c.OneIn(3) {
		return c.Damage(text)
	}
	return text
}

type inputWriter struct {
	*Case
	out        []byte
	sloppiness int // one choice in this many does not fit the type; zero for none
	budget     int
}

func (w *inputWriter) slips() bool        { return w.sloppiness > 0 && w.OneIn(w.sloppiness) }
func (w *inputWriter) raw(text string)    { w.out = append(w.out, text...) }
func (w *inputWriter) quoted(text string) { w.out = w.AppendString(w.out, text) }
func (w *inputWriter) mark(c byte)        { w.out = w.AppendSpace(append(w.AppendSpace(w.out), c)) }

func (w *inputWriter) list(brackets string, n int, item func(i int)) {
	w.out = w.AppendSpace(append(w.out, brackets[0]))
	for i := range n {
		if i > 0 {
			w.mark(',')
		}
		item(i)
	}
	w.out = append(w.AppendSpace(w.out), brackets[1])
}

func (w *inputWriter) value(t reflect.Type, stringified bool, depth int) {
	w.budget--
	switch {
	case depth > 7 || w.budget < 0 || w.OneIn(14):
		w.raw("null")
	case w.slips():
		w.out = w.AppendValue(w.out, w.IntN(3))
	case t.Kind() == reflect.Pointer:
		w.value(t.Elem(), stringified, depth+1)
	case stringified || w.slips():
		start := len(w.out)
		w.value(t, false, depth+1)
		text := string(w.out[start:])
		if w.slips() {
			text = pick(w.Case, "", " ", "+", "0", "-") + text + pick(w.Case, "", " ", "x")
		}
		w.out = w.out[:start]
		w.quoted(text)
	default:
		if !w.special(t) {
			w.byKind(t, depth)
		}
	}
}

// special writes input for a type that decodes itself, and reports whether t is one.
func (w *inputWriter) special(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	switch {
	case t == numberType:
		w.raw(w.Number())
	case t == reflect.TypeFor[big.Int]():
		w.raw(strconv.FormatInt(w.integer(64), 10))
	case t == reflect.TypeFor[Reentrant]():
		w.value(reflect.TypeFor[Pair](), false, 0)
	case t.Kind() == reflect.Struct && strings.HasPrefix(t.Name(), "Optional["):
		w.value(t.Field(0).Type, false, w.IntN(3))
	case t.Name() == "Ordered" || t.Name() == "Union" || t.Name() == "Picky":
		w.value(pick(w.Case, reflect.TypeFor[Pair](), reflect.TypeFor[map[string]any](), reflect.TypeFor[int]()), false, 2)
	case t == timeType || t == reflect.TypeFor[HasTime]():
		w.quoted(w.textFor(timeType))
	case p.Implements(reflect.TypeFor[json.Unmarshaler]()) || t.Kind() == reflect.Struct && slices.Contains(coderTypes, t):
		if w.wildly(4) {
			w.raw(`"` + pick(w.Case, directives...) + `"`)
		} else {
			w.out = w.AppendValue(w.out, w.IntN(3))
		}
	case p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		w.quoted(w.textFor(t))
	default:
		return false
	}
	return true
}

var oddTimes = []string{
	"2000-01-01T1:02:03Z", "2000-01-01T01:02:03,5Z", "2000-01-01T01:02:03+24:00", "2000-01-01T01:02:03-00:60", "2000-02-30T00:00:00Z", "2000-01-01t00:00:00z",
	"2000-01-01T23:59:60Z", "2000-01-01T00:00:00.1234567891Z", "2000-01-01T00:00:00.Z", "2000-01-01T00:00:00+00:00", "0000-01-01T00:00:00Z", "2000-01-01", "",
}

// textFor returns the text form of a t, as a name or a string holds it.
func (w *inputWriter) textFor(t reflect.Type) string {
	switch {
	case t == timeType && w.OneIn(8):
		return pick(w.Case, oddTimes...)
	case t == timeType:
		return w.time().Format(time.RFC3339Nano)
	case t == reflect.TypeFor[netip.Addr]() || t == reflect.TypeFor[net.IP]():
		return "192.0.2." + strconv.Itoa(w.IntN(4))
	case w.OneIn(2):
		return pick(w.Case, commonKeys...)
	}
	return w.text()
}

// scalar returns a number or a boolean that suits t, or "" if t is neither.
func (w *inputWriter) scalar(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return pick(w.Case, "true", "false")
	case zero.CanFloat() || t == numberType || (zero.CanInt() || zero.CanUint()) && w.sloppiness > 0 && w.OneIn(4):
		return w.Number()
	case zero.CanInt():
		return strconv.FormatInt(w.integer(t.Bits()), 10)
	case zero.CanUint():
		return strconv.FormatUint(uint64(w.integer(t.Bits()))<<(64-t.Bits())>>(64-t.Bits()), 10)
	}
	return ""
}

func (w *inputWriter) byKind(t reflect.Type, depth int) {
	switch t.Kind() {
	case reflect.String:
		w.out = w.AppendText(w.out)
	case reflect.Struct:
		w.object(t, depth)
	case reflect.Map:
		w.entries(t, depth)
	case reflect.Slice, reflect.Array:
		n := w.length()
		if t.Kind() == reflect.Array && !w.OneIn(8) {
			n = t.Len()
		}
		if t.Elem().Kind() == reflect.Uint8 && !w.OneIn(4) {
			w.base64(n)
		} else {
			w.list("[]", n, func(int) { w.value(t.Elem(), false, depth+1) })
		}
	case reflect.Interface:
		if w.OneIn(3) {
			w.value(pick(w.Case, dynamicTypes...), false, depth+1)
		} else {
			w.out = w.AppendValue(w.out, w.IntN(4))
		}
	default:
		if text := w.scalar(t); text != "" {
			w.raw(text)
		} else {
			w.out = w.AppendValue(w.out, 1)
		}
	}
}

func (w *inputWriter) base64(n int) {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(w.Uint32())
	}
	text := base64.StdEncoding.EncodeToString(data)
	if w.OneIn(6) {
		i := w.IntN(len(text) + 1)
		text = text[:i] + pick(w.Case, "\n", "\r\n", "=", "-", " ", "B") + text[min(len(text), i+w.IntN(2)):]
	}
	w.quoted(text)
}

func (w *inputWriter) entries(t reflect.Type, depth int) {
	var names []string
	for range w.length() {
		name := w.scalar(t.Key())
		switch {
		case name == "" || w.slips():
			name = w.textFor(t.Key())
		case w.slips():
			name = pick(w.Case, "0", "+", " ", "-") + name
		}
		if !slices.Contains(names, name) || w.Flawed || w.slips() {
			names = append(names, name)
		}
	}
	w.list("{}", len(names), func(i int) {
		w.quoted(names[i])
		w.mark(':')
		w.value(t.Elem(), false, depth+1)
	})
}

// members lists the fields of t and of the structs it embeds, shadowed ones too.
func members(t reflect.Type, depth int) (fields []reflect.StructField) {
	for f := range t.Fields() {
		inner, tag := f.Type, f.Tag.Get("json")
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct && (f.Anonymous && tag == "" || tag == ",embed") && depth < 3 {
			fields = append(fields, members(inner, depth+1)...)
		} else {
			fields = append(fields, f)
		}
	}
	return fields
}

// object writes members mostly in the order of the fields, as a decoder that predicts names expects them.
func (w *inputWriter) object(t reflect.Type, depth int) {
	var fields []reflect.StructField
	dropping := pick(w.Case, 2, 8, 1000, 1000)
	for _, f := range members(t, 0) {
		again := slices.ContainsFunc(fields, func(g reflect.StructField) bool { return jsonName(g) == jsonName(f) })
		if !w.OneIn(dropping) && (!again || w.Flawed) {
			fields = append(fields, f)
		}
	}
	for range pick(w.Case, 0, 0, 0, 1, 2) {
		extra := reflect.StructField{Name: w.textFor(anyType), Type: anyType}
		if len(fields) > 0 && (w.Flawed || w.sloppiness > 0) && w.OneIn(2) {
			extra = pick(w.Case, fields...)
		}
		fields = slices.Insert(fields, w.IntN(len(fields)+1), extra)
	}
	if w.OneIn(4) {
		w.Shuffle(len(fields), reflect.Swapper(fields))
	}
	w.list("{}", len(fields), func(i int) {
		w.quoted(w.spell(jsonName(fields[i])))
		w.mark(':')
		w.value(fields[i].Type, strings.Contains(fields[i].Tag.Get("json"), ",string"), depth+1)
	})
}

var (
	toLookalikes    = strings.NewReplacer("k", "\u212a", "K", "\u212a", "s", "ſ", "S", "ſ", "ſ", "s", "\u212a", "k")
	otherDelimiters = strings.NewReplacer("_", "", "-", "_")
)

// spell returns name, or now and then one that is close to it.
func (w *inputWriter) spell(name string) string {
	if name == "" || !w.OneIn(8) {
		return name
	}
	runes := []rune(name)
	i := w.IntN(len(runes))
	before, after := string(runes[:i]), string(runes[i+1:])
	return pick(w.Case, strings.ToUpper(name), strings.ToLower(name), strings.ToUpper(name), toLookalikes.Replace(name), otherDelimiters.Replace(name),
		before+"_"+string(runes[i:]), before+string(runes[i]^0x20)+after, before+"q"+after, before, name+"x", name+"\x00")
}
