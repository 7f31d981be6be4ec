package patterns

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
)

// scalars are the tiny values that a method is given.
var scalars = data.Generated("scalars", variety, func(r *data.Rand) any {
	return []any{r.Word(), r.IntN(1e5), r.Price(), r.Bool()}[r.IntN(4)]
})

func decoderPatterns() []Pattern {
	v1 := func(name, about string, prepare func() (Work, error)) Pattern {
		return Pattern{Name: name, About: about, Family: library.V1, Prepare: prepare}
	}
	return []Pattern{
		v1("DecoderPerScalar", "A new `Decoder` for each scalar", onTexts(scalars, decodeOnce[any])),
		v1("DecoderPerMessage", "A new `Decoder` for each small struct", onTexts(users, decodeOnce[data.User])),
		v1("DecodeThenMore", "The same, then `More` to refuse what follows", onTexts(users, decodeThenMore)),
		v1("DecodeThenEOF", "A strict `Decode`, and a second that must give `io.EOF`", onTexts(users, decodeThenEOF)),
		v1("FirstToken", "A new `Decoder` for one `Token`, to learn a value's kind", onTexts(families, firstToken)),
		v1("TokensOfMessage", "Every `Token` of a small object", onTexts(users, countTokens)),
		v1("TokensOfDocument", "Every `Token` of 100 KB", onTexts(rows, countTokens)),
		v1("TokensWithEscapes", "Every `Token` of short strings with escapes and accents",
			onText("["+strings.Repeat(`"Genève","two\nlines","\u003cb\u003e",`, 100)+`""]`, countTokens)),
		v1("ElementByElement", "`Token`, then `More` and `Decode` for each element", onTexts(rows, decodeElements)),
		v1("MemberByMember", "`Token` for each name and `Decode` for its raw value, as ordered maps do", onTexts(families, decodeMembers)),
		v1("DecoderPerLevel", "Methods that each walk their object with a new `Decoder`", onTexts(families, unmarshal[walkedFamily])),
		v1("StreamOfValues", "One `Decoder` for many lines", func() (Work, error) {
			lines, err := data.RowLines(100_000)
			return Work{1, len(lines), func(int) Outcome { return decodeLines(lines) }}, err
		}),
	}
}

func newDecoder(text []byte) library.Decoder { return lib.V1.NewDecoder(bytes.NewReader(text)) }

func decodeOnce[T any](text []byte) Outcome {
	v := new(T)
	return Outcome{Value: v, Err: newDecoder(text).Decode(v)}
}

var errMoreText = errors.New("text after the value")

func decodeThenMore(text []byte) Outcome {
	dec, v := newDecoder(text), new(data.User)
	err := dec.Decode(v)
	if err == nil && dec.More() {
		err = errMoreText
	}
	return Outcome{Value: v, Err: err}
}

func decodeThenEOF(text []byte) Outcome {
	dec, v := newDecoder(text), new(data.User)
	dec.DisallowUnknownFields()
	err := dec.Decode(v)
	if err == nil && dec.Decode(&struct{}{}) != io.EOF {
		err = errMoreText
	}
	return Outcome{Value: v, Err: err}
}

func firstToken(text []byte) Outcome {
	dec := newDecoder(text)
	dec.UseNumber()
	token, err := dec.Token()
	return Outcome{Value: token, Err: err}
}

type tokenTally struct {
	tokens, textBytes int
	sum               float64
}

func countTokens(text []byte) Outcome {
	dec, tally := newDecoder(text), new(tokenTally)
	for {
		token, err := dec.Token()
		if err != nil {
			return Outcome{Value: tally, Err: unlessEOF(err)}
		}
		tally.tokens++
		switch token := token.(type) {
		case string:
			tally.textBytes += len(token)
		case float64:
			tally.sum += token
		}
	}
}

func unlessEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}

// eachItem reads a container's brackets, and calls item while there is more between them.
func eachItem(dec library.Decoder, item func() error) error {
	if _, err := dec.Token(); err != nil {
		return err
	}
	for dec.More() {
		if err := item(); err != nil {
			return err
		}
	}
	_, err := dec.Token()
	return err
}

// eachMember decodes each member of an object into the target that its name is given.
func eachMember(text []byte, target func(name string) any) error {
	dec := newDecoder(text)
	return eachItem(dec, func() error {
		name, err := dec.Token()
		if err != nil {
			return err
		}
		return dec.Decode(target(name.(string)))
	})
}

func decodeElements(text []byte) Outcome {
	dec, last := newDecoder(text), new(data.Row)
	return Outcome{Value: last, Err: eachItem(dec, func() error {
		*last = data.Row{}
		return dec.Decode(last)
	})}
}

func decodeLines(text []byte) Outcome {
	dec, last := newDecoder(text), new(data.Row)
	for {
		var row data.Row
		if err := dec.Decode(&row); err != nil {
			return Outcome{Value: last, Err: unlessEOF(err)}
		}
		*last = row
	}
}

type member struct {
	name  string
	value json.RawMessage
}

func decodeMembers(text []byte) Outcome {
	var members []member
	return Outcome{Value: &members, Err: eachMember(text, func(name string) any {
		members = append(members, member{name: name})
		return &members[len(members)-1].value
	})}
}

// walkedFamily and walkedUser are decoded as generated API clients do it.
type (
	walkedFamily struct {
		surname string
		members []walkedUser
	}
	walkedUser struct {
		id     int64
		name   string
		active bool
	}
)

func (f *walkedFamily) UnmarshalJSON(text []byte) error {
	return eachMember(text, func(name string) any {
		switch name {
		case "surname":
			return &f.surname
		case "members":
			return &f.members
		}
		return new(json.RawMessage)
	})
}

func (u *walkedUser) UnmarshalJSON(text []byte) error {
	return eachMember(text, func(name string) any {
		switch name {
		case "id":
			return &u.id
		case "name":
			return &u.name
		case "active":
			return &u.active
		}
		return new(json.RawMessage)
	})
}
