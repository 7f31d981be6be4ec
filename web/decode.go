package web

import (
	"bytes"
	"net/http"
	"reflect"
	"sync"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// parse decodes a body that is in memory into v.
func (c *config) parse(body []byte, v any) *Error {
	s, e := c.shapeFor(v)
	if e != nil {
		return e
	}
	return c.parseAs(body, s, v)
}

// shapeFor returns the shape of what v points to. It is asked first, so that
// a mistake of the programmer's shows on every request.
func (c *config) shapeFor(v any) (*shape, *Error) {
	p := reflect.ValueOf(v)
	if p.Kind() != reflect.Pointer || p.IsNil() {
		return nil, internalError(&json.InvalidUnmarshalError{Type: reflect.TypeOf(v)})
	}
	s := shapeOf(p.Type().Elem())
	if c.bind && s.tagErr != nil {
		return nil, internalError(s.tagErr)
	}
	return s, nil
}

// parseAs checks body against the limits, decodes it into v, which has the shape s, and validates that.
func (c *config) parseAs(body []byte, s *shape, v any) *Error {
	if int64(len(body)) > c.maxBytes {
		return tooManyBytes(c.maxBytes)
	}
	body = bytes.TrimPrefix(body, []byte("\xef\xbb\xbf"))
	if err := rawjson.Validate(body, rawjson.MaxDepth(c.maxDepth), rawjson.Strict()); err != nil {
		return c.malformed(err, body)
	}
	if exceeds(body, c.maxValues) {
		return tooManyValues(c.maxValues)
	}
	call := c.begin(body)
	if c.bind || s.reaches(mayBind|hasValidate) {
		call.nesting = joinLoan(body)
	}
	if call.nesting.loan == nil && s.reaches(mayBind) {
		call.nesting = newLoan(body)
		defer call.nesting.loan.end()
	}
	e := call.decode(s, v)
	call.report.text.release()
	if e == nil { // an error may refer to it
		call.end()
	}
	return e
}

// exceeds reports whether a valid body has more than limit values.
func exceeds(body []byte, limit int) bool {
	// Every value but the first follows one of these bytes and has one of its
	// own, so few bodies need an exact count.
	if len(body)/2 < limit ||
		bytes.Count(body, []byte{','})+bytes.Count(body, []byte{'['})+bytes.Count(body, []byte{'{'}) < limit {
		return false
	}
	for w := (walk.Walker{Src: body}); limit >= 0 && w.Step(len(body)); {
		if !w.IsName {
			limit--
		}
	}
	return limit < 0
}

// A call is the decoding and validation of one valid body.
type call struct {
	config  *config
	report  report
	nesting nesting
	refused []int // the offsets of the values that a method has refused, or that must not be null

	onFault func(*decode.Report) bool // addFault, bound once
}

// calls holds idle calls. Allocating one takes a tenth of the time for a small body.
var calls sync.Pool

func (c *config) begin(body []byte) *call {
	limit := 1
	if c.bind {
		limit = MaxProblems
	}
	next, ok := calls.Get().(*call)
	if !ok {
		next = new(call)
		next.onFault = next.addFault
	}
	next.config = c
	next.report.text.body = body
	next.report.limit = limit
	return next
}

// end gives c back, with nothing of its body in it.
func (c *call) end() {
	*c = call{onFault: c.onFault}
	calls.Put(c)
}

func (c *call) decode(s *shape, v any) *Error {
	r, status := &c.report, http.StatusBadRequest
	if c.config.bind {
		status = http.StatusUnprocessableEntity
	}
	if c.config.bind && r.text.isNull(rootNode) {
		detail := "the body must not be null"
		if joinLoan(r.text.body).isInner { // this body is a part of the client's
			detail = required
		}
		r.addWithin(rootNode, nil, Problem{Detail: detail})
		return r.asError(status)
	}
	target := reflect.ValueOf(v).Elem()
	// The engine decodes into a pointer that it finds in an interface.
	mayHoldPointers := s.reaches(isInterface) && !target.IsZero()

	c.fill(v)
	c.checkHidden(s, rootNode, false)
	if c.config.bind && len(r.problems) == 0 {
		c.checkLosses(target, s)
	}
	if e := r.asError(status); e != nil {
		return e
	}
	if e := c.validate(target, s, mayHoldPointers); e != nil {
		return e
	}
	if c.nesting.isInner && c.config.bind {
		c.nesting.commit(s, r.text.start(rootNode))
	}
	return nil
}

// fill has the engine decode the body into v, and reports its faults.
func (c *call) fill(v any) {
	text, source := c.report.text.body, decode.ReadOnly
	if c.nesting.loan != nil {
		text, source = c.nesting.lent, 0
		c.report.text.body = c.nesting.original // the index needs text that no method can have changed
	}
	engine := engineFor(c.config.flags)
	err := engine.plans.Inspect(text, v, engine.config, source, c.onFault)
	if err != nil {
		c.report.fatal = err
	}
}

// An engine is the decoder for one set of flags.
type engine struct {
	config *option.Config
	plans  *decode.Plans
}

var engines sync.Map // option.Flags to *engine

func engineFor(flags option.Flags) *engine {
	if e, ok := engines.Load(flags); ok {
		return e.(*engine)
	}
	var required func(reflect.StructField) bool
	if flags.Has(option.Lossless) {
		required = isRequired
	}
	config := option.ForV1(flags)
	e, _ := engines.LoadOrStore(flags, &engine{config, decode.NewPlans(config, required)})
	return e.(*engine)
}
