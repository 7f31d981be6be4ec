//go:build go1.27 && !go1.28 && goexperiment.jsonv2 && !jinknobridge

package bridge

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"
	"testing"
)

func TestBridgeIsOn(t *testing.T) {
	if !On() {
		t.Fatal("the private layouts of this Go release are not the ones that the bridge knows")
	}
}

func TestLayoutCheckSeesChanges(t *testing.T) {
	type ours struct {
		_ int    `std:"a int"`
		_ []byte `std:"b []uint8"`
	}
	mirror := reflect.TypeFor[ours]()
	field := func(name string, sample any) reflect.StructField {
		return reflect.StructField{Name: name, PkgPath: "p", Type: reflect.TypeOf(sample)}
	}
	a, b := field("a", 0), field("b", []byte{})
	if !mirrors(mirror, reflect.StructOf([]reflect.StructField{a, b})) {
		t.Error("the same layout is refused")
	}
	for change, fields := range map[string][]reflect.StructField{
		"renamed": {field("c", 0), b},
		"retyped": {a, field("b", []int{})},
		"moved":   {b, a},
		"added":   {a, b, field("c", 0)},
		"removed": {a},
	} {
		if mirrors(mirror, reflect.StructOf(fields)) {
			t.Errorf("a %s field goes unseen", change)
		}
	}
}

type spy struct{ seen *Options }

func (s spy) MarshalJSONTo(enc *jsontext.Encoder) error {
	*s.seen = EncoderOf(enc).Options
	return enc.WriteToken(jsontext.Null)
}

func TestBitsWithoutConstructors(t *testing.T) {
	var seen Options
	_, err := json.Marshal(struct {
		F spy `json:",string"` //nolint:staticcheck // v2 passes the tag on to methods
	}{spy{&seen}})
	if want := uint64(withinMethod | omitNewline | stringTag); err != nil || seen.values != want {
		t.Errorf("a method sees the bits %b, want %b; error %v", seen.values, want, err)
	}
}
