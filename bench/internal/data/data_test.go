package data

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

// A struct that left out a member would turn decoding it into skipping it.
func TestDocumentTypesLoseNothing(t *testing.T) {
	for _, source := range slices.Concat(Documents, Public, Tuning, HeldOut) {
		texts, err := source.Texts()
		if err != nil {
			t.Fatal(err)
		}
		value := source.New()
		dec := json.NewDecoder(bytes.NewReader(texts[0]))
		dec.DisallowUnknownFields()
		if err := dec.Decode(value); err != nil {
			t.Errorf("%s: %v", source.Name, err)
		}
	}
}

func TestSourcesAreSeeded(t *testing.T) {
	for _, source := range slices.Concat(Web, Sizes, Tiny, Members, Layouts, Strings, Types, Spacings, Faulty, Shapes, []Source{FewFields}) {
		first, err1 := source.Texts()
		second, err2 := source.Texts()
		if err1 != nil || err2 != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%s differs between two calls (errors: %v, %v)", source.Name, err1, err2)
		}
	}
}

func TestSpacingsDifferOnlyInWhiteSpace(t *testing.T) {
	layouts, values := map[string]bool{}, map[string]bool{}
	for _, source := range Spacings {
		texts, err := source.Texts()
		if err != nil {
			t.Fatal(err)
		}
		var compact bytes.Buffer
		if err := json.Compact(&compact, texts[0]); err != nil {
			t.Fatal(err)
		}
		layouts[string(texts[0])], values[compact.String()] = true, true
	}
	if len(layouts) != len(Spacings) || len(values) != 1 {
		t.Errorf("%d sources have %d layouts of %d values", len(Spacings), len(layouts), len(values))
	}
}

func TestSizesMatchTheirNames(t *testing.T) {
	want := map[string]float64{"60B": 60, "150B": 150, "300B": 300, "4.5KB": 4500, "420KB": 420e3, "1MB": 1e6}
	for _, source := range slices.Concat(Sizes, Tiny, []Source{Rows("1MB", 1e6)}) {
		texts, err := source.Texts()
		if err != nil {
			t.Fatal(err)
		}
		mean := float64(len(slices.Concat(texts...))) / float64(len(texts))
		if ratio := mean / want[source.Name]; ratio < 0.95 || ratio > 1.05 {
			t.Errorf("%s has %.0f bytes", source.Name, mean)
		}
	}
}
