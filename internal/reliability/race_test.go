//go:build race

package reliability

import (
	"bytes"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/jsonptr"
	"github.com/jink-json/jink/rawjson"
)

// A tally has a run of scalars, as the kernels for structs take.
type tally struct {
	Name         string
	Hits, Misses int
	Ratio        float64
	Up           bool
}

var sink int

// races builds calls of jink, each with a plain access to memory that the call uses. The
// writes change nothing, and those to text fall in its middle, which vector code would handle.
func races() map[string]struct{ call, other func() } {
	one, many := &tally{Name: "a", Hits: 1}, make([]tally, 20)
	blob := bytes.Repeat([]byte("x"), 1000)
	doc := []byte(`{"long":["` + string(blob) + `"],"last":1}`)
	out := make([]byte, 2*len(doc))
	inside := func(b []byte) func() { return func() { copy(b[512:], "xxxxxxxxxxxxxxxx") } }
	members := []byte(`{"Name":"a","Hits":1,"Misses":2,"Ratio":0.5,"Up":true}`)
	_ = json.Unmarshal(members, new(tally)) // the plan learns their order
	return map[string]struct{ call, other func() }{
		"Marshal of a field":       {func() { _, _ = json.Marshal(one) }, func() { one.Hits = 1 }},
		"Marshal of a later item":  {func() { _, _ = json.Marshal(many) }, func() { many[10].Name = "" }},
		"Marshal of bytes":         {func() { _, _ = json.Marshal(blob) }, inside(blob)},
		"Marshal of a raw value":   {func() { _, _ = json.Marshal(json.RawMessage(doc)) }, inside(doc)},
		"Unmarshal into a field":   {func() { _ = json.Unmarshal(members, one) }, func() { one.Misses = 2 }},
		"Unmarshal beside a read":  {func() { _ = json.Unmarshal(members, one) }, func() { sink = one.Misses }},
		"Valid":                    {func() { json.Valid(doc) }, inside(doc)},
		"AppendCompact to a slice": {func() { _, _ = rawjson.AppendCompact(out[:0], doc) }, inside(out)},
		"Raw past a value":         {func() { _, _ = jsonptr.Raw(doc, "/last") }, inside(doc)},
	}
}

// A reported race fails the process that has it, so each runs in a child.
func TestRaceDetectorSeesWhatCallsTouch(t *testing.T) {
	const variable = "JINK_TEST_RACE"
	if race, ok := races()[os.Getenv(variable)]; ok {
		runtime.GOMAXPROCS(1) // the detector can miss two accesses at the very same time
		done := make(chan struct{})
		go func() {
			race.other()
			close(done)
		}()
		runtime.Gosched() // lets it go first, which the detector does not take for an order
		race.call()
		<-done
		return
	}
	for name := range races() {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+name, "JINK_KERNEL=", "GORACE=halt_on_error=1")
		if out, _ := child.CombinedOutput(); !strings.Contains(string(out), "DATA RACE") {
			t.Errorf("%s: no race was reported:\n%s", name, out)
		}
	}
}
