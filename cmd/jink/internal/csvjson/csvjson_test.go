package csvjson

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
)

func convert(text string, opts Options) (string, error) {
	if opts.Separator == 0 {
		opts.Separator = ','
	}
	opts.MaxRowBytes = 1 << 10
	out, err := io.ReadAll(NewReader(testkit.Chunked([]byte(text), 3, 100), opts))
	return string(out), err
}

func TestSavedFormsGiveTheSameRecords(t *testing.T) {
	const want = `{"id":"007","price, net":"1,5"}` + "\n"
	for text, opts := range map[string]Options{
		"id,\"price, net\"\n007,\"1,5\"":                      {},
		"\r\n,\r\nid,\"price, net\"\r\n \r\n007,\"1,5\"\r\n,": {},
		",id,\"price, net\",,\n,007,\"1,5\",,\n,,,,\n":        {},
		"id, \"price, net\"\n007, \"1,5\"":                    {},
		"id\tprice, net\n007\t1,5\n":                          {Separator: '\t'},
		"id;price, net\n007;1,5\n":                            {Separator: ';', Certain: true},
		"sep=;\r\nid;price, net\r\n007;1,5\r\n":               {},
		"\"sep=;\"\nid;price, net\n007;1,5\n":                 {},
		"SEP=§\nid§price, net\n007§1,5\n":                     {},
		"sep=:\nid:price, net\n007:1,5\n":                     {},
		"id\x01price, net\n007\x011,5\n":                      {Separator: 1, Certain: true},
		",\nid, \"price, net\"\n007, \"1,5\"":                 {},
		"The \"A\" list\n\nid,\"price, net\"\n007,\"1,5\"":    {SkipLines: 1},
	} {
		if got, err := convert(text, opts); got != want || err != nil {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"": "", "a,b\n": "", "a,b\n1, x": `{"a":"1","b":" x"}` + "\n", ",a\n0,x\n": `{"":"0","a":"x"}` + "\n"} {
		if got, err := convert(text, Options{}); got != want || err != nil {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestOnlySeparatorsDecideOnSpaces(t *testing.T) {
	for text, want := range map[string]string{
		"\"a, b\"\n x\n":     `{"a, b":" x"}`,
		"\"a,b\", c\n1, x\n": `{"a,b":"1","c":"x"}`,
	} {
		if got, err := convert(text, Options{}); got != want+"\n" || err != nil {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestQuotesMakeAnEmptyRowARecord(t *testing.T) {
	for text, want := range map[string]string{
		"a\n\n\"\"\n \n":     `{"a":""}`,
		"a,b\n,\n\"\",\n,\n": `{"a":"","b":""}`,
		"a\n \n\" \"\n":      `{"a":" "}`,
		"a, b\n,\n\"\",\n":   `{"a":"","b":""}`,
		"a,b\r\n\"\",\"\"":   `{"a":"","b":""}`,
	} {
		if got, err := convert(text, Options{}); got != want+"\n" || err != nil {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestQuotedCellsComeWhole(t *testing.T) {
	for text, want := range map[string]string{
		"a\n\"x,y\"\n":            `{"a":"x,y"}`,
		"a\n\"(1 row)\"\n":        `{"a":"(1 row)"}`,
		"a\n\"x\r\n\"\"\r\ny\"\n": `{"a":"x\r\n\"\r\ny"}`,
		"a\r\n\"x\r\ny\"\r\n":     `{"a":"x\ny"}`, // here it is the file's line end
	} {
		if got, err := convert(text, Options{}); got != want+"\n" || err != nil {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestJoinedFiles(t *testing.T) {
	const want = `{"id":"1","n":"a"}` + "\n" + `{"id":"2","n":"b"}` + "\n"
	for _, text := range []string{
		"id,n\n1,a\nid,n\n2,b\n",
		"id,n\r\n1,a\r\n\ufeffid,n\r\n2,b\r\nid,n",
		"id,n\n1,a\n\ufeff\"id\",\"n\"\n2,b\n",
		"id,n,\n1,a,\nid, n,\n2,b,\n",
		"sep=;\nid;n\n1;a\n\ufeffsep=;\nid;n\n2;b\n",
	} {
		if got, err := convert(text, Options{}); err == nil || !strings.Contains(err.Error(), "--repeated-header skip") {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
		if got, err := convert(text, Options{Repeats: SkipRepeats}); got != want || err != nil {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"id,n\n1,a\nn,id\nb,2\n": "line 3, column 1: the header on line 1 is repeated here in another order",
		"id,n\n1,aid,n\n2,b\n":   "line 2, column 3: the header is repeated at the end",
	} {
		if got, err := convert(text, Options{Repeats: SkipRepeats}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
	for text, opts := range map[string]Options{"a,b\na,b\n": {Repeats: KeepRepeats}, "a,b\na,a\n": {}} {
		if got, err := convert(text, opts); !strings.HasPrefix(got, `{"a":"a","b":`) || err != nil {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestQuotesInTSV(t *testing.T) {
	for _, test := range []struct {
		rows    string
		quoting Quoting
		want    []string // the cells of the first column
		doubted bool
	}{
		{"5\" nail\t1\r\n\"Heroes\"\t1\r\n\"open\t1", "", []string{`5" nail`, `"Heroes"`, `"open`}, false},
		{"\"Hi\" she said\t1\n", "", []string{`"Hi" she said`}, false},
		{"{\"k\": \"\"}\t1\n", "", []string{`{"k": ""}`}, false},
		{"\"x\ty\"\t1\n\"5\"\" nail\"\t1\n", "", []string{"x\ty", `5" nail`}, false},
		{"\"Heroes\"\t1\n", "", []string{"Heroes"}, true},
		{"\"open\t1\n5\"\t1\n", "", []string{"open\t1\n5"}, true},
		{"\"Heroes\"\t1\n", QuotingCSV, []string{"Heroes"}, false},
		{"\"open\t1\n5\"\t1\n", QuotingNone, []string{`"open`, `5"`}, false},
	} {
		var want strings.Builder
		for _, cell := range test.want {
			fmt.Fprintf(&want, "{\"a\":%s,\"b\":\"1\"}\n", rawjson.AppendQuote(nil, cell))
		}
		r := NewReader(strings.NewReader("a\tb\n"+test.rows), Options{Separator: '\t', Quoting: test.quoting})
		if got, err := io.ReadAll(r); string(got) != want.String() || err != nil || (r.Doubt() != nil) != test.doubted {
			t.Errorf("%q: got %s, %v, doubt %v", test.rows, got, err, r.Doubt())
		}
	}
	for text, cause := range map[string]string{
		"a\tb\n\"Heroes\"\t1\n5\" nail\t1\n": "--quoting none",
		"a\tb\n\"open\t1\n":                  "--quoting none",
		"a\tb\nx\t1\n(1 row)\n":              "footer=off",
	} {
		if got, err := convert(text, Options{Separator: '\t'}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestSkippingTheWholeFileIsAnError(t *testing.T) {
	if got, err := convert("a,b\n1,2\n", Options{SkipLines: 5}); err == nil || !strings.Contains(err.Error(), "--skip-lines") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDoubtsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"id;price, net\n1;1,5\n":                   "--separator ';'",
		"\"id\";\"name\"\n1;a\n":                   "--separator ';'",
		"id\tname\n1\ta\n":                         `--separator '\t'`,
		"id|name\n1|a\n":                           "--separator '|'",
		"Report\nid;name\n1;a\n":                   "title",
		"Report\n\nid,name\n1,a\n":                 "line 3, column 1: the row has 2 cells, and the header on line 1 has 1; if a title",
		"Report,\nid,name\n1,a\n":                  "column 2 has no name in the header on line 1; if a title",
		",Report,\nid,name,n\n":                    "title",
		"By,me\nOn,Monday\n\nid,name,n\n":          "--skip-lines",
		"id,name\r1,a\r":                           "carriage return",
		"\x04\x4f\x04\x4f\x00\n\x04\x30":           "UTF-16",
		"\x4f\x04\x4f\x04\n\x00\x30\x04":           "UTF-16",
		"id\x01name\n1\x01a\n":                     "U+0001",
		"id\n1\n(1 row)\n":                         "footer=off",
		"id,id\n1,2\n":                             `"id" twice`,
		"id,name\n1,a\n2\n":                        "line 3, column 1: the row has 1 cells",
		"id,name\n1,caf\xe9\n":                     "line 2, column 3: the text is not UTF-8",
		"id,name\n1,5\" nail\n":                    "line 2, column 4: CSV: bare",
		"id\n\"" + strings.Repeat("open\n", 1<<15): "line 2, column 1: a row of CSV is longer",
	} {
		if got, err := convert(text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %s, %v", text, got, err)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("a,b\n1,\"x\"\"\ny\"\n")
	f.Add("sep=|\na|b\r")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := convert(text, Options{})
		if err != nil && !errors.As(err, new(*Error)) {
			t.Fatalf("%q: %v", text, err)
		}
		for line := range strings.Lines(got) {
			if err := rawjson.Validate(line, rawjson.Strict()); err != nil {
				t.Fatalf("%q gives %s: %v", text, line, err)
			}
		}
		// As a cell, any text must come through whole.
		cell := strings.ToValidUTF8(text[:min(len(text), 400)], "")
		var table bytes.Buffer
		if err := csv.NewWriter(&table).WriteAll([][]string{{"a", "b"}, {cell, "1"}}); err != nil {
			t.Fatal(err)
		}
		if got, err := convert(table.String(), Options{}); got != fmt.Sprintf("{\"a\":%s,\"b\":\"1\"}\n", rawjson.AppendQuote(nil, cell)) {
			t.Fatalf("%q gives %s, %v", &table, got, err)
		}
	})
}
