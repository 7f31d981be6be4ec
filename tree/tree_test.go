package tree_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/json"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/tree"
)

func parse(tb testing.TB, text string) tree.Node {
	tb.Helper()
	n, err := tree.Parse(text)
	if err != nil {
		tb.Fatalf("%.200q: %v", text, err)
	}
	return n
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func rounds(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

// decoded is the standard library's reading of text.
func decoded(tb testing.TB, text string) (v any) {
	tb.Helper()
	d := std.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	if err := d.Decode(&v); err != nil {
		tb.Fatalf("%.200q: %v", text, err)
	}
	return v
}

func sameValue(tb testing.TB, a, b tree.Node) bool {
	return reflect.DeepEqual(decoded(tb, a.String()), decoded(tb, b.String()))
}

// visible reads n through the getters and iterators, into what decoded gives.
func visible(n tree.Node) (v any) {
	switch n.Kind() {
	case tree.Bool:
		v, _ = n.AsBool()
	case tree.Number:
		v, _ = n.AsNumber()
	case tree.String:
		v, _ = n.AsString()
	case tree.Array:
		elements := make([]any, n.Len())
		for i, element := range n.Elements() {
			elements[i] = visible(element)
		}
		return elements
	case tree.Object:
		members := map[string]any{}
		for name, member := range n.Members() {
			if _, twice := members[name]; twice || n.Get(name) != member {
				return "look-up and iteration disagree on " + name
			}
			members[name] = visible(member)
		}
		if len(members) != n.Len() {
			return "wrong length"
		}
		return members
	}
	return v
}

// markEdited edits every container and undoes it, so that output cannot come
// straight from the parsed text.
func markEdited(tb testing.TB, n tree.Node) {
	for _, element := range n.Elements() {
		markEdited(tb, element)
	}
	for _, member := range n.Members() {
		markEdited(tb, member)
	}
	var err error
	if n.Kind() == tree.Array {
		err = errors.Join(n.Insert(n.Len()/2, tree.NewNull()), n.DeleteIndex((n.Len()-1)/2))
	} else if name := "\x00unused\x00"; n.Kind() == tree.Object && !n.Has(name) {
		err = errors.Join(n.Set(name, tree.NewNull()), n.Delete(name))
	}
	if err != nil {
		tb.Fatal(err)
	}
}

func checkDocument(tb testing.TB, text []byte) {
	tb.Helper()
	n := parse(tb, string(text))
	var compact, indented bytes.Buffer
	if err := errors.Join(std.Compact(&compact, text), std.Indent(&indented, compact.Bytes(), ">", "\t")); err != nil {
		tb.Fatal(err)
	}
	for range 2 {
		if got, _ := n.AppendCompact([]byte("x")); string(got) != "x"+compact.String() || n.Clone().String() != compact.String() {
			tb.Fatalf("%.300q is written as %.300q", text, got)
		}
		if got, _ := n.AppendIndent(nil, ">", "\t"); string(got) != indented.String() {
			tb.Fatalf("%.300q is indented as %.300q", text, got)
		}
		if got := visible(n); !reflect.DeepEqual(got, decoded(tb, string(text))) {
			tb.Fatalf("%.300q is read as %.300v", text, got)
		}
		markEdited(tb, n)
		if rawjson.Validate(text, rawjson.Strict()) != nil { // the edits may have removed duplicates
			compact, indented = *bytes.NewBufferString(n.String()), bytes.Buffer{}
			must(tb, std.Indent(&indented, compact.Bytes(), ">", "\t"))
		}
	}
	if canonical, err := n.AppendCanonical(nil); err == nil {
		if again, err := parse(tb, string(canonical)).AppendCanonical(nil); !bytes.Equal(again, canonical) {
			tb.Fatalf("canonical %.300q becomes %.300q, %v", canonical, again, err)
		}
	}
}

func TestParseThenWrite(t *testing.T) {
	r := testkit.NewRand(1)
	for i := range rounds(4000) {
		r.Flawed = i%2 == 0
		if text := r.JSON(4); rawjson.Valid(text) {
			checkDocument(t, text)
		}
	}
}

func TestParseThenWriteDocuments(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	for _, doc := range testkit.Documents(t) {
		checkDocument(t, doc.Data)
	}
}

func TestParsingSuite(t *testing.T) {
	for _, c := range testkit.ParsingSuite(t) {
		_, err := tree.Parse(c.Data)
		_, readErr := tree.ParseReader(testkit.Chunked(c.Data, 1, 7))
		if (err == nil) != (readErr == nil) || c.Name[0] == 'y' && err != nil || c.Name[0] == 'n' && !errors.As(err, new(*rawjson.Error)) {
			t.Errorf("%s: %v; from a reader: %v", c.Name, err, readErr)
		}
		if err == nil {
			checkDocument(t, c.Data)
		}
	}
}

func TestParseErrors(t *testing.T) {
	errOf := func(n tree.Node, err error) error {
		if n.Exists() || n.Get("a").Err() != err {
			t.Errorf("the node does not carry %v", err)
		}
		return err
	}
	for _, c := range []struct{ got, want error }{
		{errOf(tree.Parse(nested(10001))), rawjson.ErrTooDeep},
		{errOf(tree.Parse(`{"a":1,"a":2}`, rawjson.Strict())), rawjson.ErrDuplicateName},
		{errOf(tree.ParseReader(strings.NewReader("[1,"))), io.ErrUnexpectedEOF},
		{errOf(tree.ParseReader(testkit.FailAfter([]byte("[1,2]"), 3))), testkit.ErrInjected},
		{errOf(tree.ParseReader(testkit.Repeat("[", "1,", 1<<40, "1]"), rawjson.MaxBytes(1000))), rawjson.ErrTooLarge},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestTreeDoesNotAliasInput(t *testing.T) {
	text := []byte(`{"a":"b"}`)
	n, _ := tree.Parse(text)
	if clear(text); n.String() != `{"a":"b"}` {
		t.Error(n)
	}
}

func TestPositionsAgreeWithErrors(t *testing.T) {
	before := "[\r\n" + strings.Repeat(`"é😀", `, 100) + "\n\t" + strings.Repeat(`"é",`, 100)
	for cut := range len(before) {
		if text := before[:cut]; rawjson.Valid(text + "0]") {
			n := parse(t, text+"0]")
			e, _ := errors.AsType[*rawjson.Error](rawjson.Validate(text + "x]"))
			if line, column := n.Index(n.Len() - 1).Position(); line != e.Line || column != e.Column {
				t.Fatalf("offset %d: got %d:%d, want %d:%d", cut, line, column, e.Line, e.Column)
			}
		}
	}
	made, _ := tree.From([]int{1})
	for _, n := range []tree.Node{{}, tree.NewObject(), tree.NewInt(1), made, made.Get("x")} {
		if line, column := n.Position(); line != 0 || column != 0 {
			t.Errorf("%v is at %d:%d", n, line, column)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestGetterErrors(t *testing.T) {
	n := parse(t, `{"null":null,"big":9223372036854775808,"neg":-1,"frac":1.5,"huge":1e999,"list":[0]}`)
	for i, c := range []struct{ got, want error }{
		{second(n.Get("no").Index(3).Get("x").AsString()), tree.ErrNotFound},
		{second(n.At("/list/00").AsInt()), tree.ErrNotFound},
		{second(n.Get("list").Index(-1).AsInt()), tree.ErrNotFound},
		{second(tree.Node{}.AsBool()), tree.ErrNotFound},
		{second(n.Get("null").AsBool()), tree.ErrNull},
		{second(n.Get("list").AsString()), tree.ErrType},
		{second(n.Get("frac").AsInt64()), tree.ErrType},
		{second(n.Get("big").AsInt64()), tree.ErrOverflow},
		{second(n.Get("big").AsUint64()), nil},
		{second(n.Get("neg").AsUint64()), tree.ErrOverflow},
		{second(n.Get("huge").AsFloat64()), tree.ErrOverflow},
		{n.Get("no").Decode(new(int)), tree.ErrNotFound},
		{n.Set("x", tree.NewFloat(math.NaN())), tree.ErrOverflow},
		{n.Append(tree.NewNull()), tree.ErrType},
		{n.Get("list").SetIndex(1, tree.NewNull()), tree.ErrNotFound},
		{n.Delete("no"), tree.ErrNotFound},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
	for _, bad := range []tree.Node{tree.NewString("\xff"), tree.NewNumber("1,2"), tree.NewNumber(""), tree.NewArray(tree.Node{}), n.At("x")} {
		if bad.Exists() || bad.Err() == nil {
			t.Errorf("%v exists", bad)
		}
	}
}

// checkField checks that a Node survives as a struct field.
func checkField(t *testing.T, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
	const text = `{"A":{"z":1.0,"a":[12345678901234567890]},"B":[null],"C":null}`
	var v struct {
		A tree.Node
		B *tree.Node
		C tree.Node
		D tree.Node `json:",omitzero"`
	}
	if err := unmarshal([]byte(text), &v); err != nil || v.C.Kind() != tree.Null || v.D.Exists() {
		t.Fatalf("%+v, %v", v, err)
	}
	if got, err := marshal(v); string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestStructField(t *testing.T) {
	checkField(t, std.Marshal, std.Unmarshal)
	checkField(t, json.Marshal, json.Unmarshal)
}

func TestCanonical(t *testing.T) {
	for text, want := range map[string]string{
		`[333333333.33333329,1E30,4.50,2e-3,1e-27,-0,-0.0,1e21,9007199254740992,295147905179352830000]`: `[333333333.3333333,1e+30,4.5,0.002,1e-27,0,0,1e+21,9007199254740992,295147905179352830000]`,
		`"\u20ac\u000F\u000a\u0042\u0022\/<\u2028\u007f\b\f"`:                                           "\"€\\u000f\\nB\\\"/<\u2028\x7f\\b\\f\"",
		`{"\ufb33":1,"\ud83d\ude00":2,"\u20ac":3,"1":{"b":[],"a":{}},"\r":5,"":6}`:                      "{\"\":6,\"\\r\":5,\"1\":{\"a\":{},\"b\":[]},\"€\":3,\"😀\":2,\"\ufb33\":1}",
		`9007199254740993`: "", `-9007199254740993.0`: "", `9223372036854775808`: "", `1e999`: "",
		`"\ud800"`: "", `{"\ud800":1}`: "", `[{"a":1,"a":1}]`: "",
	} {
		if got, err := parse(t, text).AppendCanonical([]byte("x")); string(got) != "x"+want || (err != nil) != (want == "") {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestEqual(t *testing.T) {
	groups := [][]string{
		{"1", "1.0", "10e-1"}, {"0", "-0"}, {"9007199254740992"}, {"9007199254740993"}, {`"1"`, `"\u0031"`},
		{"true"}, {"false"}, {"null"}, {"[]"}, {"{}"}, {"[1,2]"}, {"[2,1]"},
		{`{"a":1,"b":2}`, `{"b":0,"a":1,"b":2}`}, {`{"a":1,"c":2}`}, {`{"a":1}`},
		{`"\ud83d"`, `"\uD83D"`}, {`"\ud83e"`}, {`"\ufffd"`, "\"\ufffd\""}, {`{"\ud83d":1}`}, {`{"\ud83e":1}`},
	}
	for i, group := range groups {
		for j, other := range groups {
			for _, a := range group {
				if b := other[len(other)-1]; parse(t, a).Equal(parse(t, b)) != (i == j) {
					t.Errorf("%s and %s: want %v", a, b, i == j)
				}
			}
		}
	}
}

func TestConcurrentReads(t *testing.T) {
	text := "[" + strings.Repeat(`{"a":[1,{"b":"c"}]},`, 200) + "0]"
	n, want := parse(t, text), decoded(t, text)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			_, column := n.At("/1/a").Position()
			if !reflect.DeepEqual(visible(n), want) || column != 27 || !tree.NewArray(n.Index(0)).Index(0).Equal(n.Index(1)) {
				t.Error("a reader saw something else")
			}
		})
	}
	wg.Wait()
}

func BenchmarkParse(b *testing.B) {
	var visit func(tree.Node)
	visit = func(n tree.Node) {
		for _, element := range n.Elements() {
			visit(element)
		}
		for _, member := range n.Members() {
			visit(member)
		}
	}
	for _, doc := range testkit.Documents(b) {
		for _, visitAll := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/visit=%v", doc.Name, visitAll), func(b *testing.B) {
				b.SetBytes(int64(len(doc.Data)))
				for b.Loop() {
					n, err := tree.Parse(doc.Data)
					if err != nil {
						b.Fatal(err)
					}
					if visitAll {
						visit(n)
					}
				}
			})
		}
	}
}
