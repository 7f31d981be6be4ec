package patterns

import (
	"errors"
	"math"
	"strings"

	"github.com/jink-json/jink/bench/internal/data"
)

type refuser struct{}

var errRefused = errors.New("refused")

func (refuser) MarshalJSON() ([]byte, error) { return nil, errRefused }

func failingPatterns() []Pattern {
	unwritable := func(name, about string, v any) Pattern {
		return Pattern{Name: name, About: "`Marshal` of " + about, Fails: true, Prepare: onText("", func([]byte) Outcome {
			return Outcome{Err: marshal(v).Err}
		})}
	}
	invalid := func(name, text string) Pattern {
		return Pattern{Name: name, About: "`Unmarshal` of `" + text + "`", Fails: true, Prepare: onText(text, unmarshal[data.User])}
	}
	return []Pattern{
		unwritable("MarshalNaN", "a struct with a NaN", &data.User{Name: "Ada", Balance: math.NaN()}),
		unwritable("MarshalChannel", "a map that holds a channel", map[string]any{"done": make(chan int)}),
		unwritable("MarshalRefused", "a value whose method fails", []refuser{{}}),
		{Name: "NoText", About: "`Unmarshal` of no text", Fails: true, Prepare: onText("", unmarshal[data.User])},
		invalid("BadLiteral", `{"active":True}`),
		invalid("BadNumber", `{"age":1.}`),
		invalid("BadEscape", `{"name":"a\x"}`),
		invalid("BareName", `{id:1}`),
		invalid("TrailingComma", `{"id":1,}`),
		invalid("TrailingText", `{"id":1}}`),
		invalid("FractionForInteger", `{"id":7,"age":1.5}`),
		{Name: "ManyOverflows", About: "20,000 numbers that are too large for their type", Fails: true,
			Prepare: onText("["+strings.Repeat("300,", 19_999)+"300]", unmarshal[[]int8])},
		{Name: "ManyWrongFields", About: "5,000 structs, each with a string for a number", Fails: true,
			Prepare: onText("["+strings.Repeat(`{"id":"7"},`, 4_999)+`{"id":"7"}]`, unmarshal[[]data.User])},
	}
}
