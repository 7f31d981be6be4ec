package web

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/walk"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
)

// addFault reports what the engine has found, and says whether it should look for more.
func (c *call) addFault(f *decode.Report) bool {
	r := &c.report
	pointer, _ := f.Pointer(maxPointer)
	if f.Kind == decode.UserError || f.Kind == decode.Missing && r.text.body[f.Offset] == 'n' {
		c.refused = append(c.refused, f.Offset)
	}
	if f.Kind == decode.Mismatch && c.config.bind {
		if why := c.whyUndecodable(f); why != "" {
			r.fatal = undecodable(f.Type, pointer, why)
			return false
		}
	}
	switch {
	case f.Kind == decode.NilEmbedded && c.config.bind: // no client could get this member right
		r.fatal = fmt.Errorf("web: %v embeds a pointer to an unexported struct, so %q cannot be set", f.Type, pointer)
	case f.Kind == decode.UserError:
		c.addMethodError(f)
	case f.Kind == decode.DuplicateName:
		r.addDuplicate(pointer, f.Offset)
	default:
		detail := c.describe(f)
		r.causes = append(r.causes, c.cause(f, detail, pointer))
		r.add(Problem{Detail: detail, Pointer: pointer}, f.Offset)
	}
	return !r.full()
}

func (r *report) addDuplicate(pointer string, offset int) {
	r.ambiguous = true
	r.causes = append(r.causes, rawjson.ErrDuplicateName)
	r.add(Problem{Detail: duplicateName, Pointer: pointer}, offset)
}

func (c *call) describe(f *decode.Report) string {
	switch f.Kind {
	case decode.UnknownName:
		return "unknown name"
	case decode.WrongCase:
		return wrongCase(f.Name)
	case decode.Missing:
		return required
	case decode.Rounded:
		return rounded
	case decode.NotFinite:
		return "expected a finite number"
	case decode.TooFew, decode.TooMany:
		return expectedArray(f.Type)
	case decode.Mismatch:
		if !f.InName {
			return mismatch(f.Type, c.valueAt(f.Offset), f.Quoted)
		}
		text := &c.report.text
		return mismatch(f.Type, []byte(text.name(text.at(f.Offset))), false) + " as the name"
	}
	return invalidValue
}

func wrongCase(name string) string { return "the name must be spelled " + strconv.Quote(name) }

func (c *call) valueAt(offset int) []byte {
	body := c.report.text.body
	return body[offset:walk.ValueEnd(body, offset)]
}

// cause returns the error for the server's log. Each of the standard library's costs a call of it, so only the first is one.
func (c *call) cause(f *decode.Report, detail, pointer string) error {
	err := f.Err
	if len(c.report.causes) == 0 {
		err = f.StdError()
	}
	if err != nil {
		return err
	}
	if f.Kind == decode.Mismatch {
		return &json.UnmarshalTypeError{Value: "value", Type: f.Type, Offset: int64(f.Offset), Field: pointer}
	}
	return fmt.Errorf("web: %s at %q (Go type %v)", detail, pointer, f.Type)
}

// addMethodError reports the error of a decoding method. The pointers in it lead on from the method's value.
func (c *call) addMethodError(f *decode.Report) {
	r := &c.report
	r.addCause(f.Err)
	private := describeRefusal(f.Type, f.Err)
	problems := problemsIn(f.Err, nil, private)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](f.Err); ok && len(problems) == 1 && problems[0].Detail == private {
		// A method may well name an interface or a number in an error of its own, but not these.
		if c.config.bind && isChanOrFunc(indirect(e.Type)) {
			r.fatal = f.Err
			return
		}
		problems[0] = describeNested(*e, c.valueAt(f.Offset), f.Offset-f.ErrBase)
	}
	for _, p := range problems {
		if p.Pointer == "" || f.InName {
			p.Pointer, _ = f.Pointer(maxPointer)
			r.add(p, f.Offset)
			continue
		}
		var s *shape
		if f.Type != nil {
			s = shapeOf(f.Type)
		}
		r.addWithin(r.text.at(f.Offset), s, p)
	}
}

// describeNested words e, which a method got from decoding its own value. That value starts at the offset base of e.
func describeNested(e json.UnmarshalTypeError, value []byte, base int) Problem {
	e.Offset -= int64(base)
	at := rawjson.Explain(&e, value)
	if at == nil {
		return Problem{Detail: mismatch(e.Type, value, false)}
	}
	start := int(at.Offset)
	return Problem{Detail: mismatch(e.Type, value[start:walk.ValueEnd(value, start)], false), Pointer: at.Pointer}
}
