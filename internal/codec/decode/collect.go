package decode

import (
	"reflect"
	"strconv"
	"sync"

	"github.com/jink-json/jink/internal/codec/gotype"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// A Finding is a Fault with its place, as Collect reports it.
type Finding struct {
	Kind FaultKind
	// Offset is where the value starts. For DuplicateName it is where the name
	// does, and for a member that is absent, its object.
	Offset  int
	Pointer string
	Cut     bool         // Pointer is that of an ancestor, to keep within Limits.Pointer
	Type    reflect.Type // as in Fault; it may be nil
	Quoted  bool         // the field is tagged ",string"
	InName  bool         // it is the member's name that does not fit Type, a map's key
	// Err is a method's error, or the standard library's. Only the first finding
	// is likely to have the latter, since each costs a call of that library.
	Err error
	// ErrBase is the offset from which any position in a method's error counts.
	ErrBase int
}

// Limits bound what Collect returns.
type Limits struct {
	Findings int // decoding stops at this many
	Pointer  int // bytes in each
}

type collector struct {
	Limits
	findings []Finding
	// The fields that the last struct to end has had. See required.go.
	seen  uint64
	extra extras
}

var collectors = sync.Pool{New: func() any { return new(collector) }}

// Collect is Unmarshal for v1's flags that goes on after each fault and returns them
// all. data must be Checked, and v a pointer that is not nil. User code gets copies of data.
//
// The error is that of a fault in the program, such as a method that misuses its coder.
func (ps *Plans) Collect(data []byte, v any, cfg *option.Config, limits Limits) ([]Finding, error) {
	// No call is handed over whole, as that would give one error and no place for it.
	// Single values are, where they have to be.
	target, p := ps.root(v, cfg), mem.Unbox(v).Data
	if target == nil || p == nil {
		return nil, stdUnmarshal([]byte("null"), v, cfg)
	}
	c, d := collectors.Get().(*collector), ps.begin(cfg, target)
	c.Limits, d.collector = limits, c
	d.setInput(data, Checked|ReadOnly)
	d.firstValue(p)
	findings := c.findings
	*c, d.collector = collector{}, nil
	collectors.Put(c)
	return findings, d.end()
}

// collect is raise for Collect.
func (d *decoder) collect(f *Fault) int {
	c := d.collector
	if len(c.findings) >= c.Findings {
		return failed
	}
	if f.Kind <= Trailing || f.Kind == Cycle || f.start >= len(d.buf) {
		return d.word(f) // the text is valid, so it is not to blame
	}
	found := Finding{Kind: f.Kind, Offset: f.start, Type: f.Type, InName: d.inName, Err: f.Err, ErrBase: f.start}
	end := d.valueEnd(f.start)
	next := end
	switch f.Kind {
	case Mismatch:
		found.Quoted = f.node.use&quoted != 0
		if d.mayFit(f) || len(c.findings) == 0 && end-f.start <= maxWorded {
			if found.Err = d.stdError(f); found.Err == nil {
				return c.unlessFull(end)
			}
		}
	case UnknownName, NilEmbedded:
		if len(c.findings) == 0 {
			found.Err = d.stdError(f)
		}
		if next = f.start; f.Kind == UnknownName { // in both, the caller skips the value
			next, found.Offset = end, d.colon(end)
		}
	case DuplicateName:
		next = d.valueEnd(d.colon(end))
	}
	if f.node != nil && f.node.next != nil { // the method read from a coder, which counts from the start
		found.Kind, found.ErrBase = UserError, 0
		d.dropCoder()
	}
	if d.inName {
		found.Offset = d.colon(end)
	}
	found.Pointer, found.Cut = d.pointerWithin(c.Pointer)
	c.findings = append(c.findings, found)
	d.faults++
	return c.unlessFull(next)
}

// maxWorded is the size of value above which the standard library, which reads it
// slowly, is not asked merely for its error.
const maxWorded = 1 << 10

func (c *collector) unlessFull(i int) int {
	if len(c.findings) >= c.Findings {
		return failed
	}
	return i
}

func (d *decoder) valueEnd(i int) int { return i + scan.SkipValid(d.buf[i:]) }

// mayFit reports whether the standard library could take a value that its step
// has not. Steps leave to it the rare forms of quoted text, and without the
// bridge every method that takes a coder.
func (d *decoder) mayFit(f *Fault) bool {
	n := f.node
	return d.inName || n.use&quoted != 0 && d.at(f.start)|0x20 != '{' || n.reach.Has(gotype.Coder|gotype.Format)
}

// stdError returns the standard library's error for f without ending the call.
// It is nil if that library has decoded the value.
func (d *decoder) stdError(f *Fault) error {
	stopped := d.word(f) == failed
	err := d.err
	if d.err = nil; stopped {
		d.dropCoder()
	}
	return err
}

// dropCoder lets go of a coder that an error may have left in the middle of a
// value. The next one is shown the whole trail.
func (d *decoder) dropCoder() {
	if option.Classic {
		return
	}
	d.reset()
	for depth := range min(d.Depth+1, len(d.Levels)) {
		d.Levels[depth].Shown = 0
	}
}

// pointerWithin returns the pointer of the current value, or of its nearest ancestor
// that has one of at most limit bytes. Its work is bounded however long the names are.
func (d *decoder) pointerWithin(limit int) (_ string, cut bool) {
	const longestEscape = len(`\u0000`)
	var pointer, name []byte
	for depth := 1; depth <= d.Depth; depth++ {
		parent := len(pointer)
		var flaws wire.Flaw
		if level := d.Levels[depth]; level.Name == trail.Array {
			pointer = strconv.AppendInt(append(pointer, '/'), int64(level.Count), 10)
		} else if level.Name >= 0 {
			name, _, flaws = wire.AppendUnquote(name[:0], d.buf[level.Name:min(level.Name+longestEscape*limit, len(d.buf))])
			pointer = trail.AppendToken(pointer, name)
		}
		if len(pointer) > limit || flaws&wire.Truncated != 0 {
			return string(pointer[:parent]), true
		}
	}
	return string(pointer), false
}
