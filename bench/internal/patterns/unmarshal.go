package patterns

import (
	"encoding/json"
	"strings"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

const depth = 9000

var deepLists = strings.Repeat("[", depth) + strings.Repeat("]", depth)

type nestedList []nestedList

func unmarshalPatterns() []Pattern {
	integers := data.Generated("integers", variety, func(r *data.Rand) int { return r.IntN(1e5) })
	var used data.User
	return []Pattern{
		{Name: "UnmarshalInteger", About: "`Unmarshal` of one integer", Prepare: onTexts(integers, unmarshal[int])},
		{Name: "UnmarshalEmpty", About: "`Unmarshal` of `{}`", Prepare: onText("{}", unmarshal[data.User])},
		{Name: "NilMap", About: "A token's claims into a nil `map[string]any`", Prepare: onTexts(claims, unmarshal[map[string]any])},
		{Name: "UsedTarget", About: "Small messages into one struct, never cleared", Prepare: onTexts(users, func(text []byte) Outcome {
			err := lib.Unmarshal(text, &used)
			return Outcome{Value: new(used), Err: err}
		})},
		{Name: "TryEachType", About: "A method that tries a list, a struct, a string and a number in turn", Prepare: onTexts(unions, unmarshal[[]union])},
		{Name: "UnmarshalAlias", About: "Methods that set defaults and call `Unmarshal` on an alias", Prepare: onTexts(families, unmarshal[aliasFamily])},
		{Name: "KindThenValue", About: "`Unmarshal` for one member, then again for all", Prepare: onTexts(users, kindThenValue)},
		{Name: "RawEnvelope", About: "An envelope with a `RawMessage`, then its content", Prepare: onTexts(requests, openEnvelope)},
		{Name: "MapOfRaw", About: "An object into `map[string]RawMessage`", Prepare: onTexts(users, unmarshal[map[string]json.RawMessage])},
		{Name: "IntegerKeys", About: "Up to 70 entries into a `map[int]string`", Prepare: onTexts(wordsByID, unmarshal[map[int]string])},
		{Name: "DeepListsAsAny", About: "Lists nested 9,000 deep, into `any`", Prepare: onText(deepLists, unmarshal[any])},
		{Name: "DeepListsTyped", About: "The same, into a recursive type", Prepare: onText(deepLists, unmarshal[nestedList])},
		{Name: "ValidMessage", About: "`Valid` of a small object", Family: library.V1, Prepare: onTexts(users, func(text []byte) Outcome {
			return Outcome{Value: lib.Valid(text)}
		})},
	}
}

var wordsByID = data.Generated("words by ID", variety, func(r *data.Rand) map[int]string {
	words := map[int]string{}
	for range r.Between(1, 70) {
		words[r.IntN(1e6)] = r.Word()
	}
	return words
})

var claims = data.Generated("claims", variety, func(r *data.Rand) map[string]any {
	issued := r.Time().Unix()
	return map[string]any{
		"iss": "https://login.example/" + r.Word(), "sub": r.Word() + r.Word(), "aud": []string{r.Word()},
		"iat": issued, "exp": issued + 3600, "scope": r.Words(3), "email_verified": r.Bool(),
	}
})

var unions = data.Generated("unions", 32, func(r *data.Rand) []any {
	return data.List(r, 20, func(r *data.Rand) any {
		return []any{[]string{r.Word(), r.Word()}, reference{r.Word()}, r.Word(), r.IntN(1e4)}[r.IntN(4)]
	})
})

type reference struct {
	Target string `json:"$ref"`
}

type union struct {
	list      []string
	reference reference
	name      string
	number    int
}

func (u *union) UnmarshalJSON(text []byte) (err error) {
	for _, target := range [...]any{&u.list, &u.reference, &u.name, &u.number} {
		if err = lib.Unmarshal(text, target); err == nil {
			break
		}
	}
	return err
}

type aliasFamily struct {
	Surname string      `json:"surname"`
	Address string      `json:"address"`
	Members []aliasUser `json:"members"`
}

func (f *aliasFamily) UnmarshalJSON(text []byte) error {
	type plain aliasFamily
	*f = aliasFamily{Address: "unknown"}
	return lib.Unmarshal(text, (*plain)(f))
}

type aliasUser data.User

func (u *aliasUser) UnmarshalJSON(text []byte) error {
	*u = aliasUser{Active: true, Country: "US"}
	return lib.Unmarshal(text, (*data.User)(u))
}

func kindThenValue(text []byte) Outcome {
	var kind struct {
		Country string `json:"country"`
	}
	if err := lib.Unmarshal(text, &kind); err != nil {
		return Outcome{Err: err}
	}
	return unmarshal[data.User](text)
}

// A request is a call of JSON-RPC.
type request[Params any] struct {
	Version string `json:"jsonrpc"`
	ID      int    `json:"id"`
	Method  string `json:"method"`
	Params  Params `json:"params"`
}

var requests = data.Generated("requests", variety, func(r *data.Rand) request[data.Row] {
	return request[data.Row]{"2.0", r.IntN(1e4), r.Pick("rows/add", "rows/replace"), data.NewRow(r)}
})

func openEnvelope(text []byte) Outcome {
	var envelope request[json.RawMessage]
	if err := lib.Unmarshal(text, &envelope); err != nil {
		return Outcome{Err: err}
	}
	return unmarshal[data.Row](envelope.Params)
}
