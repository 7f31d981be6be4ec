//go:build jinkchecked

package mem

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// These are on the heap, where checkptr knows their ends.
var (
	buffer = bytes.Repeat([]byte{0}, 32)
	words  = make([]uint64, len(buffer)/8)
	others = make([]uint64, len(words))
)

type pair struct{ keeps, breaks func() }

func TestBrokenContractsPanic(t *testing.T) {
	b, stringType := buffer, Unbox("").Type
	for name, calls := range map[string]pair{
		"Load8":           {func() { Load8(b[:0], 31) }, func() { Load8(b, 32) }},
		"Load8 before":    {func() { Load8(b[1:], 0) }, func() { Load8(b[1:], -1) }},
		"Load16":          {func() { Load16(b, 30) }, func() { Load16(b, 31) }},
		"Load32":          {func() { Load32(b, 28) }, func() { Load32(b, 29) }},
		"Load64":          {func() { Load64(b, 24) }, func() { Load64(b, 25) }},
		"Store8":          {func() { Store8(b, 31, 0) }, func() { Store8(b, 32, 0) }},
		"Store16":         {func() { Store16(b, 30, 0) }, func() { Store16(b, 31, 0) }},
		"Store32":         {func() { Store32(b, 28, 0) }, func() { Store32(b, 29, 0) }},
		"Store64":         {func() { Store64(b, 24, 0) }, func() { Store64(b, 25, 0) }},
		"Block16":         {func() { Block16(b, 16) }, func() { Block16(b, 17) }},
		"StringAt":        {func() { StringAt(b[:8], 1, 7) }, func() { StringAt(b[:8], 1, 8) }},
		"StringAt, empty": {func() { StringAt(b, 1, 1) }, func() { StringAt(b, 1, 0) }},
		"Range":           {func() { Range(b, 1, 32) }, func() { Range(b, 1, 33) }},
		"Range, empty":    {func() { Range(b, 31, 31) }, func() { Range(b, 32, 32) }},
		"Range, reversed": {func() { Range(b, 2, 2) }, func() { Range(b, 2, 1) }},
		"Index":           {func() { Index(words[:0], 3) }, func() { Index(words, 4) }},
		"At, unaligned":   {func() { At[uint32](Add(Data(words), 4)) }, func() { At[uint32](Add(Data(words), 2)) }},
		"At, nil":         {func() { At[struct{}](nil) }, func() { At[int](nil) }},
		"Add, nil":        {func() { Add(Data(b), 0) }, func() { Add(nil, 8) }},
		"Span, negative":  {func() { Span(nil, 0) }, func() { Span(Data(b), -1) }},
		"Distance":        {func() { Distance(&words[0], &words[1]) }, func() { Distance(&words[1], &words[0]) }},
		"Box, no type":    {func() { Box(Unbox(&b).Type, nil) }, func() { Box(nil, nil) }},
		"Box, no value":   {func() { Box(stringType, Addr(new(string))) }, func() { Box(stringType, nil) }},
	} {
		t.Run(name, func(t *testing.T) {
			calls.keeps()
			defer func() {
				if p := recover(); !strings.Contains(fmt.Sprint(p), "broken contract") {
					t.Errorf("the call panics with %v", p)
				}
			}()
			calls.breaks()
		})
	}
}

// checkptr ends the process, so each of these runs in a child.
func TestLeavingAnObjectIsFatal(t *testing.T) {
	const variable = "JINK_TEST_HELPER"
	p, first, last := Data(words), &words[0], &others[0]
	if fmt.Sprintf("%016p", first) > fmt.Sprintf("%016p", last) {
		first, last = last, first
	}
	helpers := map[string]pair{
		"At":       {func() { At[[4]uint64](p) }, func() { At[[5]uint64](p) }},
		"Add":      {func() { Add(p, 31) }, func() { Add(p, 32) }},
		"Span":     {func() { Span(p, 32) }, func() { Span(p, 33) }},
		"Next":     {func() { Next(&words[2]) }, func() { Next(&words[3]) }},
		"Distance": {func() { Distance(&words[0], &words[3]) }, func() { Distance(first, last) }},
		"Box":      {func() { Box(Unbox([4]uint64{}).Type, p) }, func() { Box(Unbox([5]uint64{}).Type, p) }},
		"Box of *": {func() { Box(Unbox(&[4]uint64{}).Type, p) }, func() { Box(Unbox(&[5]uint64{}).Type, p) }},
	}
	if calls, ok := helpers[os.Getenv(variable)]; ok {
		calls.breaks()
		return
	}
	for name, calls := range helpers {
		calls.keeps()
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+name)
		if out, _ := child.CombinedOutput(); !strings.Contains(string(out), "checkptr: pointer arithmetic") {
			t.Errorf("%s is not stopped; the checked build needs -gcflags=./...=-d=checkptr\n%.300s", name, out)
		}
	}
}
