package stream_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

func distinctMembers(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, `"name%d":1,`, i)
	}
	return b.String()
}

func TestStrictKeepsToTheRecordLimit(t *testing.T) {
	for name, members := range map[string]string{
		"a long name":  `"` + strings.Repeat("a", 20<<20) + `":1,`,
		"many names":   distinctMembers(1 << 20),
		"nested names": `"a":` + strings.Repeat(`{"`+strings.Repeat("a", 4000)+`":`, 5000) + "1" + strings.Repeat("}", 5000) + ",",
	} {
		object := "{" + members + `"list":[1]}`
		for place, c := range map[string]struct {
			open  opener
			in    string
			fatal bool
		}{
			"a line":           {lines, object + "\n1", false},
			"a value":          {values, object + "1", false},
			"an element":       {elementsAt(""), "[" + object + ",1]", false},
			"beside the array": {elementsAt("/1"), "[" + object + ",[1]]", true},
			"around the array": {elementsAt("/list"), object, true},
		} {
			for _, workers := range []int{1, 2} {
				var errs []error
				allocated := testkit.Allocated(func() {
					for _, err := range c.open(strings.NewReader(c.in), stream.MaxRecordBytes(1000), stream.Strict(), stream.Parallel(t.Context(), workers)) {
						errs = append(errs, err)
					}
				})
				if _, skipped := errs[0].(*stream.RecordError); !errors.Is(errs[0], rawjson.ErrTooLarge) || skipped == c.fatal || skipped && errs[1] != nil {
					t.Errorf("%s in %s: %v", name, place, errs)
				}
				if allocated > 12<<20 {
					t.Errorf("%s in %s: %d bytes allocated", name, place, allocated)
				}
			}
		}
	}
}

func TestStrictChecksTheSameNamesHoweverItReads(t *testing.T) {
	for _, c := range []struct {
		open opener
		in   string
		want []string
	}{
		{values, "{" + distinctMembers(100) + "\n" + `"name0":1} 1`, []string{"2:1 fatal"}},
		{values, "{" + distinctMembers(9000) + "\n" + `"name0":1} 1`, []string{"1:1 bad", "2:12 1"}},
		{elementsAt("/1"), "[{" + distinctMembers(9000) + "\n" + `"name0":1},[1]]`, []string{"2:1 fatal"}},
		// Names count only while their object is open.
		{elementsAt("/1"), "[[" + strings.Repeat("{"+distinctMembers(9000)+`"":1},`, 9) + "0],\n[1]]", []string{"2:2 1"}},
	} {
		for _, size := range []int{7, 5000, math.MaxInt32} {
			if got := transcript(c.open(testkit.Chunked([]byte(c.in), size), stream.MaxRecordBytes(10), stream.Strict())); !slices.Equal(got, c.want) {
				t.Errorf("%d bytes in reads of %d: got %v, want %v", len(c.in), size, got, c.want)
			}
		}
	}
}

func TestAnyNumberOfWorkers(t *testing.T) {
	if got := transcript(lines(strings.NewReader("1"), stream.Parallel(context.Background(), math.MaxInt))); !slices.Equal(got, []string{"1:1 1"}) {
		t.Error(got)
	}
}

func TestBadRecordsDoNotCopyTheBatch(t *testing.T) {
	b := stream.NewBatcher(stream.NDJSON, stream.BatchLimits{}, nil)
	record := []byte(`"` + strings.Repeat("x", 1000) + `"`)
	if got := testkit.Allocated(func() {
		for range 1000 {
			for range 5 {
				if !isRecordError(b.Add(record[1:])) {
					t.Fatal("a bad record was added")
				}
			}
			if err := b.Add(record); err != nil {
				t.Fatal(err)
			}
		}
	}); got > 16<<20 {
		t.Errorf("%d bytes allocated for a batch of 1 MB", got)
	}
}

func TestBufferStopsNearTheRecordLimit(t *testing.T) {
	const limit = 4 << 20
	for _, open := range []opener{lines, values} {
		before := testkit.SettledHeap()
		for _, err := range open(testkit.Repeat(`"`, "abcdefgh", limit, `"`), stream.MaxRecordBytes(limit)) {
			if held := testkit.SettledHeap() - before; !errors.Is(err, rawjson.ErrTooLarge) || held > limit*3/2 {
				t.Errorf("%d bytes held, %v", held, err)
			}
		}
	}
}
