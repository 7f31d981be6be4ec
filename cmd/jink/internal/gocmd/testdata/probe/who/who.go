// Package who tells which code served a call, from the stack inside it.
package who

import (
	"fmt"
	"runtime/debug"
	"strings"
)

var last string

// Note looks at the stack of the call under way.
func Note() {
	stack := string(debug.Stack())
	last = "standard"
	if strings.Contains(stack, "Jink_json_") && !strings.Contains(stack, "Jink_std_") {
		last = "jink"
	}
}

// Served prints who served a call, which must reach Note or panic.
func Served(name string, call func()) {
	last = "nobody"
	defer func() {
		if recover() != nil {
			Note()
		}
		fmt.Println(name, last)
	}()
	debug.SetPanicOnFault(true)
	call()
}

// Spy calls Note when it is encoded, decoded or read from.
type Spy struct{}

func (Spy) MarshalJSON() ([]byte, error) { Note(); return []byte("1"), nil }
func (*Spy) UnmarshalJSON([]byte) error  { Note(); return nil }
func (Spy) Read(p []byte) (int, error)   { Note(); return copy(p, "1 "), nil }

// Encode is never called, so the linker should drop it.
func (Spy) Encode(any) error { panic("the linker has kept an unused method") }
