package web

import (
	"net/http"

	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/walk"
)

// duplicates lists the repeated names of a body that is otherwise valid. Validation stops at the first.
func duplicates(body []byte, cause error) *Error {
	r := report{text: outline{body: body}, limit: MaxProblems, causes: []error{cause}}
	var pool nameset.Pool
	var open []*nameset.Set // the names so far, by depth
	for w := (walk.Walker{Src: body}); !r.full() && w.Step(len(body)); {
		if !w.IsName {
			continue
		}
		depth := len(w.Levels)
		for len(open) <= depth {
			open = append(open, nil)
		}
		if w.Levels[depth-1].Index == 0 {
			pool.Return(open[depth])
			open[depth] = pool.Take()
		}
		if name, _ := walk.Unquote(body, w.Start); open[depth].Add(mem.Bytes(name)) {
			continue
		}
		pointer := w.Pointer(depth)
		r.add(Problem{Detail: duplicateName, Pointer: pointer}, w.Start)
		if len(pointer) > 16*maxPointer {
			break // each further one could cost as much as the whole body
		}
	}
	return r.asError(http.StatusBadRequest)
}
