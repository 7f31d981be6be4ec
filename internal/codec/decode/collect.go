package decode

import (
	"reflect"

	"github.com/jink-json/jink/internal/codec/option"
)

// A Finding is a Report with its place.
type Finding struct {
	Kind           FaultKind
	Offset         int
	Pointer        string
	Cut            bool
	Type           reflect.Type
	Quoted, InName bool
	Err            error
	ErrBase        int
}

// Limits bound what Collect returns.
type Limits struct{ Findings, Pointer int }

// Collect returns the faults that Inspect finds.
func (ps *Plans) Collect(data []byte, v any, cfg *option.Config, limits Limits) (findings []Finding, err error) {
	err = ps.Inspect(data, v, cfg, ReadOnly, func(r *Report) bool {
		if len(findings) == 0 {
			r.Err = r.StdError()
		}
		pointer, cut := r.Pointer(limits.Pointer)
		findings = append(findings, Finding{r.Kind, r.Offset, pointer, cut, r.Type, r.Quoted, r.InName, r.Err, r.ErrBase})
		return len(findings) < limits.Findings
	})
	return findings, err
}
