package encode

import (
	"strings"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// Marshal returns the encoding of v in a new slice.
func (ps *Plans) Marshal(v any, cfg *option.Config) (out []byte, err error) {
	r := ps.root(v, cfg)
	switch p := mem.Unbox(v).Data; {
	case p == nil:
	case r.byMethod:
		return ps.marshalByMethod(r, v.(stdjson.Marshaler), cfg)
	case r.node.op == opString:
		if out := ps.quotePlain(*mem.At[string](p)); out != nil {
			return out, nil
		}
	}
	e := ps.begin(&forMemory, cfg)
	b := e.run(r, v, e.start(r))
	if e.hasResult() {
		out = clone(b)
	}
	err = e.end(r, b)
	if err == errHandOver {
		return stdMarshal(v, cfg)
	}
	return out, err
}

// quotePlain returns s as JSON if it is short and needs no escape, and otherwise nil.
// Many MarshalJSON methods only pass on such a string, which needs no encoder.
func (ps *Plans) quotePlain(s string) []byte {
	var buf [stepRoom]byte
	if len(s)+2 > len(buf) {
		return nil
	}
	if end := wire.PutPlain(buf[:], 0, s, ps.escape); end > 0 {
		return clone(buf[:end])
	}
	return nil
}

// marshalByMethod is Marshal for a value that encodes itself. Methods often do that to their
// parts, such as a time or a decimal, whose text needs no encoder.
func (ps *Plans) marshalByMethod(r *root, m stdjson.Marshaler, cfg *option.Config) ([]byte, error) {
	text, err := m.MarshalJSON()
	if err == nil && len(text) <= scan.MaxSmall && scan.IsPlainScalar(text) {
		return clone(text), nil
	}
	if err != nil && ps.flags.Has(option.Legacy) {
		if wrapped := r.node.v1MethodError(err); wrapped != nil {
			return nil, wrapped
		}
	}
	e := ps.begin(&forMemory, cfg)
	b := e.methodResult(r.node, e.start(r), text, err)
	if b == nil {
		b = e.partial
	}
	var out []byte
	if e.hasResult() {
		out = clone(b)
	}
	return out, e.end(r, b)
}

func clone(b []byte) []byte {
	made := make([]byte, len(b)) // the compiler joins this with the copy, and so zeroes nothing
	copy(made, b)
	return made
}

// MarshalString returns the encoding of v as a string.
func (ps *Plans) MarshalString(v any, cfg *option.Config) (out string, err error) {
	err = ps.show(v, cfg, func(b []byte) { out = string(b) })
	return out, err
}

// Append appends the encoding of v to dst, or nothing if it fails.
func (ps *Plans) Append(dst []byte, v any, cfg *option.Config) ([]byte, error) {
	out := dst
	if err := ps.show(v, cfg, func(b []byte) { out = append(dst, b...) }); err != nil {
		return dst, err
	}
	return out, nil
}

// show encodes v and passes the result to copyOut, which must neither keep it nor wait.
// After an error v2 passes its partial output, and v1 nothing.
func (ps *Plans) show(v any, cfg *option.Config, copyOut func([]byte)) error {
	r := ps.root(v, cfg)
	e := ps.begin(&forMemory, cfg)
	b := e.run(r, v, e.start(r))
	if e.hasResult() {
		copyOut(b)
	}
	err := e.end(r, b)
	if err == errHandOver {
		b, err = stdMarshal(v, cfg)
		copyOut(b)
	}
	return err
}

// Borrow returns the encoding of v in a buffer that is in proportion to it, so that the
// caller may hold it while a Write waits. The caller gives it back with Return.
func (ps *Plans) Borrow(v any, cfg *option.Config) ([]byte, error) {
	r := ps.root(v, cfg)
	e := ps.begin(&forMemory, cfg)
	text, err := e.endLending(r, e.run(r, v, e.start(r)))
	if err == errHandOver {
		return stdMarshal(v, cfg)
	}
	return text, err
}

// BorrowIndented is Borrow with v1's indentation. If indented is false, the text is
// compact and the caller has to indent it.
func (ps *Plans) BorrowIndented(v any, cfg *option.Config, prefix, indent string) (text []byte, indented bool, err error) {
	r := ps.root(v, cfg)
	if r.node.reach.Has(gotype.Coder) || strings.Trim(prefix, " \t") != "" || strings.Trim(indent, " \t") != "" {
		text, err = ps.Borrow(v, cfg)
		return text, false, err
	}
	e := ps.begin(&forMemory, cfg)
	e.layout.indentForV1(prefix, indent)
	b := e.run(r, v, e.start(r))
	indented = e.layout.spaced
	e.layout.spaced, e.layout.forV1 = false, false
	text, err = e.endLending(r, b)
	if err == errHandOver {
		text, err = stdMarshal(v, cfg)
		return text, false, err
	}
	return text, indented, err
}
