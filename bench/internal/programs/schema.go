package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/jink-json/jink/bench/internal/data"
)

// A definition is decoded as libraries for JSON Schema do it: once for the known
// members, and once more for the extensions, at every level.
type definition struct {
	Type        typeNames              `json:"type"`
	Description string                 `json:"description"`
	Properties  map[string]*definition `json:"properties,omitempty"`
	Extensions  map[string]any         `json:"extensions,omitempty"`
}

func (d *definition) UnmarshalJSON(text []byte) error {
	type known definition
	if err := json.Unmarshal(text, (*known)(d)); err != nil {
		return err
	}
	err := json.Unmarshal(text, &d.Extensions)
	for name := range d.Extensions {
		if !strings.HasPrefix(name, "x-") {
			delete(d.Extensions, name)
		}
	}
	return err
}

// typeNames is a list or one name. Trying the list first makes most calls fail.
type typeNames []string

func (t *typeNames) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, (*[]string)(t)) == nil {
		return nil
	}
	*t = typeNames{""}
	return json.Unmarshal(text, &(*t)[0])
}

// schema loads a nested document of definitions.
func schema() func() any {
	text := must(json.Marshal(madeUpDefinition(data.NewRand("schema"), 4)))
	return func() any {
		root := new(definition)
		check(json.Unmarshal(text, root))
		return root
	}
}

func madeUpDefinition(r *data.Rand, depth int) map[string]any {
	d := map[string]any{"type": "string", "description": strings.Repeat("What the field holds. ", 1+r.IntN(4)), "x-order": r.IntN(100)}
	if depth > 0 {
		properties := map[string]any{}
		for range 7 {
			properties[fmt.Sprint("field", r.IntN(1000))] = madeUpDefinition(r, depth-1)
		}
		d["type"], d["properties"] = []string{"object", "null"}, properties
	}
	return d
}
