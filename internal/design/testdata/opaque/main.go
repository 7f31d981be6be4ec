// Opaque codes pointers to an incomplete C struct, which no interface holds directly.
package main

/*
#include <stdlib.h>
struct opaque;
static struct opaque *create(void) { return calloc(1, sizeof(long)); }
static long *number(struct opaque *p) { return (long *)p; }
*/
import "C"

import (
	"fmt"
	"strconv"

	"github.com/jink-json/jink/json"
)

type (
	byJSON C.struct_opaque
	byText C.struct_opaque
)

func format(p *C.struct_opaque) ([]byte, error) {
	return strconv.AppendInt(nil, int64(*C.number(p)), 10), nil
}

func parse(p *C.struct_opaque, text []byte) error {
	n, err := strconv.Atoi(string(text))
	*C.number(p) = C.long(n)
	return err
}

func (h *byJSON) MarshalJSON() ([]byte, error)    { return format((*C.struct_opaque)(h)) }
func (h *byJSON) UnmarshalJSON(text []byte) error { return parse((*C.struct_opaque)(h), text) }
func (h *byJSON) IsZero() bool                    { return *C.number((*C.struct_opaque)(h)) == 0 }
func (h *byText) MarshalText() ([]byte, error)    { return format((*C.struct_opaque)(h)) }
func (h *byText) UnmarshalText(text []byte) error { return parse((*C.struct_opaque)(h), text) }

func main() {
	handles := struct {
		JSON *byJSON
		Text *byText
		None interface{ IsZero() bool } `json:",omitzero"`
	}{(*byJSON)(C.create()), (*byText)(C.create()), (*byJSON)(nil)}
	fmt.Println(json.Unmarshal([]byte(`{"JSON":4,"Text":"5"}`), &handles))
	fmt.Println(json.Unmarshal([]byte(`{"Text":6}`), &handles) != nil)
	for _, v := range []any{
		(*C.struct_opaque)(nil),
		handles,
		handles.JSON,
		[]any{handles.JSON, handles.Text},
		map[*byText]*byJSON{handles.Text: handles.JSON},
	} {
		fmt.Println(json.MarshalString(v))
	}
}
