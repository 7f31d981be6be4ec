package data

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// Faulty are short texts that cannot be decoded, as when a method tries one type and then another.
var Faulty = []Source{
	written[[]string]("StringForList", variety, func(r *Rand) ([]byte, error) { return []byte(strconv.Quote(r.Word())), nil }),
	written[string]("ObjectForString", variety, func(r *Rand) ([]byte, error) { return json.Marshal(newUser(r)) }),
	spoiled("WrongFieldType", func(text []byte) []byte {
		return bytes.Replace(text, []byte(`"active":`), []byte(`"active":"yes","was":`), 1)
	}),
	spoiled("MissingComma", func(text []byte) []byte { return bytes.Replace(text, []byte(`,"active"`), []byte(` "active"`), 1) }),
	spoiled("CutOff", func(text []byte) []byte { return text[:len(text)*2/3] }),
	written[User]("NotJSON", variety, func(r *Rand) ([]byte, error) { return []byte("<html>" + r.Words(5)), nil }),
}

func spoiled(name string, spoil func(text []byte) []byte) Source {
	return written[User](name, variety, func(r *Rand) ([]byte, error) {
		text, err := json.Marshal(newUser(r))
		return spoil(text), err
	})
}
